/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* What a packet is to its connection, before it is judged, and what it does to it, once it is allowed. */
#pragma once

#include "groups.h"
#include "parse.h"
#include "rules.h"

/* Whether the packet goes the other way than the first of p->connection did. Only some protocols have replies. */
INLINE bool is_answering(const struct packet *p)
{
	return (p->connection.state & STATE_OPENER) != p->direction &&
	       (p->key.protocol == PROTOCOL_TCP || p->key.protocol == PROTOCOL_UDP || is_icmp(p));
}

/* Whether these tables would let p->connection be opened. The packet, turned round if need be, stands for its first. */
APART(may_be_opened)
{
	struct packet *p = c->packet;
	__u32 direction = p->direction;
	bool allowed;

	COPY(p->own_words, p->words, sizeof(p->words));
	if ((p->connection.state & STATE_OPENER) != direction) {
		copy_address(p->words + WORD_SOURCE, p->own_words + WORD_DESTINATION);
		copy_address(p->words + WORD_DESTINATION, p->own_words + WORD_SOURCE);
		swap_macs(p);
		p->words[WORD_TRANSPORT] = p->words[WORD_TRANSPORT] << 16 | p->words[WORD_TRANSPORT] >> 16;
		p->direction = direction ^ 1;
	}
	if (is_icmp(p))
		p->words[WORD_TRANSPORT] = (p->words[WORD_KIND] == KIND_ICMP ? 8u : 128u) << 24;
	p->words[WORD_TRANSPORT + 3] = OPENING_FLAGS;
	allowed = would_allow(c);
	COPY(p->words, p->own_words, sizeof(p->words));
	p->direction = direction;
	return allowed;
}

INLINE bool is_open(struct context *c)
{
	const struct connection *connection = &c->packet->connection;

	return connection->expires && (connection->generation == c->header->generation || may_be_opened(c));
}

INLINE bool is_icmp_error(const struct packet *p)
{
	__u32 type = p->words[WORD_TRANSPORT] >> 24;

	if (p->words[WORD_OFFSET] || p->more_fragments)
		return false;
	return p->words[WORD_KIND] == KIND_ICMP ? type == 3 || type == 11 || type == 12 :
	       p->words[WORD_KIND] == KIND_ICMPV6 && type - 1 < 4;
}

/* Sets FLAG_REPLY if the error is about an open connection, and FLAG_QUOTE_ALLOWED if the device could have sent what was too big. */
APART(judge_quote)
{
	struct packet *p = c->packet;
	bool is_too_big = begins(p, KIND_ICMP, 0xffff0000, 3 << 24 | 4 << 16) || begins(p, KIND_ICMPV6, 0xff000000, 2 << 24);
	__u32 bytes = p->bytes;

	load_all(c);
	if (p->payload_end < p->loaded)
		p->loaded = p->payload_end;
	COPY(p->outer_words, p->words, sizeof(p->words));
	if (!parse_ip(c, p->words[WORD_KIND] >> 8, p->transport + 8, QUOTED) && !p->words[WORD_OFFSET] &&
	    same_address(p->words + WORD_SOURCE, p->outer_words + WORD_DESTINATION)) {
		swap_macs(p);
		face(p, !DIRECTION);
		p->connection.expires = p->connection.names.count = 0;
		if (make_key(p))
			find_connection(c);
		find_names(c);
		if (is_open(c)) {
			p->outer_words[WORD_FLAGS] |= FLAG_REPLY;
			if (is_answering(p))
				p->words[WORD_FLAGS] |= FLAG_REPLY;
		}
		if (DIRECTION == TO_DEVICE && is_too_big && would_allow(c))
			p->outer_words[WORD_FLAGS] |= FLAG_QUOTE_ALLOWED;
	}
	COPY(p->words, p->outer_words, sizeof(p->words));
	p->bytes = bytes;
	p->more_fragments = 0;
	face(p, DIRECTION);
	return 0;
}

/* Works out FLAG_REPLY, the peer's names, and whether the packet opens a connection. */
INLINE void place_in_connection(struct context *c)
{
	struct packet *p = c->packet;
	const struct connection *connection = &p->connection;

	p->is_open = p->is_new = p->connection.expires = p->connection.names.count = 0;
	p->has_key = make_key(p);
	if (p->has_key && !p->is_unknown)
		find_connection(c);
	find_names(c);
	/* A later fragment has its first one's flags. */
	if (!is_ip(p) || p->words[WORD_OFFSET])
		return;

	p->is_open = !(connection->state & STATE_ENDING && is_bare_syn(p)) && is_open(c);
	barrier();
	if (is_bare_syn(p)) {
		/* One that is sent again is no second connection. */
		p->is_new = !p->is_open || is_answering(p) || connection->state & STATE_CONFIRMED;
		return;
	}
	if (p->is_open && is_answering(p)) {
		p->words[WORD_FLAGS] |= FLAG_REPLY;
	} else if (!p->is_open && (p->key.protocol == PROTOCOL_UDP || is_echo(p, false)) && !is_for_group(p)) {
		if (DIRECTION == TO_DEVICE ? answers_own_question(c) : answers_others_question(c))
			p->words[WORD_FLAGS] |= FLAG_REPLY;
	}
	p->is_new = !p->is_open && !(p->words[WORD_FLAGS] & FLAG_REPLY);
}

