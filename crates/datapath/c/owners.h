/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * Whose address is whose. The DHCP server and the administrator assign addresses; any other
 * address of the LAN belongs to the first device that uses it.
 */
#pragma once

#include "walk.h"

/* A remembered verdict rests on the device's right to its address. */
OUTLINE void void_verdicts(const struct device *device)
{
	void *tables = element(&limen_stores, device->store);
	struct header *header = tables ? element(tables, 0) : NULL;

	if (header && header->owner)
		__sync_fetch_and_add(&header->epoch, 1);
}

/* Makes a device prove its right to each of its addresses again. */
INLINE void doubt_claims(struct device *device)
{
#pragma unroll
	for (int i = 0; i < MAX_ADDRESSES; i++)
		device->claims[i].generation = 0;
	void_verdicts(device);
}

/* Takes an address from any device but this one. */
OUTLINE void dispossess(const __u32 *address, __u64 mac)
{
	__u64 *owner = map_lookup(&limen_owners, address);
	struct device *loser;

	if (!owner || *owner == mac)
		return;
	loser = map_lookup(&limen_devices, owner);
	map_delete(&limen_owners, address);
	if (!loser)
		return;
	if (is_ipv4(address) && loser->lease == address[3])
		loser->lease_expires = 0;
	doubt_claims(loser);
}

/* Enters an address in the device's share, pushing out the oldest. False if another was quicker. */
OUTLINE bool record_claim(struct device *device, __u64 mac, const __u32 *address, __u32 generation)
{
	__u32 oldest[4] = {};
	__u64 index = MAX_ADDRESSES, *owner;
	struct claim *claim;

	map_update(&limen_owners, address, &mac, BPF_NOEXIST);
	owner = map_lookup(&limen_owners, address);
	if (!owner || *owner != mac)
		return false;

	spin_lock(&device->lock);
#pragma unroll
	for (int i = 0; i < MAX_ADDRESSES; i++) {
		if (same_address(device->claims[i].address, address)) {
			index = i;
			break;
		}
	}
	if (index == MAX_ADDRESSES) {
		index = device->next_claim++ % MAX_ADDRESSES;
		if (is_ipv4(device->claims[index].address) && device->claims[index].address[3] == device->lease)
			index = device->next_claim++ % MAX_ADDRESSES;
	}
	opaque(index);
	claim = &device->claims[index % MAX_ADDRESSES];
	copy_address(oldest, claim->address);
	claim->generation = 0;
	barrier();
	copy_address(claim->address, address);
	barrier();
	claim->generation = generation;
	spin_unlock(&device->lock);

	if (same_address(oldest, address))
		return true;
	void_verdicts(device);
	owner = map_lookup(&limen_owners, oldest);
	if (owner && *owner == mac)
		map_delete(&limen_owners, oldest);
	return true;
}

/* To have been seen with an address is enough to keep it, except for a server's or a controller's. */
INLINE bool is_leased_to(const struct lease *lease, __u64 mac, __u32 class)
{
	return lease->mac == mac || (class != ADDRESS_RESERVED && lease->mac == (mac | (__u64)LEASE_OBSERVED << 32));
}

/* Whether the device may use the address in WORD_ADDRESS, which then is its own. */
APART(claim_address)
{
	struct packet *p = c->packet;
	struct device *device = c->device;
	const __u32 *address = p->words + WORD_ADDRESS;
	__u32 class = classify(c, c->header->addresses);
	const struct lease *lease;
	const __u64 *owner;

	if (class == ADDRESS_UNSPECIFIED || class > ADDRESS_FREE)
		return class == ADDRESS_UNSPECIFIED || class == ADDRESS_ROUTED || (class == ADDRESS_FOREIGN && !is_ip(p));
	if (class == ADDRESS_ASSIGNED) {
		dispossess(address, p->mac);
		return record_claim(device, p->mac, address, c->header->generation);
	}
	/* A device with a lease has that IPv4 address and no other, link-local ones aside. */
	if (is_ipv4(address) && device->lease_expires > p->tick && address[3] != device->lease && address[3] >> 16 != 0xa9fe)
		return false;
	owner = map_lookup(&limen_owners, address);
	if (!owner) {
		lease = map_lookup(&limen_leases, address);
		if (lease && lease->expires > p->tick ? !is_leased_to(lease, p->mac, class) : class == ADDRESS_RESERVED)
			return false;
	}
	return record_claim(device, p->mac, address, c->header->generation);
}

INLINE bool may_use_source(struct context *c)
{
	const __u32 *source = c->packet->words + WORD_SOURCE;
	const struct claim *claims = c->device->claims;
	__u32 generation = c->header->generation;

#pragma unroll
	for (int i = 0; i < MAX_ADDRESSES; i++) {
		if (same_address(claims[i].address, source) && claims[i].generation == generation)
			return true;
	}
	copy_address(c->packet->words + WORD_ADDRESS, source);
	return claim_address(c);
}

/* Checks what ARP, neighbour advertisements and DHCP requests say about their sender. */
OUTLINE bool speaks_for_itself(struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *header = header_at(p, p->transport);
	__u32 end;

	if (!is_ip(p))
		return read_mac(header_at(p, p->network) + 8) == p->mac;
	load_all(c);
	end = p->payload_end < p->loaded ? p->payload_end : p->loaded;
	if (carries(p, PROTOCOL_UDP)) {
		__u64 client = read_mac(header + 8 + 28);

		return p->transport + 8 + 34 > end || header[8] != 1 || !client || client == p->mac;
	}
	if (p->transport + 24 > end)
		return false;
#pragma unroll
	for (int i = 0; i < 4; i++)
		p->words[WORD_ADDRESS + i] = word_at(header, 8 + 4 * i);
	return !is_ipv4(p->words + WORD_ADDRESS) && claim_address(c);
}

