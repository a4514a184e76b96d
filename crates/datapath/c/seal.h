/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Sealed DNS: a query leaves only if it is for a name that the device may look up. */
#pragma once

#include "connections.h"
#include "names.h"

static long check_aliased_name(__u32 index, struct context *c)
{
	struct packet *p = c->packet;

	if (kind_of_name(c, name_at(&p->found_names, index)) & NAME_MAY_BE_ASKED)
		p->scan.is_refused = 0;
	return !p->scan.is_refused;
}

/* Leaves p->scan.is_refused set unless the message is a plain query that may be asked. It may carry an EDNS record. */
INLINE void check_query(struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *header = bytes_at(p, p->dns.start);
	__u32 name, end;

	p->scan.is_refused = 1;
	p->dns.text[0] = 0;
	end = read_question(c, 0);
	p->dns.is_query = end != 0;
	if (!end || read32(header + 6) || read16(header + 10) > 1 || p->dns.end - end > MAX_QUERY_TAIL)
		return;
	name = look_up_name(c);
	if (p->dns.is_site && (name & NAME_LOCAL || text_byte(p, 0) + 2 == p->dns.length)) {
		p->scan.is_refused = 0;
		return;
	}
	if (name & 0xffff && kind_of_name(c, name & 0xffff) & NAME_MAY_BE_ASKED) {
		p->scan.is_refused = 0;
		return;
	}
	recall_alias(c);
	loop(p->found_names.count, check_aliased_name, c, 0);
}

/* Takes the next message up to p->scan.stop. Over TCP, its length may have come alone at the end of the last segment. */
static long check_message(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;

	if (!p->dns.pending) {
		p->dns.pending = read16(bytes_at(p, p->scan.next));
		p->scan.next += 2;
		p->scan.is_refused = !p->dns.pending;
		if (p->scan.next >= p->scan.stop)
			return 1;
	}
	p->dns.start = p->scan.next;
	p->scan.next += p->dns.pending;
	p->dns.end = p->scan.next < p->scan.stop ? p->scan.next : p->scan.stop;
	p->dns.pending = 0;
	check_query(c);
	p->dns.digest = (p->dns.digest ^ p->dns.hash ^ (p->dns.end - p->dns.start)) * GOLDEN >> 32;
	return p->scan.is_refused || p->scan.next >= p->scan.stop;
}

INLINE __u32 segment_start(struct packet *p)
{
	return p->transport + (p->words[WORD_TRANSPORT + 3] >> 28) * 4;
}

/*
 * Segments that overlap could be spliced into another query. So one must start where the last ended, or be the last
 * once more.
 */
INLINE bool follows_in_stream(struct context *c)
{
	struct packet *p = c->packet;
	struct connection *connection = p->is_open ? connection_at(c, p->slot) : NULL;
	__u32 sequence = p->words[WORD_TRANSPORT + 1], end = sequence + p->scan.stop - segment_start(p);
	struct stream *stream;
	bool follows;

	if (!connection)
		return false;
	stream = &connection->stream;
	spin_lock(&c->device->lock);
	follows = has_key(connection, &p->key) && connection->state & STATE_IN_STEP && stream->next == p->connection.stream.next;
	if (follows && sequence == stream->next)
		*stream = (struct stream){ end, sequence, p->dns.digest, p->dns.pending, stream->pending };
	else
		follows = follows && sequence == stream->last && end == stream->next && p->dns.digest == stream->last_digest;
	spin_unlock(&c->device->lock);
	return follows;
}

/* For a packet to port 53. If it is refused, p->dns.is_query says whether p->dns.text has its name. */
APART(keeps_seal)
{
	struct packet *p = c->packet;
	const struct stream *stream = &p->connection.stream;
	bool is_tcp = carries(p, PROTOCOL_TCP);

	p->dns.text[0] = p->dns.is_query = p->dns.digest = 0;
	/* A swap may have come since the caller looked. */
	if (!(c->header->flags & HEADER_SEALED))
		return true;
	if (p->more_fragments || p->segments > 1)
		return false;
	if (is_tcp && segment_start(p) == p->payload_end)
		return true;
	p->dns.is_site = resolver_class(c) == RESOLVER_OF_SITE;
	open_datagram(c);
	if (p->payload_end > p->loaded)
		return false;
	if (is_tcp) {
		if (tcp_flags(p) & (TCP_SYN | TCP_URGENT))
			return false;
		p->scan.next = segment_start(p);
		p->scan.stop = p->payload_end;
		p->dns.pending = !p->is_open || !(p->connection.state & STATE_IN_STEP) ? 0 :
				 p->words[WORD_TRANSPORT + 1] == stream->next ? stream->pending : stream->last_pending;
	} else {
		p->scan.next = p->dns.start;
		p->scan.stop = p->dns.end;
		p->dns.pending = p->dns.end - p->dns.start;
	}
	loop(MAX_MESSAGES, check_message, c, 0);
	if (p->scan.is_refused)
		return false;
	return p->scan.next == p->scan.stop && (!carries(p, PROTOCOL_TCP) || follows_in_stream(c));
}
