// SPDX-License-Identifier: MIT OR Apache-2.0
/*
 * Binds a name that user space has learned. It is run, never attached, and takes the same lock as
 * the datapath, so neither loses the other's bindings.
 */
#define DIRECTION TO_DEVICE

#include "bindings.h"
#include "walk.h"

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
	copy_address(p->words + WORD_ADDRESS, answer.server);
	if (!c->header || classify(c, c->header->resolvers) != 0)
		return 0;

	p->tick = coarse_clock() >> TICK_SHIFT;
	copy_address(p->dns.address, answer.address);
	p->dns.name = answer.name;
	p->dns.expires = p->tick + answer.ticks;
	loop(4, try_to_bind, c, 0);
	return 1;
}

SECTION("license") char licence[] = "Dual MIT/GPL";
