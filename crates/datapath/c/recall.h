/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * The way of most packets: one lookup finds the connection, which remembers the rules that allow it. Anything that could
 * change their verdict changes the tables' generation, their epoch, or the connection's state.
 */
#pragma once

#include "tracking.h"

INLINE __u32 current_stamp(struct context *c)
{
	return c->header->epoch + (c->packet->tick >> RECALL_SHIFT);
}

INLINE void count(struct rule *rule, const struct packet *p)
{
	__sync_fetch_and_add(&rule->packets, p->segments);
	__sync_fetch_and_add(&rule->bytes, p->bytes);
}

OUTLINE void count_further_layers(struct context *c, __u64 verdict)
{
	struct packet *p = c->packet;

	p->verdict = verdict;
#pragma unroll
	for (int layer = 1; layer < MAX_LAYERS; layer++) {
		struct rule *rule = p->rules[layer] ? cell_at(c, p->rules[layer]) : NULL;

		if (rule)
			count(rule, p);
	}
}

/* Any doubt, and a limit that needs a new window or has no room, is left to the walk. */
INLINE bool recall(struct context *c)
{
	struct packet *p = c->packet;
	struct connection *connection;
	struct connections *page;
	struct rule *rule;
	__u32 first, serial, expires, cell;
	__u64 verdict;

	if (!is_plain(p, p->words[WORD_FLAGS]))
		return false;
	set_key(p, DIRECTION);
	first = first_slot(&p->key);
	page = memory_page(c, first >> 8);
	if (!page)
		return false;
	probe(p, page, first);
	barrier();
	connection = entry_on(page, p->slot);
	if (!connection)
		return false;

	serial = connection->serial;
	barrier();
	verdict = connection->verdicts[DIRECTION];
	cell = connection->rules[DIRECTION][0];
	if (!cell || connection->expires <= p->tick || connection->generation != c->header->generation ||
	    connection->stamp != current_stamp(c) || !has_key(connection, &p->key))
		return false;
	expires = p->tick + lifetime(connection);
	barrier();
	if (serial & 1 || connection->serial != serial)
		return false;

	if (DIRECTION == FROM_DEVICE && unlikely(c->header->flags & HEADER_EXEMPT) && source_is_confined(p))
		return false;
	rule = cell_at(c, cell);
	if (!rule)
		return false;
	if (rule->limits) {
		struct limits *limits = cell_at(c, rule->limits);

		if (!limits || has_ended(&limits->packets, p->now) || has_ended(&limits->bytes, p->now) || !charge(limits, p))
			return false;
	}
	count(rule, p);
	if (unlikely(c->header->layers > 1))
		count_further_layers(c, verdict);
	if (connection->expires != expires)
		connection->expires = expires;
	if (replaying)
		p->verdict = verdict;
	return true;
}
