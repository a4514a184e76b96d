// SPDX-License-Identifier: GPL-2.0
/*
 * Limits, flags, counters and held keys, for each layer and subject. judge.rs
 * and replay/keyboard.rs do the same for captures.
 */

#include <linux/slab.h>

#include "core.h"

struct limen_memory *limen_memory_create(size_t counts)
{
	struct limen_memory *memory = kvzalloc(struct_size(memory, counts, counts), GFP_KERNEL);

	if (memory) {
		kref_init(&memory->users);
		spin_lock_init(&memory->lock);
	}
	return memory;
}

static void destroy(struct kref *users)
{
	struct limen_memory *memory = container_of(users, struct limen_memory, users);
	struct limen_state *state;
	struct hlist_node *next;
	int bucket;

	hash_for_each_safe(memory->states, bucket, next, state, node)
		kfree_sensitive(state);
	kvfree(memory);
}

void limen_memory_put(struct limen_memory *memory)
{
	kref_put(&memory->users, destroy);
}

static struct limen_state *find(struct limen_memory *memory, const void *subject)
{
	struct limen_state *state;

	hash_for_each_possible(memory->states, state, node, (unsigned long)subject) {
		if (state->subject == subject)
			return state;
	}
	return NULL;
}

/* This and all that take a state need the memory's lock. */
struct limen_state *limen_state_get(const struct limen_layer *layer, const void *subject, u64 now)
{
	struct limen_state *state = find(layer->memory, subject);

	if (state)
		return state;
	state = kzalloc(struct_size(state, windows, layer->header->limits), GFP_ATOMIC | __GFP_NOWARN);
	if (state) {
		state->subject = subject;
		state->since = now;
		hash_add(layer->memory->states, &state->node, (unsigned long)subject);
	}
	return state;
}

void limen_forget(const void *subject)
{
	const struct limen_stack *stack;
	unsigned long interrupts;
	unsigned int i;

	rcu_read_lock();
	stack = rcu_dereference(limen_stack);
	for (i = 0; stack && i < stack->layer_count; i++) {
		struct limen_memory *memory = stack->layers[i].memory;
		struct limen_state *state;

		spin_lock_irqsave(&memory->lock, interrupts);
		state = find(memory, subject);
		if (state)
			hash_del(&state->node);
		spin_unlock_irqrestore(&memory->lock, interrupts);
		kfree_sensitive(state);
	}
	rcu_read_unlock();
}
EXPORT_SYMBOL_GPL(limen_forget);

static u32 milliseconds(u64 from, u64 to)
{
	return to > from ? min_t(u64, div_u64(to - from, NSEC_PER_MSEC), U32_MAX) : 0;
}

/* The place of a report's keys, or else a free place, or else NULL. */
static struct limen_held *held_in(struct limen_state *state, u16 report)
{
	struct limen_held *held, *spare = NULL;

	for (held = state->held; held < state->held + LIMEN_HELD_REPORTS; held++) {
		if (!held->any)
			spare = held;
		else if (held->report == report)
			return held;
	}
	return spare;
}

static void describe_keys(struct limen_state *state, struct limen_event *event, u64 now)
{
	const struct limen_held *held = held_in(state, event->report);
	struct limen_record *record = event->record;
	size_t i;

	/* The input layer knows which key is new. */
	if (!event->is_key)
		record->pressed.count = 0;
	for (i = 0; i < sizeof(record->keys.bits) && !event->is_key; i++) {
		record->pressed.bits[i] = record->keys.bits[i] & ~(held ? held->keys[i] : 0);
		record->pressed.count += hweight8(record->pressed.bits[i]);
	}
	record->key_gap = state->last_press ? milliseconds(state->last_press, now) : U32_MAX;
}

void limen_state_describe(struct limen_state *state, struct limen_event *event, u64 now)
{
	struct limen_record *record = event->record;

	memcpy(record->flags, state->flags, sizeof(record->flags));
	memcpy(record->counters, state->counters, sizeof(record->counters));
	/* Only the USB core notes when a device came. */
	if (record->has_address != LIMEN_PRESENT) {
		record->has_age = LIMEN_PRESENT;
		record->age = milliseconds(state->since, now);
	}
	if (record->has_report == LIMEN_PRESENT)
		describe_keys(state, event, now);
}

/* Only a report that passes counts, or a key that was dropped would get in as one that is held. */
void limen_state_deliver(struct limen_state *state, const struct limen_event *event)
{
	struct limen_held *held = held_in(state, event->report);

	if (!held)
		return;
	held->report = event->report;
	held->any = event->record->keys.count;
	memcpy(held->keys, event->record->keys.bits, sizeof(held->keys));
}

/* An event that is over any limit uses up none. */
bool limen_state_spend(struct limen_state *state, const struct limen_layer *layer,
		       const struct limen_rule *rule, u32 bytes, u64 now)
{
	const struct limen_limit *limits = layer->limits + rule->first_limit;
	struct limen_window *windows = state->windows + rule->first_limit;
	bool fits = true;
	u32 i;

	for (i = 0; i < rule->limits; i++) {
		if (now >= windows[i].until)
			windows[i] = (struct limen_window){ now + (u64)limits[i].seconds * NSEC_PER_SEC };
		fits &= windows[i].used + (limits[i].counts_bytes ? bytes : 1) <= limits[i].amount;
	}
	for (i = 0; fits && i < rule->limits; i++)
		windows[i].used += limits[i].counts_bytes ? bytes : 1;
	return fits;
}

void limen_state_update(struct limen_state *state, const struct limen_layer *layer,
			const struct limen_rule *rule)
{
	u32 i;

	for (i = 0; i < rule->updates; i++) {
		const struct limen_update *update = &layer->updates[rule->first_update + i];
		u32 *counter = &state->counters[update->index];

		if (update->change == LIMEN_SET_FLAG)
			state->flags[update->index] = update->value;
		else if (update->change == LIMEN_SET_COUNTER)
			*counter = update->value;
		else
			*counter = min_t(u64, (u64)*counter + update->value, U32_MAX);
	}
}
