/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* The names that a device was told for each address: a small hash table of its own. */
#pragma once

#include "walk.h"

/* The first cell in which an address may lie. The others follow it on the same page. */
INLINE __u32 first_probe(struct context *c, const __u32 *address)
{
	__u32 hash = hash_address(address);

	return ((hash & 0xffff) * c->header->binding_pages >> 16) << 8 | (hash >> 16) * (CELLS_PER_PAGE - MAX_PROBES + 1) >> 16;
}

/* A probe is a page and a cell: page << 8 | cell. */
INLINE struct binding *binding_at(struct context *c, __u32 probe)
{
	void *bindings = element(&limen_stores, c->header->bindings);
	struct page *page = bindings ? element(bindings, probe >> 8) : NULL;

	return page ? cell_on(page, probe & 0xff) : NULL;
}

INLINE __u32 name_at(const struct names *names, __u64 index)
{
	opaque(index);
	return index < MAX_NAMES ? names->numbers[index] : NAME_UNREADABLE;
}

INLINE void copy_names(struct names *to, const struct names *from)
{
	__builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), sizeof(*to));
}

/* Without a branch for each name, so that the verifier has one path to follow. */
INLINE bool has_name(const struct names *names, __u32 name)
{
	__u32 matches = 0;

#pragma unroll
	for (int i = 0; i < MAX_NAMES; i++) {
		__u32 difference = (names->numbers[i] ^ name) - 1;

		opaque(difference);
		matches |= difference >> 31 << i;
	}
	return matches & ((1u << (names->count & 31)) - 1);
}

/* One name too many makes the count say that names were lost. */
INLINE void add_name(struct names *names, __u32 name)
{
	__u64 count = names->count;

	if (count > MAX_NAMES || has_name(names, name))
		return;
	opaque(count);
	if (count < MAX_NAMES)
		names->numbers[count] = name;
	barrier();
	names->count = count + 1;
}

/* Where forgetting is safe, the oldest name makes room. */
INLINE void make_room_for(struct names *names, __u32 name)
{
	if (names->count > MAX_NAMES)
		names->count = 0;
	if (names->count < MAX_NAMES || has_name(names, name))
		return;
#pragma unroll
	for (int i = 1; i < MAX_NAMES; i++)
		names->numbers[i - 1] = names->numbers[i];
	names->count = MAX_NAMES - 1;
}

static long keep_if_lasting(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	__u32 name = name_at(&p->found_names, index);

	if (kind_of_name(c, name) & NAME_CAN_DROP)
		add_name(&p->found_names, name | NAME_LAPSED);
	return 0;
}

/* Of the expired names in p->found_names, leaves those that can drop, so that none lapses into an allow. */
INLINE void lapse(struct context *c)
{
	struct names *names = &c->packet->found_names;
	__u32 count = names->count;

	names->count = 0;
	if (count <= MAX_NAMES && !(c->header->flags & HEADER_FORGETFUL))
		loop(count, keep_if_lasting, c, 0);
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
	p->binding_expires = binding->expires;
	copy_names(&p->found_names, &binding->names);
	/* Another CPU may have given the cell to a new address while it was being copied. */
	barrier();
	if (!same_address(binding->address, p->peer))
		p->found_names.count = MAX_NAMES + 1;
	return 1;
}

static long add_found_name(__u32 index, struct context *c)
{
	struct packet *p = c->packet;

	add_name(&p->connection.names, name_at(&p->found_names, index));
	return 0;
}

/*
 * Adds the peer's bound names to those in p->connection, and leaves them all in p->names. That has at least one name:
 * NAME_NONE or NAME_UNREADABLE, if no real one.
 */
INLINE void find_names(struct context *c)
{
	struct packet *p = c->packet;
	struct names *found = &p->found_names, *own = &p->connection.names;
	bool forgetful = c->header->flags & HEADER_FORGETFUL, is_lost;
	const bool quick = true;

	p->binding_expires = found->count = 0;
	if (is_ip(p)) {
		p->binding_cell = first_probe(c, p->peer);
		REPEAT(probe_for_peer, MAX_PROBES);
		if (p->binding_expires <= p->tick) {
			p->binding_expires = 0;
			if (found->count)
				lapse(c);
			if (c->device->names_lost_until > p->tick)
				found->count = MAX_NAMES + 1;
		}
	}
	if (found->count - 1u < MAX_NAMES) {
		if (own->count)
			loop(found->count, add_found_name, c, 0);
		else
			copy_names(own, found);
	}
	is_lost = own->count > MAX_NAMES || found->count > MAX_NAMES;
	if (own->count > MAX_NAMES)
		own->count = MAX_NAMES;
	copy_names(&p->names, own);
	if (!own->count || (is_lost && !forgetful)) {
		p->names.numbers[0] = is_lost && !forgetful ? NAME_UNREADABLE : NAME_NONE;
		p->names.count = 1;
	}
}

/* A binding lasts for as long as the device keeps using it, which a remembered verdict shows only now and then. */
INLINE void keep_names(struct context *c)
{
	struct packet *p = c->packet;
	__u32 expires = (p->tick | ((1 << RECALL_SHIFT) - 1)) + BINDING_TICKS;
	struct binding *binding;

	if (!p->binding_expires || p->binding_expires >= expires)
		return;
	binding = binding_at(c, p->binding_cell);
	if (binding && same_address(binding->address, p->peer) && binding->expires < expires)
		binding->expires = expires;
}

/*
 * Chooses the cell that has the address, or else the one that expires first. Among those that have expired, one with a
 * name that can drop goes last.
 */
static long probe_for_room(__u32 probe, struct context *c)
{
	struct packet *p = c->packet;
	__u32 index = first_probe(c, p->dns.address) + probe;
	struct binding *binding = binding_at(c, index);
	__u64 rank;
	bool found;

	if (!binding)
		return 1;
	p->found_names.count = 0;
	if (binding->expires <= p->tick) {
		copy_names(&p->found_names, &binding->names);
		lapse(c);
	}
	rank = binding->expires | (__u64)(binding->expires > p->tick || p->found_names.count) << 32;
	found = !binding->expires || same_address(binding->address, p->dns.address);
	if (found || !probe || rank < p->dns.victim_rank) {
		p->dns.victim = index;
		p->dns.victim_rank = rank;
		p->dns.victim_address = binding->address[3];
	}
	if (!found)
		p->found_names.count = 0;
	return found;
}

/* Binds p->dns.name to p->dns.address. False if a second CPU took the cell. */
INLINE bool try_to_bind(struct context *c)
{
	struct packet *p = c->packet;
	struct device *device = c->device;
	bool forgetful = c->header->flags & HEADER_FORGETFUL, done = true;
	struct binding *binding;

	loop(MAX_PROBES, probe_for_room, c, 0);
	binding = binding_at(c, p->dns.victim);
	if (!binding)
		return true;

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
		if (!forgetful && device->names_lost_until > p->tick)
			p->found_names.count = MAX_NAMES + 1;
		binding->names.count = 0;
		barrier();
		copy_address(binding->address, p->dns.address);
		barrier();
		copy_names(&binding->names, &p->found_names);
		barrier();
		binding->expires = p->dns.expires;
	}
	if (forgetful)
		make_room_for(&binding->names, p->dns.name);
	add_name(&binding->names, p->dns.name);
	if (binding->expires < p->dns.expires)
		binding->expires = p->dns.expires;
out:
	spin_unlock(&device->lock);
	__sync_fetch_and_add(&c->header->epoch, 1);
	return done;
}
