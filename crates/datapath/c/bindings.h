/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* The names that a device was told for each address: a small hash table of its own. */
#pragma once

#include "packet.h"

/* The first cell in which an address may lie. The others follow it on the same page. */
INLINE __u32 first_probe(struct context *c, const __u32 *address)
{
	__u64 high = (__u64)address[0] << 32 | address[1], low = (__u64)address[2] << 32 | address[3];
	__u32 hash = ((high * 0x9e3779b97f4a7c15) ^ low) * 0x9e3779b97f4a7c15 >> 32;

	return ((hash & 0xffff) * c->header->binding_pages >> 16) << 8 | (hash >> 16) * (CELLS_PER_PAGE - MAX_PROBES + 1) >> 16;
}

/* A probe is a page and a cell: page << 8 | cell. */
INLINE struct binding *binding_at(struct context *c, __u32 probe)
{
	void *bindings = element(&limen_stores, c->header->bindings);
	struct page *page = bindings ? element(bindings, probe >> 8) : NULL;

	return page ? cell_on(page, probe & 0xff) : NULL;
}

LOOP_BODY(probe_for_peer)
{
	struct packet *p = c->packet;
	struct binding *binding = binding_at(c, p->binding_cell);

	if (!binding || !binding->expires)
		return 1;
	if (!same_address(binding->address, p->peer)) {
		p->binding_cell++;
		return 0;
	}
	if (binding->expires <= p->tick)
		return 1;
	p->bound = *(union cell *)binding;
	/* Another CPU may have given the cell to a new address while it was being copied. */
	barrier();
	if (!same_address(binding->address, p->peer))
		p->bound.binding.count = MAX_NAMES + 1;
	return 1;
}

/* Leaves at least one name in p->bound: NAME_NONE or NAME_UNREADABLE, if no real one. */
INLINE void find_names(struct context *c, const bool quick)
{
	struct packet *p = c->packet;
	struct binding *bound = &p->bound.binding;

	if (p->names_known)
		return;
	p->names_known = 1;
	bound->expires = bound->count = 0;
	if (is_ip(p)) {
		p->binding_cell = first_probe(c, p->peer);
		REPEAT(probe_for_peer, MAX_PROBES);
		if (!bound->count && c->device->names_lost_until > p->tick)
			bound->count = MAX_NAMES + 1;
	}
	if (bound->count - 1u >= MAX_NAMES) {
		bound->names[0] = bound->count && !(c->header->flags & HEADER_FORGETFUL) ? NAME_UNREADABLE : NAME_NONE;
		bound->count = 1;
	}
}

INLINE __u32 name_at(struct packet *p, __u64 index)
{
	opaque(index);
	return index < MAX_NAMES ? p->bound.binding.names[index] : NAME_UNREADABLE;
}

/* A binding lasts for as long as the device keeps using it. */
OUTLINE void keep_names(struct context *c)
{
	struct packet *p = c->packet;
	struct binding *binding;

	find_names(c, false);
	binding = p->bound.binding.expires ? binding_at(c, p->binding_cell) : NULL;
	if (binding && same_address(binding->address, p->peer) && binding->expires < p->tick + BINDING_TICKS)
		binding->expires = p->tick + BINDING_TICKS;
}

/* Chooses the cell that has the address, or else the one that expires first. */
static long probe_for_room(__u32 probe, struct context *c)
{
	struct packet *p = c->packet;
	__u32 index = first_probe(c, p->dns.address) + probe;
	struct binding *binding = binding_at(c, index);
	bool found;

	if (!binding)
		return 1;
	found = !binding->expires || same_address(binding->address, p->dns.address);
	if (found || !probe || binding->expires < p->dns.victim_expires) {
		p->dns.victim = index;
		p->dns.victim_expires = binding->expires;
		p->dns.victim_address = binding->address[3];
	}
	return found;
}

INLINE void add_name(struct binding *binding, __u32 name, bool forgetful)
{
	__u64 count = binding->count;

	if (count > MAX_NAMES && forgetful)
		count = 0;
	if (count > MAX_NAMES)
		return;
#pragma unroll
	for (__u32 i = 0; i < MAX_NAMES; i++) {
		if (i >= count)
			break;
		if (binding->names[i] == name && count == binding->count)
			return;
	}
	if (count == MAX_NAMES && forgetful) {
#pragma unroll
		for (int i = 1; i < MAX_NAMES; i++)
			binding->names[i - 1] = binding->names[i];
		count--;
	}
	opaque(count);
	if (count < MAX_NAMES)
		binding->names[count] = name;
	barrier();
	binding->count = count + 1;
}

/* Binds p->dns.name to p->dns.address. Asks for another turn if a second CPU took the cell. */
static long try_to_bind(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;
	struct device *device = c->device;
	bool forgetful = c->header->flags & HEADER_FORGETFUL, done = true;
	struct binding *binding;

	loop(MAX_PROBES, probe_for_room, c, 0);
	binding = binding_at(c, p->dns.victim);
	if (!binding)
		return 1;

	spin_lock(&device->lock);
	if (binding->expires <= p->tick || !same_address(binding->address, p->dns.address)) {
		if (binding->address[3] != p->dns.victim_address) {
			done = false;
			goto out;
		}
		/* Where a forgotten name could let traffic through, remember that one was. */
		if (binding->expires > p->tick && !forgetful) {
			if (device->names_lost_until < p->dns.expires)
				device->names_lost_until = p->dns.expires;
			goto out;
		}
		binding->count = !forgetful && device->names_lost_until > p->tick ? MAX_NAMES + 1 : 0;
		barrier();
		copy_address(binding->address, p->dns.address);
		barrier();
		binding->expires = p->dns.expires;
	}
	add_name(binding, p->dns.name, forgetful);
	if (binding->expires < p->dns.expires)
		binding->expires = p->dns.expires;
out:
	spin_unlock(&device->lock);
	return done;
}
