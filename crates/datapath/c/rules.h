/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Finds the rule that decides, in each of a device's policies, and applies its limits. */
#pragma once

#include "bindings.h"
#include "events.h"
#include "limits.h"
#include "owners.h"
#include "walk.h"

static long add_name_sets(__u32 index, struct context *c)
{
	struct packet *p = c->packet;

	p->words[WORD_NAME] = name_at(&p->names, index);
	p->words[WORD_NAME_SETS] |= classify(c, c->header->name_sets);
	return 0;
}

OUTLINE void gather_name_sets(struct context *c)
{
	c->packet->words[WORD_NAME_SETS] = 0;
	loop(c->packet->names.count, add_name_sets, c, 0);
}

/* Works out the words that depend on who the peer is, if the policy reads them. */
INLINE void describe_peer(struct context *c)
{
	if (c->header->flags & HEADER_PEERS)
		identify_peer(c->packet);
	if (unlikely(c->header->name_sets != REF_NONE))
		gather_name_sets(c);
}

LOOP_BODY(walk_for_name)
{
	struct packet *p = c->packet;
	__u32 leaf;

	p->words[WORD_NAME] = name_at(&p->names, index);
	leaf = walk(c, p->index, quick);
	if (leaf < p->least)
		p->least = leaf;
	return 0;
}

LOOP_BODY(walk_root)
{
	struct packet *p = c->packet;
	__u32 at = walk(c, p->roots[index & 7], quick);

	if (at >> 30 == REF_NAMES >> 30) {
		p->index = at ^ REF_NAMES;
		REPEAT(walk_for_name, p->names.count);
	} else if (at < p->least) {
		p->least = at;
	}
	return p->roots[(index + 1) & 7] == REF_NONE;
}

/* The deciding rule, with its number in p->outcome, or NULL if the tables are broken. */
INLINE struct rule *decide(struct context *c, const struct layer *layer, __u32 direction, const bool quick)
{
	struct packet *p = c->packet;
	__u32 leaf;

	__builtin_memcpy(p->roots, layer->roots[direction & 1], sizeof(layer->roots[0]));
	p->roots[MAX_ROOTS] = p->least = REF_NONE;
	REPEAT(walk_root, MAX_ROOTS);
	leaf = p->least ^ REF_LEAF;
	p->outcome.rule = leaf >> 1;
	p->outcome.reason = leaf & 1 ? REASON_UNREADABLE : REASON_RULE;
	return leaf <= REF_CELL ? cell_at(c, layer->rules + (leaf >> 1)) : NULL;
}

INLINE bool allows(const struct packet *p, const struct rule *rule)
{
	return rule && rule->flags & RULE_ALLOWS && p->outcome.reason == REASON_RULE;
}

/* Notes the rule that allows the packet. Only the first policy's can be charged without a walk. */
INLINE void note_rule(struct packet *p, const struct layer *layer, __u64 index, const struct rule *rule)
{
	__u32 cell = layer->rules + p->outcome.rule;

	p->varies |= cell >> 16 | (index ? rule->limits : 0);
	opaque(index);
	p->rules[index % MAX_LAYERS] = cell;
}

/* Stops at the first policy that drops the packet, leaving the reason in p->outcome. */
LOOP_BODY(apply_layer)
{
	struct packet *p = c->packet;
	const struct layer *layer = cell_on((struct page *)c->header, CELL_LAYERS + index);
	struct rule *rule;

	p->outcome.layer = index;
	p->outcome.reason = REASON_UNREADABLE;
	if (!layer)
		return 1;
	rule = decide(c, layer, DIRECTION, quick);
	if (!rule)
		return 1;
	__sync_fetch_and_add(&rule->packets, p->segments);
	__sync_fetch_and_add(&rule->bytes, p->bytes);
	if (allows(p, rule)) {
		if ((!rule->openings || !p->is_new || may_open_another(c, rule->openings)) &&
		    (!rule->limits || within_limits(c, rule->limits))) {
			if (DIRECTION == FROM_DEVICE && rule->flags & RULE_READS_NAMES)
				keep_names(c);
			note_rule(p, layer, index, rule);
			p->outcome.reason = REASON_ALLOWED;
			return 0;
		}
		p->outcome.reason = REASON_LIMIT;
	}
	if (p->outcome.reason != REASON_RULE)
		__sync_fetch_and_add(&rule->refused, p->segments);
	p->outcome.monitor = layer->monitor;
	report(c, &c->device->budget, c->header->generation, EVENTS_PER_TICK);
	if (!layer->monitor)
		return 1;
	p->varies = 1;
	p->outcome.reason = REASON_ALLOWED;
	return 0;
}

static long ask_layer(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	const struct layer *layer = cell_on((struct page *)c->header, CELL_LAYERS + index);

	if (layer && layer->monitor && !(c->header->flags & HEADER_MONITOR))
		return 0;
	if (layer && allows(p, decide(c, layer, p->direction, false)))
		return 0;
	p->outcome.reason = REASON_SKIPPED;
	return 1;
}

/* Whether the words would be allowed, counting nothing. A policy on trial has no say. */
INLINE bool would_allow(struct context *c)
{
	describe_peer(c);
	loop(c->header->layers, ask_layer, c, 0);
	return c->packet->outcome.reason == REASON_RULE;
}
