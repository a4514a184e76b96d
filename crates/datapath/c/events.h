/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * Drop events. They go round a fixed array that any number of readers poll, so nobody is woken,
 * and each device has a budget, so a flood costs one addition a packet.
 */
#pragma once

#include "packet.h"

OUTLINE void write_event(struct context *c, struct budget *budget, __u32 generation)
{
	struct packet *p = c->packet;
	struct state *state = element(&limen_state, 0);
	struct refusal *refusal;
	struct event *event;
	__u64 number;

	if (!state)
		return;
	number = __sync_fetch_and_add(&state->events, 1) + 1;
	refusal = p->outcome.reason == REASON_QUERY ? element(&limen_refusals, number % MAX_REFUSALS) : NULL;
	if (refusal) {
		__sync_lock_test_and_set(&refusal->number, number);
		__builtin_memcpy(refusal->text, p->dns.text, sizeof(refusal->text));
	}
	event = element(&limen_events, number % MAX_EVENTS);
	if (!event)
		return;
	/* Readers copy from the front, so the number at the back changes first. */
	__sync_lock_test_and_set(&event->number_again, number);
	event->time = p->now;
	event->mac = p->mac;
	event->unreported = __sync_lock_test_and_set(&budget->unreported, 0);
	event->outcome = p->outcome;
	event->generation = generation;
	event->direction = DIRECTION;
	event->ifindex = interface_of(c->frame);
	event->kind = p->words[WORD_KIND];
	event->transport = p->outcome.reason == REASON_FRAGMENT ? 0 : p->words[WORD_TRANSPORT];
	event->length = p->end - FRAME_START;
	copy_address(event->peer, p->peer);
	__sync_lock_test_and_set(&event->number, number);
}

INLINE void report(struct context *c, struct budget *budget, __u32 generation, const __u32 per_tick)
{
	if (budget->tick != c->packet->tick) {
		budget->tick = c->packet->tick;
		budget->reported = 0;
	}
	if (budget->reported >= per_tick) {
		__sync_fetch_and_add(&budget->unreported, 1);
		return;
	}
	budget->reported++;
	write_event(c, budget, generation);
}