/* Whether a packet is like most of its connection's, and asks nothing of the datapath but a verdict. */
INLINE bool is_plain(const struct packet *p)
{
	__u32 flags = p->words[WORD_FLAGS] & ~FLAG_REPLY;
	__u32 protocol = p->words[WORD_KIND] & 0xff, ports = p->words[WORD_TRANSPORT];
	__u32 peer_port = DIRECTION == FROM_DEVICE ? ports & 0xffff : ports >> 16;

	if (protocol == PROTOCOL_TCP ? (tcp_flags(p) & TCP_STATE_FLAGS) != TCP_ACK : protocol != PROTOCOL_UDP)
		return false;
	return !(flags | p->words[WORD_OFFSET] | p->more_fragments | is_for_group(p)) && peer_port != DNS_PORT &&
	       peer_port != DHCP_SERVER_PORT && peer_port != DHCP_CLIENT_PORT;
}

INLINE __u32 advance(const struct packet *p, __u32 state)
{
	__u32 flags = p->key.protocol == PROTOCOL_TCP ? tcp_flags(p) : 0;

	if (flags & TCP_RESET)
		return state | STATE_RESET;
	if (flags & TCP_FIN)
		state |= DIRECTION == FROM_DEVICE ? STATE_FIN_FROM : STATE_FIN_TO;
	if ((state & STATE_OPENER) != DIRECTION)
		return state | STATE_ANSWERED;
	return state & STATE_ANSWERED && flags & TCP_ACK ? state | STATE_CONFIRMED : state;
}

/* p->verdict is what to remember, or 0. */
INLINE void update_connection(struct context *c)
{
	struct packet *p = c->packet;
	struct connection *connection = connection_at(c, p->slot);
	bool has_stream = (p->key.ports & 0xffff) == DNS_PORT;
	__u32 before, state;

	if (!connection)
		return;
	spin_lock(&c->device->lock);
	if (!has_key(connection, &p->key))
		goto out;
	begin_writing(connection);
	before = connection->state;
	state = advance(p, before);
	if (!has_stream) {
		if (state != before || connection->stamp != p->stamp || connection->generation != c->header->generation)
			connection->verdicts[0] = connection->verdicts[1] = 0;
		if (p->verdict && !is_over(state))
			connection->verdicts[DIRECTION] = p->verdict;
	} else if (DIRECTION == TO_DEVICE && p->key.protocol == PROTOCOL_TCP && !(state & (STATE_IN_STEP | STATE_OPENER)) &&
		   (tcp_flags(p) & TCP_STATE_FLAGS) == (TCP_SYN | TCP_ACK)) {
		/* The server, and not the device, says where the first query starts. */
		connection->stream = (struct stream){ .next = p->words[WORD_TRANSPORT + 2], .last = p->words[WORD_TRANSPORT + 2] };
		state |= STATE_IN_STEP;
	}
	connection->state = state;
	/* Nothing keeps a connection that is over alive. */
	if (!is_over(before))
		connection->expires = p->tick + lifetime(connection);
	connection->generation = c->header->generation;
	connection->stamp = p->stamp;
	copy_names(&connection->names, &p->connection.names);
	end_writing(connection);
out:
	spin_unlock(&c->device->lock);
}

/*
 * A packet from the middle of a connection takes it up, and so does the answer to a group's question. Whether their
 * side may open one is asked when the next packet comes.
 */
INLINE void open_connection(struct context *c)
{
	struct packet *p = c->packet;
	__u32 state = DIRECTION, generation = p->words[WORD_FLAGS] & FLAG_REPLY ? 0 : c->header->generation;

	if (is_echo(p, false))
		return;
	if (p->key.protocol == PROTOCOL_TCP && (tcp_flags(p) & TCP_STATE_FLAGS) != TCP_SYN) {
		if ((tcp_flags(p) & TCP_STATE_FLAGS) != TCP_ACK)
			return;
		state |= STATE_CONFIRMED;
		generation = 0;
	}
	p->connection.verdicts[DIRECTION] = p->verdict;
	p->connection.verdicts[!DIRECTION] = 0;
	insert_connection(c, state, generation);
}

OUTLINE void track(struct context *c)
{
	struct packet *p = c->packet;

	if (!p->has_key || p->words[WORD_OFFSET])
		return;
	/* The answer to a group's question is a reply for only a few seconds. */
	if (p->varies || !is_plain(p) || (p->words[WORD_FLAGS] & FLAG_REPLY && !p->is_open))
		p->verdict = 0;
	barrier();
	if (!p->is_open)
		open_connection(c);
	else if (!is_bare_syn(p) || !is_answering(p))
		update_connection(c);
	if (DIRECTION == FROM_DEVICE && unlikely(is_question(p)))
		note_own_question(c);
}
