// SPDX-License-Identifier: GPL-2.0
/* Makes a stack of policies from user space's bytes, checking every index in them. */

#include <linux/bpf.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "core.h"

#define WIDEST_LOAD 8

static_assert(sizeof(struct limen_record) <= 8 * sizeof_field(struct limen_layer_header, reads));

static bool is_name(const char *name)
{
	return strnlen(name, LIMEN_NAME_BYTES) < LIMEN_NAME_BYTES;
}

/* Finds the parts of the layer at the start of these bytes. */
static bool locate(struct limen_layer *layer, const void *bytes, size_t left)
{
	const struct limen_layer_header *header = bytes;
	u64 size;

	if (left < sizeof(*header) || header->note_bytes > left)
		return false;
	size = sizeof(*header) + (u64)header->rules * sizeof(*layer->rules) +
	       (u64)header->limits * sizeof(*layer->limits) +
	       (u64)header->updates * sizeof(*layer->updates) +
	       (u64)header->filters * sizeof(*layer->filters) + ALIGN(header->note_bytes, 8);
	if (size > left)
		return false;

	layer->header = header;
	layer->size = size;
	layer->rules = (const void *)(header + 1);
	layer->limits = (const void *)(layer->rules + header->rules);
	layer->updates = (const void *)(layer->limits + header->limits);
	layer->filters = (const void *)(layer->updates + header->updates);
	return true;
}

static bool is_sound(const struct limen_layer *layer)
{
	const struct limen_layer_header *header = layer->header;
	u32 i;

	if (!is_name(header->name) || header->kinds >> LIMEN_KINDS ||
	    header->limits > LIMEN_MAX_LIMITS || header->filters > LIMEN_MAX_FILTERS)
		return false;
	for (i = 0; i < header->rules; i++) {
		const struct limen_rule *rule = &layer->rules[i];

		if ((u64)rule->first_limit + rule->limits > header->limits ||
		    (u64)rule->first_update + rule->updates > header->updates)
			return false;
	}
	for (i = 0; i < header->updates; i++) {
		if (layer->updates[i].change > LIMEN_ADD_TO_COUNTER ||
		    layer->updates[i].index >= LIMEN_VARIABLES)
			return false;
	}
	for (i = 0; i < header->filters; i++) {
		if (!is_name(layer->filters[i].name) || layer->filters[i].kinds >> LIMEN_KINDS)
			return false;
	}
	return true;
}

static int take_programs(struct limen_layer *layer, char *fault)
{
	struct bpf_prog *program;
	u32 i;

	if (layer->header->kinds) {
		program = limen_program_get(layer->header->program, layer->header->name, fault);
		if (IS_ERR(program))
			return PTR_ERR(program);
		layer->program = program;
	}
	if (layer->header->shortcut) {
		program = limen_program_get(layer->header->shortcut - 1, layer->header->name, fault);
		if (IS_ERR(program))
			return PTR_ERR(program);
		layer->shortcut = program;
	}
	for (i = 0; i < layer->header->filters; i++) {
		struct limen_filter *filter = (struct limen_filter *)&layer->filters[i];

		program = limen_program_get(filter->program, filter->name, fault);
		if (IS_ERR(program))
			return PTR_ERR(program);
		layer->filter_programs[i] = program;
		filter->program = program->aux->id;
	}
	return 0;
}

static int add_layer(struct limen_stack *stack, const void *bytes, size_t left, char *fault)
{
	struct limen_layer *layer = stack->layers + stack->layer_count;
	const struct limen_layer_header *header = bytes;
	const struct limen_layer *other;
	u32 i;

	if (stack->layer_count == LIMEN_MAX_LAYERS || !locate(layer, bytes, left) || !is_sound(layer))
		return limen_fault(fault, -EINVAL, "layer %u is malformed", stack->layer_count);
	limen_each_layer(other, stack) {
		if (!strcmp(other->header->name, header->name))
			return limen_fault(fault, -EINVAL, "two policies are named `%s`", header->name);
	}
	layer->memory = limen_memory_create(limen_layer_counts(layer));
	if (!layer->memory)
		return -ENOMEM;
	stack->layer_count++;

	layer->needs_state = header->limits || header->updates || header->filters ||
			     limen_reads(header, has_report) || limen_reads(header, has_age);
	for (i = offsetof(struct limen_record, flags); i < offsetofend(struct limen_record, counters); i++)
		layer->reads_variables |= limen_reads_at(header->reads, i);
	for (i = 0; i < header->filters; i++)
		layer->filtered_kinds |= layer->filters[i].kinds;
	layer->kinds = header->kinds | layer->filtered_kinds;
	stack->filtered_kinds |= layer->filtered_kinds;
	stack->kinds |= layer->kinds;
	stack->needs_state |= layer->needs_state;
	return take_programs(layer, fault);
}

