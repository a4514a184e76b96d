/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LIMEN_CORE_H
#define LIMEN_CORE_H

#include <linux/filter.h>
#include <linux/fs.h>
#include <linux/hashtable.h>
#include <linux/kref.h>
#include <linux/poll.h>
#include <net/xdp.h>
#include <limen/control.h>

#include "../limen.h"

#define LIMEN_KINDS 8
#define LIMEN_HELD_REPORTS 8

/* What one layer remembers of one device or connection. */
struct limen_state {
	struct hlist_node node;
	const void *subject;
	u64 since;
	u8 flags[LIMEN_VARIABLES];
	u32 counters[LIMEN_VARIABLES];
	/* 0 before the first. */
	u64 last_press;
	struct limen_held {
		u16 report;
		bool any;
		u8 keys[32];
	} held[LIMEN_HELD_REPORTS];
	/* The keys of the last two reports, and the presses of the last that have not yet reached the input layer. */
	struct {
		u8 down[32], earlier[32], pressed[32];
	} judged;
	struct limen_window {
		u64 until, used;
	} windows[];
};

/* The part of a layer that changes, and that outlasts a swap. */
struct limen_memory {
	struct kref users;
	/* Covers the states. */
	spinlock_t lock;
	DECLARE_HASHTABLE(states, 6);
	struct limen_count counts[];
};

/* The pointers to constants are into its stack's bytes. */
struct limen_layer {
	const struct limen_layer_header *header;
	size_t size;
	const struct limen_rule *rules;
	const struct limen_limit *limits;
	const struct limen_update *updates;
	const struct limen_filter *filters;
	struct bpf_prog *program, *shortcut, *filter_programs[LIMEN_MAX_FILTERS];
	struct limen_memory *memory;
	/* Those of its policy and of its filters, and those of its filters alone. */
	u32 kinds, filtered_kinds;
	bool needs_state, reads_variables;
};

struct limen_stack {
	void *bytes;
	u32 kinds, filtered_kinds;
	bool needs_state;
	struct limen_demand {
		u8 reads[sizeof_field(struct limen_layer_header, reads)];
		u32 payload_bytes;
	} demands[LIMEN_KINDS];
	unsigned int layer_count;
	struct limen_layer layers[LIMEN_MAX_LAYERS];
};

#define limen_each_layer(layer, stack) \
	for (layer = (stack)->layers; layer < (stack)->layers + (stack)->layer_count; layer++)

static inline size_t limen_layer_counts(const struct limen_layer *layer)
{
	return (size_t)layer->header->rules + 1 + layer->header->filters;
}

/* Gives an error, and words it for user space. */
#define limen_fault(fault, error, ...) (snprintf(fault, LIMEN_FAULT_BYTES, __VA_ARGS__), (error))

/* control.c. The mutex covers changes to the stack, the subsystems and their hooks. */
extern struct mutex limen_mutex;
extern struct limen_stack __rcu *limen_stack;
extern bool limen_screen_locked;

/* stack.c */
struct limen_stack *limen_stack_create(const struct limen_request *request, char *fault);
void limen_stack_inherit(struct limen_stack *stack, const struct limen_stack *old);
void limen_stack_destroy(struct limen_stack *stack);

/* decision.c */
void limen_decisions_suspend(void);
void limen_decisions_resume(void);

/* scope.c */
extern struct limen_exemptions __rcu *limen_exemptions;
int limen_exemptions_replace(const void __user *entries, u64 size);
bool limen_layer_exempts(const struct limen_layer *layer, const struct limen_event *event);
bool limen_layer_skips(const struct limen_layer *layer, const struct limen_event *event, u64 now);
void limen_layer_note_report(const struct limen_layer *layer, const struct limen_event *event,
			     bool is_dropped, u64 now);

/* program.c */
void limen_program_init(void);
struct bpf_prog *limen_program_get(int descriptor, const char *name, char *fault);
extern struct xdp_rxq_info limen_no_queue;

static __always_inline u32 limen_program_run(const struct bpf_prog *program, struct limen_record *record)
{
	struct xdp_buff context = {
		.data_hard_start = record,
		.data_meta = record,
		.data = record,
		.data_end = record + 1,
		.rxq = &limen_no_queue,
	};

	return bpf_prog_run(program, &context);
}

/* hook.c */
int limen_hooks_init(void);
void limen_hooks_exit(void);
int limen_hooks_widen(u32 kinds, char *fault);
void limen_hooks_narrow(u32 kinds);
void limen_hooks_refresh(u32 kinds);
u32 limen_hooks_describe(struct limen_hook_status *statuses);

/* judge.c */
int limen_judge_init(void);
void limen_judge_exit(void);

/* memory.c */
struct limen_memory *limen_memory_create(size_t counts);
void limen_memory_put(struct limen_memory *memory);
struct limen_state *limen_state_get(const struct limen_layer *layer, const void *subject, u64 now);
void limen_state_describe(struct limen_state *state, struct limen_event *event, u64 now);
bool limen_state_spend(struct limen_state *state, const struct limen_layer *layer,
		       const struct limen_rule *rule, u32 bytes, u64 now);
void limen_state_update(struct limen_state *state, const struct limen_layer *layer,
			const struct limen_rule *rule);
void limen_state_deliver(struct limen_state *state, const struct limen_event *event);

/* process.c */
static inline bool limen_process_is_running(void)
{
	return in_task() && current->mm && !(current->flags & (PF_KTHREAD | PF_EXITING));
}

void limen_process_describe(struct limen_event *event);

/* watch.c */
int limen_watch_start(struct file *file, bool with_payload);
int limen_watch_release(struct inode *inode, struct file *file);
ssize_t limen_watch_read(struct file *file, char __user *buffer, size_t size, loff_t *position);
__poll_t limen_watch_poll(struct file *file, poll_table *table);
extern unsigned int limen_payload_watchers;
void limen_watch_tell(const struct limen_event *event, const struct limen_layer *layer,
		      enum limen_reason reason, u32 index);

#endif
