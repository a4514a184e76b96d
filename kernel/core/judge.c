// SPDX-License-Identifier: GPL-2.0
/* Takes one event through every layer of the stack. */

#include <linux/bpf.h>
#include <linux/percpu.h>
#include <linux/timekeeping.h>

#include "core.h"

#ifdef CONFIG_PREEMPT_RT
#error "Limen's hooks take spinlocks with interrupts off, which PREEMPT_RT does not allow"
#endif

/* Static ones would take nearly half of the 8 KiB that all modules share on each processor. */
static struct limen_record __percpu *records;

struct verdict {
	bool drops;
	enum limen_reason reason;
	u32 index;
};

int limen_judge_init(void)
{
	records = __alloc_percpu(sizeof(*records), SMP_CACHE_BYTES);
	return records ? 0 : -ENOMEM;
}

void limen_judge_exit(void)
{
	free_percpu(records);
}

static __always_inline void note_call(struct limen_event *event, bool is_call)
{
	event->is_call = is_call && limen_process_is_running();
	if (event->is_call)
		limen_process_prepare(event->kind);
}

static __always_inline void note_payload_bytes(struct limen_event *event)
{
	event->payload_bytes = event->stack->demands[event->kind].payload_bytes;
	if (READ_ONCE(limen_payload_watchers))
		event->payload_bytes = max_t(u32, event->payload_bytes, LIMEN_DROP_PAYLOAD_BYTES);
}

bool limen_event_begin(struct limen_event *event)
{
	const struct limen_stack *stack;
	struct limen_record *record;

	note_call(event, event->is_call);

	/* This keeps the record to this event, and holds off a grace period. */
	local_irq_save(event->interrupts);
	stack = rcu_dereference_sched(limen_stack);
	if (!stack || !(stack->kinds & BIT(event->kind))) {
		local_irq_restore(event->interrupts);
		return false;
	}
	event->stack = stack;
	event->reads = stack->demands[event->kind].reads;
	note_payload_bytes(event);
	event->record = record = this_cpu_ptr(records);

#define CLEAR(presence) record->presence = LIMEN_ABSENT;
	LIMEN_EACH_PRESENCE(CLEAR)
#undef CLEAR
	record->kind = event->kind;
	record->length = 0;
	record->payload.count = 0;
	record->has_screen = LIMEN_PRESENT;
	record->locked = READ_ONCE(limen_screen_locked);
	if (event->is_call)
		limen_process_describe(event);
	return true;
}
EXPORT_SYMBOL_GPL(limen_event_begin);

void limen_event_repeat(struct limen_event *event, bool is_call)
{
	struct limen_record *record = event->record;

	note_call(event, is_call);
	local_irq_save(event->interrupts);
	note_payload_bytes(event);
	record->has_process = LIMEN_ABSENT;
	record->has_exe = LIMEN_ABSENT;
	record->has_cgroup = LIMEN_ABSENT;
	if (event->is_call)
		limen_process_describe(event);
}
EXPORT_SYMBOL_GPL(limen_event_repeat);

static __always_inline struct verdict decide(const struct limen_layer *layer, struct limen_event *event)
{
	u32 result = limen_program_run(layer->program, event->record), rule = result / 2;
	const struct limen_layer_header *header = layer->header;

	if (rule >= header->rules) {
		bool drops = result != 2 * header->rules || header->drops_by_default & BIT(event->kind);

		return (struct verdict){ drops, LIMEN_BY_DEFAULT, header->rules };
	}
	if (result % 2)
		return (struct verdict){ true, LIMEN_BY_UNREADABLE, rule };
	return (struct verdict){ layer->rules[rule].drops, LIMEN_BY_RULE, rule };
}

static __always_inline void count(const struct limen_layer *layer, const struct limen_event *event,
		  struct verdict verdict)
{
	u32 first = verdict.reason == LIMEN_BY_FILTER ? layer->header->rules + 1 : 0;
	struct limen_count *count = &layer->memory->counts[first + verdict.index];

	atomic64_inc(&count->judged);
	atomic64_add(event->record->length, &count->bytes);
	if (verdict.drops) {
		atomic64_inc(&count->dropped);
		limen_watch_tell(event, layer, verdict.reason, verdict.index);
	}
}

static noinline struct verdict decide_with_state(const struct limen_layer *layer, struct limen_event *event,
						 struct limen_state *state, u64 now)
{
	struct verdict verdict;

	limen_state_describe(state, event, now);
	verdict = decide(layer, event);
	if (verdict.reason != LIMEN_BY_RULE)
		return verdict;
	if (!limen_state_spend(state, layer, &layer->rules[verdict.index], event->record->length, now))
		return (struct verdict){ true, LIMEN_BY_LIMIT, verdict.index };
	limen_state_update(state, layer, &layer->rules[verdict.index]);
	return verdict;
}

static void clear_variables(struct limen_record *record)
{
	memset(record->flags, 0, sizeof(record->flags));
	memset(record->counters, 0, sizeof(record->counters));
}

