/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* A later fragment is judged by the headers of its first, and only if that was allowed. */
#pragma once

#include "packet.h"

static long find_fragment(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	const struct fragment *first = &c->device->fragments[index % MAX_FRAGMENTS];

	if (first->expires <= p->tick || first->id != p->fragment_id || first->tag != (p->fragment_tag << 1 | DIRECTION) ||
	    !same_address(first->words + WORD_SOURCE, p->words + WORD_SOURCE) ||
	    !same_address(first->words + WORD_DESTINATION, p->words + WORD_DESTINATION))
		return 0;
	p->index = index;
	return 1;
}

INLINE struct fragment *first_fragment(struct context *c)
{
	__u64 index;

	c->packet->index = MAX_FRAGMENTS;
	loop(MAX_FRAGMENTS, find_fragment, c, 0);
	index = c->packet->index;
	opaque(index);
	return index < MAX_FRAGMENTS ? &c->device->fragments[index] : NULL;
}

/* A first fragment replaces any earlier one with its identifier, whatever its own verdict is. */
OUTLINE void forget_fragment(struct context *c)
{
	struct fragment *first = first_fragment(c);

	if (first)
		first->expires = 0;
}

OUTLINE void note_fragment(struct context *c)
{
	struct packet *p = c->packet;
	struct device *device = c->device;
	struct fragment *first;

	spin_lock(&device->lock);
	first = &device->fragments[device->next_fragment++ % MAX_FRAGMENTS];
	__builtin_memcpy(first->words, p->words, sizeof(first->words));
	first->id = p->fragment_id;
	first->tag = p->fragment_tag << 1 | DIRECTION;
	first->headers = p->fragment_headers;
	first->expires = p->tick + FRAGMENT_TICKS;
	spin_unlock(&device->lock);
}

/* False if there is no first fragment, or if this one would overwrite its headers. */
OUTLINE bool adopt_first_fragment(struct context *c)
{
	struct packet *p = c->packet;
	struct fragment *first = first_fragment(c);
	bool adopted;

	if (!first)
		return false;
	spin_lock(&c->device->lock);
	adopted = first->id == p->fragment_id && p->words[WORD_OFFSET] * 8 >= first->headers;
	/* The addresses, IP and MAC, stay this frame's own. */
	if (adopted) {
		__builtin_memcpy(p->words, first->words, 4 * WORD_SOURCE);
		p->words[WORD_FLAGS] = first->words[WORD_FLAGS];
	}
	spin_unlock(&c->device->lock);
	return adopted;
}