/* What hooks must fill in for a kind of event. There is no telling what a filter reads. */
static void sum_demand(struct limen_stack *stack, unsigned int kind)
{
	const size_t payload = offsetof(struct limen_record, payload.bytes);
	struct limen_demand *demand = &stack->demands[kind];
	const struct limen_layer *layer;
	size_t i;

	if (stack->filtered_kinds & BIT(kind))
		memset(demand->reads, 0xff, sizeof(demand->reads));
	limen_each_layer(layer, stack) {
		for (i = 0; i < sizeof(demand->reads) && layer->header->kinds & BIT(kind); i++)
			demand->reads[i] |= layer->header->reads[i];
	}
	for (i = payload; i < sizeof(struct limen_record); i++) {
		if (limen_reads_at(demand->reads, i))
			demand->payload_bytes = i - payload + WIDEST_LOAD;
	}
}

struct limen_stack *limen_stack_create(const struct limen_request *request, char *fault)
{
	struct limen_stack *stack;
	unsigned int kind;
	size_t done = 0;
	void *bytes;

	if (request->size > LIMEN_MAX_STACK_BYTES)
		return ERR_PTR(-E2BIG);
	bytes = vmemdup_user(u64_to_user_ptr(request->address), request->size);
	if (IS_ERR(bytes))
		return bytes;
	stack = kvzalloc(sizeof(*stack), GFP_KERNEL);
	if (!stack) {
		kvfree(bytes);
		return ERR_PTR(-ENOMEM);
	}
	stack->bytes = bytes;

	while (done < request->size) {
		int error = add_layer(stack, bytes + done, request->size - done, fault);

		if (error) {
			limen_stack_destroy(stack);
			return ERR_PTR(error);
		}
		done += stack->layers[stack->layer_count - 1].size;
	}
	for (kind = 0; kind < LIMEN_KINDS; kind++)
		sum_demand(stack, kind);
	return stack;
}

/* The digest is user space's word, so all that sizes the memory is compared too. */
static bool is_unchanged(const struct limen_layer *layer, const struct limen_layer *old)
{
	const struct limen_layer_header *new = layer->header, *was = old->header;

	return !strcmp(new->name, was->name) && !memcmp(new->digest, was->digest, sizeof(new->digest)) &&
	       layer->kinds == old->kinds && new->limits == was->limits &&
	       limen_layer_counts(layer) == limen_layer_counts(old);
}

void limen_stack_inherit(struct limen_stack *stack, const struct limen_stack *old)
{
	const struct limen_layer *before;
	struct limen_layer *layer;

	limen_each_layer(layer, stack) {
		limen_each_layer(before, old) {
			if (!is_unchanged(layer, before))
				continue;
			limen_memory_put(layer->memory);
			layer->memory = before->memory;
			kref_get(&layer->memory->users);
		}
	}
}

void limen_stack_destroy(struct limen_stack *stack)
{
	struct limen_layer *layer;
	u32 i;

	if (!stack)
		return;
	limen_each_layer(layer, stack) {
		if (layer->program)
			bpf_prog_put(layer->program);
		if (layer->shortcut)
			bpf_prog_put(layer->shortcut);
		for (i = 0; i < LIMEN_MAX_FILTERS && layer->filter_programs[i]; i++)
			bpf_prog_put(layer->filter_programs[i]);
		limen_memory_put(layer->memory);
	}
	kvfree(stack->bytes);
	kvfree(stack);
}