static __always_inline bool policy_drops(const struct limen_layer *layer, struct limen_event *event, u64 now)
{
	struct verdict verdict = { true, LIMEN_BY_NO_MEMORY, layer->header->rules };
	struct limen_state *state;

	if (!(layer->header->kinds & BIT(event->kind)))
		return false;
	if (layer->needs_state) {
		spin_lock(&layer->memory->lock);
		state = limen_state_get(layer, event->subject, now);
		if (state)
			verdict = decide_with_state(layer, event, state, now);
		spin_unlock(&layer->memory->lock);
	} else {
		if (layer->reads_variables)
			clear_variables(event->record);
		verdict = decide(layer, event);
	}
	count(layer, event, verdict);
	return verdict.drops;
}

static bool filters_drop(const struct limen_layer *layer, struct limen_event *event, u64 now)
{
	struct verdict verdict = { false, LIMEN_BY_FILTER };
	struct limen_state *state;

	for (; verdict.index < layer->header->filters && !verdict.drops; verdict.index++) {
		if (!(layer->filters[verdict.index].kinds & BIT(event->kind)))
			continue;
		spin_lock(&layer->memory->lock);
		state = limen_state_get(layer, event->subject, now);
		if (state)
			limen_state_describe(state, event, now);
		spin_unlock(&layer->memory->lock);
		verdict.drops = !state ||
				limen_program_run(layer->filter_programs[verdict.index], event->record) != XDP_PASS;
		count(layer, event, verdict);
	}
	return verdict.drops;
}

static void remember_keys(const struct limen_layer *layer, struct limen_event *event,
			  bool is_delivered, u64 now)
{
	struct limen_state *state;

	spin_lock(&layer->memory->lock);
	state = limen_state_get(layer, event->subject, now);
	if (state) {
		limen_state_describe(state, event, now);
		if (event->record->pressed.count)
			state->last_press = now;
		if (is_delivered)
			limen_state_deliver(state, event);
	}
	spin_unlock(&layer->memory->lock);
}

/* Filters come last, since the verifier would let one write to the record. */
static noinline bool drops_in_stages(struct limen_event *event)
{
	const struct limen_stack *stack = event->stack;
	const struct limen_layer *layers = stack->layers;
	u64 now = stack->needs_state ? ktime_get_boottime_ns() : 0;
	bool skips[LIMEN_MAX_LAYERS], objects[LIMEN_MAX_LAYERS], drops = false;
	unsigned int i;

	for (i = 0; i < stack->layer_count; i++) {
		skips[i] = limen_layer_skips(&layers[i], event, now);
		objects[i] = !skips[i] && policy_drops(&layers[i], event, now);
	}
	for (i = 0; i < stack->layer_count; i++) {
		objects[i] = objects[i] || (!skips[i] && !event->is_key && filters_drop(&layers[i], event, now));
		drops |= objects[i] && !layers[i].header->monitor;
	}
	for (i = 0; i < stack->layer_count && event->record->has_report == LIMEN_PRESENT; i++) {
		if (skips[i] || !layers[i].needs_state || !(layers[i].kinds & BIT(event->kind)))
			continue;
		remember_keys(&layers[i], event, !drops && !objects[i] && !event->is_key, now);
		limen_layer_note_report(&layers[i], event, drops, now);
	}
	return drops;
}

/* Every layer judges every event, so that each counts as it would alone. */
bool limen_event_drops(struct limen_event *event)
{
	const struct limen_stack *stack = event->stack;
	const struct limen_layer *layer = stack->layers, *end = layer + stack->layer_count;
	bool drops = false;

	if (event->record->has_report == LIMEN_PRESENT || stack->filtered_kinds & BIT(event->kind) ||
	    rcu_access_pointer(limen_exemptions)) {
		drops = drops_in_stages(event);
	} else {
		u64 now = stack->needs_state ? ktime_get_boottime_ns() : 0;

		for (; layer < end; layer++) {
			if (policy_drops(layer, event, now) && !layer->header->monitor)
				drops = true;
		}
	}
	limen_event_end(event);
	return drops;
}
EXPORT_SYMBOL_GPL(limen_event_drops);

static bool bars_writing(const struct limen_layer *layer, struct limen_event *event)
{
	const struct limen_layer_header *header = layer->header;
	struct verdict verdict;

	if (header->monitor || !(header->kinds & BIT(event->kind)) || limen_layer_exempts(layer, event))
		return false;
	verdict = decide(layer, event);
	if (verdict.reason == LIMEN_BY_DEFAULT)
		return verdict.drops && header->drops_by_default & LIMEN_DROPS_ALIKE;
	return layer->rules[verdict.index].drops & LIMEN_DROPS_ALIKE;
}

bool limen_event_bars_writing(struct limen_event *event)
{
	const struct limen_layer *layer;
	bool bars = false;

	clear_variables(event->record);
	limen_each_layer(layer, event->stack)
		bars = bars || bars_writing(layer, event);
	limen_event_end(event);
	return bars;
}
EXPORT_SYMBOL_GPL(limen_event_bars_writing);
