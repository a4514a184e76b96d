/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * A device's table of connections. A new one always finds room, by pushing out another of the same device's. That one
 * is then as if it had expired: its packets are judged as strangers, and its opener can take it up again.
 */
#pragma once

#include "bindings.h"

#define STATE_CLOSED (STATE_FIN_FROM | STATE_FIN_TO)
#define STATE_ENDING (STATE_CLOSED | STATE_RESET)

INLINE bool is_echo(const struct packet *p, const bool request)
{
	__u32 type = p->words[WORD_TRANSPORT] >> 24;

	return p->words[WORD_KIND] == KIND_ICMP ? type == (request ? 8 : 0) :
	       p->words[WORD_KIND] == KIND_ICMPV6 && type == (request ? 128 : 129);
}

/* False if the packet can belong to no connection. */
INLINE bool make_key(struct packet *p)
{
	__u32 ports = p->words[WORD_TRANSPORT];

	copy_address(p->key.peer, p->peer);
	if (p->direction == FROM_DEVICE) {
		copy_address(p->key.own, p->words + WORD_SOURCE);
		p->key.ports = ports;
	} else {
		copy_address(p->key.own, p->words + WORD_DESTINATION);
		p->key.ports = ports << 16 | ports >> 16;
	}
	p->key.protocol = p->words[WORD_KIND] & 0xff;
	if (p->key.protocol == PROTOCOL_TCP || p->key.protocol == PROTOCOL_UDP)
		return true;
	p->key.ports = 0;
	if (!is_icmp(p))
		return is_ip(p);
	p->key.ports = (p->words[WORD_TRANSPORT + 1] & 0xffff0000) | (is_echo(p, true) ? 1 + p->direction : 2 - p->direction);
	return is_echo(p, true) || is_echo(p, false);
}

INLINE bool has_key(const struct connection *connection, const struct key *key)
{
	return connection->ports == key->ports && same_address(connection->peer, key->peer) &&
	       same_address(connection->own, key->own) && connection->protocol == key->protocol;
}

/* The first place in which a connection may lie, as page << 8 | entry. The others follow it on the same page. */
INLINE __u32 first_slot(const struct key *key)
{
	__u64 mixed = ((__u64)(hash_address(key->peer) ^ key->own[3]) << 32 | key->ports) * GOLDEN;
	__u32 hash = (mixed ^ mixed >> 32 ^ key->protocol) * GOLDEN >> 32;

	return ((hash & 0xffff) * CONNECTION_PAGES >> 16) << 8 | (hash >> 16) * (PAGE_ENTRIES - MAX_WAYS + 1) >> 16;
}

INLINE struct connection *entry_on(struct connections *page, __u64 slot)
{
	slot &= 0xff;
	opaque(slot);
	if (slot >= PAGE_ENTRIES)
		return NULL;
	opaque(slot);
	return &page->entries[slot];
}

INLINE struct connection *connection_at(struct context *c, __u32 slot)
{
	struct connections *page = memory_page(c, slot >> 8);

	return page ? entry_on(page, slot) : NULL;
}

/* The entry with the packet's key, expired or not. p->slot is its place, or NO_SLOT, and p->serial what it had before. */
INLINE struct connection *probe(struct packet *p, struct connections *page, __u32 first)
{
#pragma nounroll
	for (__u32 way = 0; way < MAX_WAYS; way++) {
		struct connection *connection = entry_on(page, first + way);

		if (!connection || !connection->expires)
			break;
		p->serial = connection->serial;
		barrier();
		if (has_key(connection, &p->key)) {
			p->slot = first + way;
			return connection;
		}
	}
	p->slot = NO_SLOT;
	return NULL;
}

INLINE __u32 lifetime(const struct connection *connection)
{
	__u32 state = connection->state, protocol = connection->protocol;

	if (protocol == PROTOCOL_TCP) {
		if (unlikely(state & STATE_ENDING))
			return state & STATE_RESET ? RESET_TICKS : (state & STATE_CLOSED) == STATE_CLOSED ? CLOSED_TICKS : HALF_CLOSED_TICKS;
		return state & STATE_ANSWERED && state & STATE_CONFIRMED ? OPEN_TICKS : OPENING_TICKS;
	}
	if (unlikely(state & STATE_GROUP))
		return GROUP_TICKS;
	if (protocol == PROTOCOL_UDP)
		return state & STATE_ANSWERED ? UDP_TICKS : UNANSWERED_TICKS;
	return protocol == PROTOCOL_ICMP || protocol == PROTOCOL_ICMPV6 ? ECHO_TICKS : OTHER_TICKS;
}

INLINE bool is_over(__u32 state)
{
	return state & STATE_RESET || (state & STATE_CLOSED) == STATE_CLOSED;
}

