// SPDX-License-Identifier: MIT OR Apache-2.0
/*
 * Learns from an answer that user space has read. It is run, never attached, and takes the same lock as
 * the datapath, so neither loses the other's bindings.
 */
#define DIRECTION TO_DEVICE

#include "answers.h"

SECTION("classifier") int limen_binder(hook_context *frame)
{
	struct packet *p = element(&limen_packet, 0);
	struct context context, *c = &context;
	struct answer answer;

	if (!p || load_bytes(frame, ANSWER_OFFSET, &answer, sizeof(answer)))
		return 0;
	p->mac = answer.mac;
	copy_address(p->peer, answer.server);
	if (!open_device(c, frame) || resolver_class(c) > RESOLVER_OF_POLICY)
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
