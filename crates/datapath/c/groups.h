/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* A question to a multicast group, or a broadcast, may be answered by unicast for a few seconds. */
#pragma once

#include "connections.h"

INLINE bool is_question(const struct packet *p)
{
	return is_for_group(p) && !p->words[WORD_OFFSET] && (carries(p, PROTOCOL_UDP) || is_echo(p, true));
}

/* The device's own question is kept among its connections, with no peer. */
INLINE void key_for_any_peer(struct packet *p)
{
	p->key.peer[0] = p->key.peer[1] = p->key.peer[2] = p->key.peer[3] = -1;
	p->key.ports &= 0xffff0000;
}

OUTLINE void note_own_question(struct context *c)
{
	struct packet *p = c->packet;

	key_for_any_peer(p);
	find_connection(c);
	p->connection.verdicts[0] = p->connection.verdicts[1] = 0;
	insert_connection(c, STATE_GROUP, c->header->generation);
}

/* Whether a host on the link is answering the device's question. It leaves p->key and p->connection as they were. */
OUTLINE bool answers_own_question(struct context *c)
{
	struct packet *p = c->packet;
	__u32 ports = p->key.ports, slot = p->slot, first, class;
	const struct connection *question = NULL;
	struct connections *page;

	key_for_any_peer(p);
	first = first_slot(&p->key);
	page = memory_page(c, first >> 8);
	if (page)
		question = probe(p, page, first);
	copy_address(p->key.peer, p->peer);
	p->key.ports = ports;
	p->slot = slot;
	if (!question || !(question->state & STATE_GROUP) || question->expires <= p->tick ||
	    question->generation != c->header->generation)
		return false;
	copy_address(p->words + WORD_ADDRESS, p->peer);
	class = classify(c, c->header->addresses);
	return class != ADDRESS_FOREIGN && class != ADDRESS_ROUTED;
}

/* Other hosts' questions are kept by their MAC addresses, so that one host's flood pushes out little but its own. */
INLINE struct askers *askers_of(__u64 mac)
{
	return element(&limen_askers, (mac * GOLDEN >> 32) % MAX_ASKERS);
}

INLINE __u32 asking_port(const struct packet *p, const bool is_answer)
{
	__u32 ports = p->words[WORD_TRANSPORT];

	return (p->words[WORD_KIND] & 0xff) << 16 |
	       (is_icmp(p) ? p->words[WORD_TRANSPORT + 1] >> 16 : is_answer ? ports & 0xffff : ports >> 16);
}

INLINE bool is_asker(const struct asked *asked, const __u32 *address, __u32 mac, __u32 port)
{
	return asked->port == port && asked->mac == mac && same_address(asked->address, address);
}

/* Chooses the question's own place, or else the one that expires first. */
static long probe_for_asker(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	const struct askers *askers = askers_of(source_mac(p));
	const struct asked *asked = askers ? &askers->asked[index % MAX_ASKED] : NULL;
	bool found;

	if (!asked)
		return 1;
	found = is_asker(asked, p->words + WORD_SOURCE, source_mac(p), asking_port(p, false));
	if (found || !index || asked->expires < p->least) {
		p->index = index;
		p->least = asked->expires;
	}
	return found;
}

/* For a frame on its way out to the devices, whoever sent it. */
OUTLINE void note_others_question(struct context *c)
{
	struct packet *p = c->packet;
	struct askers *askers = askers_of(source_mac(p));
	struct asked *asked;

	if (!askers)
		return;
	loop(MAX_ASKED, probe_for_asker, c, 0);
	asked = &askers->asked[p->index % MAX_ASKED];
	if (!is_asker(asked, p->words + WORD_SOURCE, source_mac(p), asking_port(p, false))) {
		asked->expires = 0;
		barrier();
		copy_address(asked->address, p->words + WORD_SOURCE);
		asked->mac = source_mac(p);
		asked->port = asking_port(p, false);
		barrier();
	}
	asked->expires = p->tick + GROUP_TICKS;
}

INLINE bool answers_others_question(struct context *c)
{
	const struct packet *p = c->packet;
	const struct askers *askers = askers_of(destination_mac(p));
	__u32 port = asking_port(p, true);

	if (!askers)
		return false;
#pragma nounroll
	for (int i = 0; i < MAX_ASKED; i++) {
		if (askers->asked[i].expires > p->tick && is_asker(&askers->asked[i], p->peer, destination_mac(p), port))
			return true;
	}
	return false;
}