static long read_dhcp_option(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *option = bytes_at(p, p->at);

	if (p->at >= p->least || option[0] == 255)
		return 1;
	p->at += option[0] ? 2 + option[1] : 1;
	if (p->at > p->least)
		return 1;
	if (option[0] == 53 && option[1] == 1)
		p->dhcp.type = option[2];
	if (option[0] == 51 && option[1] == 4)
		p->dhcp.seconds = read32(option + 2);
	return 0;
}

INLINE bool is_dhcp_server(const struct port *port, __u32 address)
{
	return address && (address == port->servers[0] || address == port->servers[1] ||
			   address == port->servers[2] || address == port->servers[3]);
}

/* Whether an address belongs to a device whose policy is enforced, and is not exempt. */
OUTLINE bool is_confined(const __u32 *address)
{
	const __u64 *owner = map_lookup(&limen_owners, address);
	const struct device *device = owner ? map_lookup(&limen_devices, owner) : NULL;
	void *tables = device ? element(&limen_stores, device->store) : NULL;
	const struct header *header = tables ? element(tables, 0) : NULL;

	return header && !(header->flags & (HEADER_MONITOR | HEADER_EXEMPT));
}

/* Takes note that a host without a policy has its source address, unless another is known to. */
OUTLINE void observe_source(struct packet *p)
{
	const __u32 *address = p->words + WORD_SOURCE;
	const struct lease *known = map_lookup(&limen_leases, address);
	struct lease lease = { .mac = p->mac | (__u64)LEASE_OBSERVED << 32, .expires = p->tick + LONGEST_TICKS };

	if (!known || known->expires <= p->tick || known->mac == lease.mac)
		map_update(&limen_leases, address, &lease, BPF_ANY);
}

/* Keeps a device from escaping by a new MAC address, and a host's address from being claimed by a device. */
OUTLINE bool is_spoofing(struct packet *p, const struct port *port)
{
	bool is_arp = p->words[WORD_KIND] == ETHERTYPE_ARP << 8;

	if (!is_ip(p) && !is_arp)
		return false;
	if (is_confined(p->words + WORD_SOURCE))
		return true;
	if (is_arp || begins(p, KIND_ICMPV6, 0xff000000, 135u << 24) || begins(p, KIND_ICMPV6, 0xff000000, 136u << 24))
		observe_source(p);
	/* A forged DHCPACK would move an address. */
	return port && port->flags & PORT_LOCAL_SERVERS && begins(p, KIND_UDP4, 0xffff, DHCP_CLIENT_PORT) &&
	       is_dhcp_server(port, p->words[WORD_SOURCE + 3]);
}

/* Takes note of a DHCPACK from one of the interface's servers, to any host. */
OUTLINE void learn_lease(struct context *c)
{
	struct packet *p = c->packet;
	const struct port *port = element(&limen_ports, interface_of(c->frame));
	__u32 start = p->transport + 8, server = p->words[WORD_SOURCE + 3];
	__u32 *address = p->words + WORD_ADDRESS;
	const __u8 *message = header_at(p, start);
	struct device *device;
	struct lease lease;

	if (!port || !is_dhcp_server(port, server))
		return;
	load_all(c);
	p->least = p->payload_end < p->loaded ? p->payload_end : p->loaded;
	p->at = start + 240;
	if (p->at > p->least || message[0] != 2 || word_at(header_at(p, start + 236), 0) != 0x63825363)
		return;
	p->dhcp.type = 0;
	p->dhcp.seconds = BINDING_TICKS;
	loop(MAX_FRAME, read_dhcp_option, c, 0);
	map_ipv4(address, word_at(message, 16));
	if (p->dhcp.type != 5 || !address[3])
		return;

	lease.mac = read_mac(message + 28);
	lease.expires = p->tick + (p->dhcp.seconds < LONGEST_TICKS ? p->dhcp.seconds : LONGEST_TICKS);
	dispossess(address, lease.mac);
	device = map_lookup(&limen_devices, &lease.mac);
	if (!device) {
		map_update(&limen_leases, address, &lease, BPF_ANY);
		return;
	}
	map_delete(&limen_leases, address);
	device->lease = address[3];
	device->lease_expires = lease.expires;
	doubt_claims(device);
	record_claim(device, lease.mac, address, 0);
}

/* Fills in the MUD URL of the device at the other end, known by its MAC or else by its address. */
OUTLINE void identify_peer(struct packet *p)
{
	__u64 mac = p->direction == FROM_DEVICE ? destination_mac(p) : source_mac(p);
	const struct device *peer = map_lookup(&limen_devices, &mac);
	const struct page *first = NULL;
	void *tables = NULL;

	if (!peer && is_ip(p)) {
		const __u64 *owner = map_lookup(&limen_owners, p->peer);

		peer = owner ? map_lookup(&limen_devices, owner) : NULL;
	}
	if (peer)
		tables = element(&limen_stores, peer->store);
	if (tables)
		first = element(tables, 0);
	if (first)
		__builtin_memcpy(p->words + WORD_MAKER, &first->cells[CELL_IDENTITY], offsetof(struct identity, name_kinds));
	else
		__builtin_memset(p->words + WORD_MAKER, 0, offsetof(struct identity, name_kinds));
}
