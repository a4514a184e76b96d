// SPDX-License-Identifier: GPL-2.0
/*
 * Decisions that are made ahead, for all the events that have the same fixed
 * members. Each layer's shortcut says whether those members settle its verdict.
 */

#include "core.h"

/* Odd while something that decisions rest on is being changed. */
unsigned long limen_epoch = 2;
EXPORT_SYMBOL_GPL(limen_epoch);

/* These two go round a change of the stack, the exemptions or the screen's lock. The caller holds the mutex. */
void limen_decisions_suspend(void)
{
	WRITE_ONCE(limen_epoch, limen_epoch + 1);
	smp_wmb();
}

void limen_decisions_resume(void)
{
	smp_store_release(&limen_epoch, limen_epoch + 1);
}

size_t limen_decision_count_bytes(const struct limen_event *event)
{
	return event->stack->layer_count * sizeof(struct limen_count *);
}
EXPORT_SYMBOL_GPL(limen_decision_count_bytes);

/* The count of the rule or the default that takes all these events, if it does nothing but allow. */
static struct limen_count *plain_allow(const struct limen_layer *layer, struct limen_event *event)
{
	const struct limen_layer_header *header = layer->header;
	const struct limen_rule *rule;
	u32 answer, index;

	if (!layer->shortcut)
		return NULL;
	/* The lowest bit is the shortcut's doubt, and the next is an unreadable field. */
	answer = limen_program_run(layer->shortcut, event->record);
	index = answer / 4;
	if (answer % 4 || index > header->rules)
		return NULL;
	if (index == header->rules)
		return header->drops_by_default & BIT(event->kind) ? NULL : &layer->memory->counts[index];
	rule = &layer->rules[index];
	return rule->drops || rule->limits || rule->updates ? NULL : &layer->memory->counts[index];
}

void limen_event_decide(struct limen_event *event, struct limen_decision *decision)
{
	const struct limen_layer *layer;

	decision->is_filtered = event->stack->filtered_kinds & BIT(event->kind);
	limen_each_layer(layer, event->stack) {
		struct limen_count *count;

		if (!(layer->kinds & BIT(event->kind)) || limen_layer_exempts(layer, event))
			continue;
		count = layer->filtered_kinds & BIT(event->kind) ? NULL : plain_allow(layer, event);
		if (!count)
			return;
		decision->counts[decision->layers++] = count;
	}
	decision->passes = true;
}
EXPORT_SYMBOL_GPL(limen_event_decide);
