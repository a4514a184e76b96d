/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Walks a diagram. This is all that the datapath knows of rules. */
#pragma once

#include "packet.h"

/* Enough, in one turn, for the paths of most policies. */
#define STEPS_PER_TURN 8

/* Without a branch: which way a packet goes is not something that a processor can predict. */
INLINE __u32 choose(const struct node *node, __u64 value)
{
	__u64 way = 0;

#pragma unroll
	for (int i = 0; i < 7; i++) {
		__u64 difference = node->bounds[i] - value;

		opaque(difference);
		way += difference >> 63;
	}
	return node->next[way];
}

LOOP_BODY(take_steps)
{
	struct packet *p = c->packet;
	__u32 at = p->at;

#pragma nounroll
	for (int step = 0; step < (quick ? STEPS_PER_TURN : 1) && at < REF_NAMES; step++) {
		const struct node *node = cell_at(c, at & REF_CELL);

		at = node ? choose(node, p->words[at >> REF_WORD_SHIFT & (WORDS - 1)] & node->mask) : REF_NONE;
	}
	p->at = at;
	return at >= REF_NAMES;
}

/* Goes on to a leaf, or to where the peer's names are needed. */
INLINE __u32 walk(struct context *c, __u32 at, const bool quick)
{
	c->packet->at = at;
	REPEAT(take_steps, MAX_DEPTH);
	return c->packet->at;
}

/* For the diagrams that test no names: the leaf's number, which is huge where there is none. */
OUTLINE __u32 classify(struct context *c, __u32 root)
{
	return walk(c, root, false) ^ REF_LEAF;
}
