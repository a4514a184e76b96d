/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* A rule's limits: on packets and bytes, and on new connections and new peers. */
#pragma once

#include "packet.h"

/* A window starts at the first packet after the last one ended. The caller holds the device's lock. */
INLINE void renew(struct window *window, __u64 now)
{
	if (now >= window->until) {
		window->used = 0;
		barrier();
		window->until = now + window->period;
	}
}

INLINE bool has_room(const struct window *window, __u64 amount)
{
	return window->used + amount <= window->amount;
}

INLINE bool has_ended(const struct window *window, __u64 now)
{
	return window->period && now >= window->until;
}

/* Takes the packet out of both windows or out of neither. It needs no lock. */
INLINE bool charge(struct limits *limits, const struct packet *p)
{
	__u64 segments = p->segments, bytes = p->bytes, packets_before, bytes_before;

	if (!has_room(&limits->packets, segments) || !has_room(&limits->bytes, bytes))
		return false;
	packets_before = __sync_fetch_and_add(&limits->packets.used, segments);
	bytes_before = __sync_fetch_and_add(&limits->bytes.used, bytes);
	if (packets_before + segments <= limits->packets.amount && bytes_before + bytes <= limits->bytes.amount)
		return true;
	/* Another CPU took the last of the room. */
	__sync_fetch_and_add(&limits->packets.used, -segments);
	__sync_fetch_and_add(&limits->bytes.used, -bytes);
	return false;
}

OUTLINE bool within_limits(struct context *c, __u32 cell)
{
	struct packet *p = c->packet;
	struct limits *limits = cell_at(c, cell);

	if (!limits)
		return false;
	if (has_ended(&limits->packets, p->now) || has_ended(&limits->bytes, p->now)) {
		spin_lock(&c->device->lock);
		renew(&limits->packets, p->now);
		renew(&limits->bytes, p->now);
		spin_unlock(&c->device->lock);
	}
	return charge(limits, p);
}

INLINE struct peer *peer_at(struct context *c, __u32 slot)
{
	struct peer *pair = cell_at(c, c->packet->peers.first + slot / 2);

	if (!pair)
		return NULL;
	opaque(pair);
	return pair + slot % 2;
}

/* Stops at the peer, or at room for it. All peers of a window end together, so there are no holes to look past. */
static long probe_for_known_peer(__u32 probe, struct context *c)
{
	struct packet *p = c->packet;
	__u32 slot = (hash_address(p->peer) + (__u64)probe) % p->peers.size;
	const struct peer *peer = peer_at(c, slot);

	if (!peer)
		return 1;
	if (peer->until <= p->now) {
		p->peers.slot = slot;
		return 1;
	}
	if (!same_address(peer->address, p->peer))
		return 0;
	p->peers.is_known = 1;
	return 1;
}

/* Counts a new connection, and its peer if that is new too. A peer that finds no room is only counted again. */
OUTLINE bool may_open_another(struct context *c, __u32 cell)
{
	struct packet *p = c->packet;
	struct openings *openings = cell_at(c, cell);
	struct peer *room;
	bool within;

	if (!openings)
		return false;
	p->peers.first = cell + 1;
	p->peers.size = PEER_ROOM * openings->peers.amount;
	p->peers.slot = NO_SLOT;
	p->peers.is_known = !openings->peers.period;
	if (openings->peers.period && p->peers.size)
		loop(MAX_PEER_PROBES, probe_for_known_peer, c, 0);
	room = p->peers.slot == NO_SLOT ? NULL : peer_at(c, p->peers.slot);

	spin_lock(&c->device->lock);
	renew(&openings->connections, p->now);
	renew(&openings->peers, p->now);
	if (room && room->until > p->now && same_address(room->address, p->peer))
		p->peers.is_known = 1;
	within = has_room(&openings->connections, 1) && (p->peers.is_known || has_room(&openings->peers, 1));
	if (within) {
		openings->connections.used++;
		openings->peers.used += 1 - p->peers.is_known;
		if (room && room->until <= p->now) {
			copy_address(room->address, p->peer);
			barrier();
			room->until = openings->peers.until;
		}
	}
	spin_unlock(&c->device->lock);
	return within;
}