/* TCP whose handshake was not seen to end may be open all the same, so it keeps its names for as long as open TCP does. */
INLINE bool keeps_names(const struct connection *connection, __u32 tick)
{
	return connection->expires > tick || (lifetime(connection) == OPENING_TICKS && !(connection->state & STATE_ENDING) &&
					      connection->expires + OPEN_TICKS > tick);
}

INLINE bool is_bare_syn(const struct packet *p)
{
	return carries(p, PROTOCOL_TCP) && (tcp_flags(p) & (TCP_SYN | TCP_ACK)) == TCP_SYN;
}

/* Writers hold the device's lock. These tell a reader without it that what it read may be torn. */
INLINE void begin_writing(struct connection *connection)
{
	connection->serial++;
	barrier();
}

INLINE void end_writing(struct connection *connection)
{
	barrier();
	connection->serial++;
}

/* Copies the live connection with the packet's key to p->connection. If there is none, that has no time. */
OUTLINE void find_connection(struct context *c)
{
	struct packet *p = c->packet;
	__u32 first = first_slot(&p->key);
	struct connections *page = memory_page(c, first >> 8);
	struct connection *connection;

	p->slot = NO_SLOT;
	p->connection.expires = p->connection.names.count = 0;
	if (!page)
		return;
	connection = probe(p, page, first);
	if (!connection)
		return;
	spin_lock(&c->device->lock);
	if (has_key(connection, &p->key) && keeps_names(connection, p->tick))
		p->connection = *connection;
	spin_unlock(&c->device->lock);
	if (p->connection.expires > p->tick)
		return;
	p->connection.expires = 0;
	if (is_bare_syn(p))
		p->connection.names.count = 0;
}

/*
 * Lower goes first: what has expired, what has been over for a moment, and then what was used longest ago.
 * Open TCP is ranked apart. True if there is no need to look further.
 */
INLINE bool weigh_entry(struct packet *p, struct connections *page, __u32 slot)
{
	const struct connection *connection = entry_on(page, slot);
	__u32 rank, ticks, idle;

	if (!connection)
		return true;
	if (!keeps_names(connection, p->tick)) {
		p->room.slot = slot;
		p->room.serial = connection->serial;
		p->room.long_lived = 0;
		return true;
	}
	ticks = lifetime(connection);
	if (ticks >= HALF_CLOSED_TICKS) {
		if (!p->room.long_lived++ || connection->expires < p->room.oldest_expires) {
			p->room.oldest = slot;
			p->room.oldest_expires = connection->expires;
			p->room.oldest_serial = connection->serial;
		}
		return false;
	}
	idle = p->tick + ticks - connection->expires;
	rank = 2 * (2 * OPEN_TICKS - idle) + !!(connection->state & STATE_ANSWERED);
	if (is_over(connection->state) && (__s32)idle >= LAST_WORDS_TICKS)
		rank = 0;
	if (rank < p->room.rank) {
		p->room.slot = slot;
		p->room.rank = rank;
		p->room.serial = connection->serial;
	}
	return false;
}

/* Enters p->connection under the packet's key. Asks for another turn if a second CPU took the entry. */
static long try_to_insert(__u32 turn, struct context *c)
{
	struct packet *p = c->packet;
	__u32 first = first_slot(&p->key);
	struct connections *page = memory_page(c, first >> 8);
	struct connection *connection;
	bool done;

	if (!page)
		return 1;
	p->room.slot = p->slot;
	if (p->slot == NO_SLOT) {
		p->room.rank = -1;
		p->room.long_lived = 0;
#pragma nounroll
		for (__u32 way = 0; way < MAX_WAYS && !weigh_entry(p, page, first + way); way++)
			barrier();
		barrier();
		if (p->room.long_lived > MAX_LONG_LIVED) {
			p->room.slot = p->room.oldest;
			p->room.serial = p->room.oldest_serial;
		}
	}
	connection = entry_on(page, p->room.slot);
	if (!connection)
		return 1;

	spin_lock(&c->device->lock);
	done = has_key(connection, &p->key) || (p->slot == NO_SLOT && connection->serial == p->room.serial && !(p->room.serial & 1));
	if (done) {
		begin_writing(connection);
		p->connection.serial = connection->serial;
		*connection = p->connection;
		end_writing(connection);
	}
	spin_unlock(&c->device->lock);
	p->slot = NO_SLOT;
	return done;
}

/* p->slot is where the key is already, or NO_SLOT. The names and the verdicts in p->connection are kept. */
OUTLINE void insert_connection(struct context *c, __u32 state, __u32 generation)
{
	struct packet *p = c->packet;
	struct connection *connection = &p->connection;

	copy_address(connection->peer, p->key.peer);
	copy_address(connection->own, p->key.own);
	connection->ports = p->key.ports;
	connection->protocol = p->key.protocol;
	connection->state = state;
	connection->expires = p->tick + lifetime(connection);
	connection->generation = generation;
	connection->stamp = p->stamp;
	loop(4, try_to_insert, c, 0);
}
