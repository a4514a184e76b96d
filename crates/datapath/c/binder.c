// SPDX-License-Identifier: MIT OR Apache-2.0
/*
 * Learns from an answer that user space has read. It is run, never attached, and takes the same lock as
 * the datapath, so neither loses the other's bindings.
 */
#define DIRECTION TO_DEVICE

#include "answers.h"

SECTION("classifier") int limen_binder(hook_context *frame)
{
	struct context context = { .frame = frame, .packet = element(&limen_packet, 0) }, *c = &context;
	struct packet *p = c->packet;
	struct answer answer;

	if (!p || load_bytes(frame, ANSWER_OFFSET, &answer, sizeof(answer)))
		return 0;
	c->device = map_lookup(&limen_devices, &answer.mac);
	if (!c->device)
		return 0;
	c->tables = element(&limen_stores, c->device->store);
	if (!c->tables)
		return 0;
	c->header = element(c->tables, 0);
	c->place = c->device->store / 3;
	copy_address(p->peer, answer.server);
	if (!c->header || resolver_class(c) > RESOLVER_OF_POLICY)
		return 0;

	p->tick = coarse_clock() >> TICK_SHIFT;
	p->end = FRAME_START + frame_length(frame);
	load_all(c);
	p->dns.start = FRAME_START + ANSWER_OFFSET + sizeof(answer);
	p->dns.end = p->loaded;
	learn_message(c);
	return 1;
}

SECTION("license") char licence[] = "Dual MIT/GPL";
