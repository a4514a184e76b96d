/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * Follows a device's DNS queries over UDP, and reads each answer on its way out. The names are
 * bound before the device has the answer, so its first packet is never early.
 */
#pragma once

#include "answers.h"

/* What a query and its answer have in common: name, identifier, the device's port, the server. */
INLINE __u64 exchange_digest(struct packet *p, __u32 port)
{
	__u64 digest = p->dns.hash;

	digest = (digest ^ (read16(header_at(p, p->dns.start)) << 16 | port)) * FNV_PRIME;
#pragma unroll
	for (int i = 0; i < 4; i++)
		digest = (digest ^ p->peer[i]) * FNV_PRIME;
	return digest;
}

APART(note_query)
{
	struct packet *p = c->packet;
	struct device *device = c->device;
	struct query *query;
	__u64 digest;

	if (resolver_class(c) > RESOLVER_OF_POLICY)
		return false;
	open_datagram(c);
	if (!read_question(c, 0))
		return false;
	digest = exchange_digest(p, p->words[WORD_TRANSPORT] >> 16);
	spin_lock(&device->lock);
	query = &device->queries[device->next_query++ % MAX_QUERIES];
	query->digest = digest;
	query->expires = p->tick + QUERY_TICKS;
	spin_unlock(&device->lock);
	return true;
}

static long take_query(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	struct query *query = &c->device->queries[index % MAX_QUERIES];

	if (query->digest != p->dns.target || query->expires <= p->tick)
		return 0;
	query->expires = 0;
	p->least = 1;
	return 1;
}

/* Whether the datagram answers a query of the device's, which then is no longer open. */
INLINE bool is_awaited(struct context *c)
{
	struct packet *p = c->packet;

	if (resolver_class(c) > RESOLVER_OF_POLICY)
		return false;
	open_datagram(c);
	if (!read_question(c, 0x80) || header_at(p, p->dns.start)[3] & 0x0f)
		return false;
	p->dns.target = exchange_digest(p, p->words[WORD_TRANSPORT] & 0xffff);
	p->least = 0;
	loop(MAX_QUERIES, take_query, c, 0);
	return p->least;
}

static long copy_block(__u32 index, struct context *c)
{
	const struct answers *answers = memory_page(c, PAGE_ANSWERS);
	__u64 at = index % 64 * 64;

	opaque(at);
	at &= 0xfc0;
	if (answers)
		*(union cell *)(c->packet->data + at) = *(const union cell *)(answers->message + at);
	return 0;
}

/* Adds a fragment to the answer so far, which then is the message that is read. False if it is not the next. */
OUTLINE bool reassemble(struct context *c)
{
	struct packet *p = c->packet;
	struct answers *answers = memory_page(c, PAGE_ANSWERS);
	__u32 start = p->transport;
	__u64 have, length;

	if (!answers)
		return false;
	if (!p->words[WORD_OFFSET]) {
		copy_address(answers->server, p->peer);
		answers->id = p->fragment_id;
		answers->length = 0;
		answers->next = p->fragment_headers;
		start += 8;
	} else if (!answers->length || answers->id != p->fragment_id || !same_address(answers->server, p->peer) ||
		   answers->next != 8 * p->words[WORD_OFFSET]) {
		return false;
	}
	load_all(c);
	have = answers->length;
	length = (p->payload_end < p->loaded ? p->payload_end : p->loaded) - start;
	if (length > MAX_ANSWER - have)
		length = MAX_ANSWER - have;
	/* Written as one less, since older verifiers do not learn from "not zero". */
	length -= 1;
	opaque(length);
	opaque(have);
	if (have >= MAX_ANSWER || length >= MAX_ANSWER || load_bytes(c->frame, start - FRAME_START, answers->message + have, length + 1))
		return false;
	answers->next += length + 1;
	p->dns.start = 0;
	p->dns.end = have + length + 1;
	answers->length = p->more_fragments ? p->dns.end : 0;
	loop(MAX_ANSWER / 64, copy_block, c, 0);
	return true;
}

/* An answer in fragments is read again as each comes. */
APART(learn_answer)
{
	struct packet *p = c->packet;

	if (!p->words[WORD_OFFSET] && !is_awaited(c))
		return false;
	if ((p->words[WORD_OFFSET] || p->more_fragments) && !reassemble(c) && p->words[WORD_OFFSET])
		return false;
	learn_message(c);
	return true;
}
