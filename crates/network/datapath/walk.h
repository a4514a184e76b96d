/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Walks a diagram. This is all that the datapath knows of rules. */
#pragma once

#include "packet.h"

#define STEPS_PER_TURN 4

INLINE __u32 choose(const struct node *node, __u32 value)
{
	const __u32 *bound = node->bounds;
	const volatile __u32 *next = node->next;

	if (value <= bound[3]) {
		if (value <= bound[1])
			return value <= bound[0] ? next[0] : next[1];
		return value <= bound[2] ? next[2] : next[3];
	}
	if (value <= bound[5])
		return value <= bound[4] ? next[4] : next[5];
	return value <= bound[6] ? next[6] : next[7];
}

static long take_steps(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;
	void *tables = c->tables;
	__u32 at = p->at;

#pragma unroll
	for (int step = 0; step < STEPS_PER_TURN; step++) {
		__u32 value = p->words[at >> REF_WORD_SHIFT & (WORDS - 1)];
		const struct node *node = element(tables, at & REF_CELL);

		at = node ? choose(node, value & node->mask) : REF_NONE;
		if (at >= REF_NAMES)
			break;
	}
	p->at = at;
	return at >= REF_NAMES;
}

/* Goes on to a leaf, or to where the peer's names are needed. */
INLINE __u32 walk(struct context *c, __u32 at)
{
	struct packet *p = c->packet;

	if (at >= REF_NAMES)
		return at;
	p->at = at;
	loop(MAX_DEPTH / STEPS_PER_TURN, take_steps, c, 0);
	return p->at;
}

/* For the diagrams that test no names: the leaf's number, which is huge where there is none. */
OUTLINE __u32 classify(struct context *c, __u32 root)
{
	return walk(c, root) ^ REF_LEAF;
}
