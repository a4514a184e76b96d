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

/* The words that all packets of a connection in one direction share, if they are plain. See Spec/Tables.lean. */
#define SHARED_WORDS (1u << WORD_KIND | 1u << WORD_TRANSPORT | 0xffu << WORD_SOURCE | 1u << WORD_FLAGS | \
		      1u << WORD_OFFSET | 1u << WORD_NAME_SETS | 1u << WORD_NAME)

/* Without a branch too, which would double the verifier's work at each step. */
INLINE __u32 varying_bits(__u32 word)
{
	__u32 has_flags = 1u << (WORD_TRANSPORT + 3) >> word, is_shared = SHARED_WORDS >> word;

	opaque(has_flags);
	opaque(is_shared);
	return ((is_shared & 1) - 1) ^ (has_flags & 1) * (TCP_STATE_FLAGS << 16);
}

LOOP_BODY(take_steps)
{
	struct packet *p = c->packet;
	__u32 at = p->at;

#pragma nounroll
	for (int step = 0; step < (quick ? STEPS_PER_TURN : 1) && at < REF_NAMES; step++) {
		const struct node *node = cell_at(c, at & REF_CELL);
		__u32 word = at >> REF_WORD_SHIFT & (WORDS - 1);

		if (!node) {
			at = REF_NONE;
			break;
		}
		p->varies |= node->mask & varying_bits(word);
		at = choose(node, p->words[word] & node->mask);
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
INLINE __u32 classify(struct context *c, __u32 root)
{
	return walk(c, root, false) ^ REF_LEAF;
}

/* NAME_MAY_BE_ASKED and NAME_CAN_DROP. */
INLINE __u32 kind_of_name(struct context *c, __u32 name)
{
	c->packet->words[WORD_NAME] = name & ~NAME_LAPSED;
	return c->header->flags & HEADER_REMEMBERS ? classify(c, identity_of(c)->name_kinds) : NAME_MAY_BE_ASKED;
}
