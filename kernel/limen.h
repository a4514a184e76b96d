/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the core offers the modules that hook a subsystem. Each of those
 * registers its hooks; a hook begins an event, fills in the record, and asks
 * for the verdict.
 */
#ifndef LIMEN_H
#define LIMEN_H

#include <linux/ftrace.h>
#include <linux/module.h>
#include <limen/record.h>

#define LIMEN_ON(kind) BIT(LIMEN_KIND_##kind)

struct limen_hook {
	/* NULL for a function that is built in. */
	const char *module;
	const char *function;
	/* It is armed while a policy covers any of these. */
	u32 kinds;
	/* Is given the function's first two arguments, and must not sleep. */
	bool (*drops)(void *first, void *second);
	/* Runs in the function's place after a drop, and must not sleep. */
	void *instead;
	/* In place of `drops`, for a hook that needs more arguments. */
	bool (*drops_of_four)(void *first, unsigned long second, unsigned long third, unsigned long fourth);

	/* The core's. The owner can be read under RCU. */
	struct ftrace_ops ops;
	struct module *owner;
	bool armed;
};

#define LIMEN_IN(option, name) (IS_BUILTIN(option) ? NULL : (name))

struct limen_subsystem {
	struct module *owner;
	/* Those that it judges. */
	u32 kinds;
	/* Armed in this order, and disarmed in reverse. */
	struct limen_hook *hooks;
	size_t hook_count;
	/* Optional. They follow the arming and the disarming for its kinds. */
	int (*start)(void);
	void (*stop)(void);
	/* Optional. It follows a swap, or a change of the screen's lock, that bears on its kinds. */
	void (*refresh)(void);

	/* The core's. */
	struct list_head list;
	bool pinned, started;
};

int limen_subsystem_register(struct limen_subsystem *subsystem);
void limen_subsystem_unregister(struct limen_subsystem *subsystem);

#define module_limen_subsystem(subsystem) \
	module_driver(subsystem, limen_subsystem_register, limen_subsystem_unregister)

struct limen_event {
	enum limen_kind kind;
	/* What limits, flags and counters belong to, until limen_forget(). */
	const void *subject;
	const char *name;
	/* It is a request of the running process, if one is running. */
	bool is_call;
	/* Tells an input report from the device's others. */
	u16 report;
	/* It is one key on its way into the input layer, and no transfer. */
	bool is_key;
	/* The jiffies at which a USB device came. */
	unsigned long connected;

	/* Set by limen_event_begin(). */
	struct limen_record *record;
	const struct limen_stack *stack;
	const u8 *reads;
	u32 payload_bytes;
	unsigned long interrupts;
};

/*
 * False if no policy covers the kind. Otherwise the record has nothing present,
 * and interrupts are off until limen_event_drops().
 */
bool limen_event_begin(struct limen_event *event);
bool limen_event_drops(struct limen_event *event);
/*
 * Begins again an event that has ended, and that has a record of its own. What
 * is in that stays, but for the process. It is for while its decision stands.
 */
void limen_event_repeat(struct limen_event *event, bool is_call);
/*
 * In place of that, for a write that nobody has sent: whether its drive takes
 * no write at all. It counts nothing and changes no state.
 */
bool limen_event_bars_writing(struct limen_event *event);

/* In place of either, for an event that is not to be judged. */
static inline void limen_event_end(struct limen_event *event)
{
	local_irq_restore(event->interrupts);
}

/* What a rule, a default or a filter has decided. An event is either judged or unjudged. */
struct limen_count {
	atomic64_t judged, unjudged, bytes, dropped;
};

/* What is to become of all the events that have the same fixed members. */
struct limen_decision {
	/* That of before its event was begun. The counts are there for as long as it stays. */
	unsigned long epoch;
	/* No layer would do more than count them. */
	bool passes;
	/* A filter sees them, and may write to their record. */
	bool is_filtered;
	unsigned int layers;
	struct limen_count *counts[];
};

extern unsigned long limen_epoch;

size_t limen_decision_count_bytes(const struct limen_event *event);
/* Fills in a decision that has so much room for counts, and is zero but for its epoch. The event goes on. */
void limen_event_decide(struct limen_event *event, struct limen_decision *decision);

static inline bool limen_decision_stands(const struct limen_decision *decision)
{
	return decision->epoch == READ_ONCE(limen_epoch);
}

/* Counts an event that passes, as judging it would have. */
static inline void limen_decision_count(const struct limen_decision *decision, u32 bytes)
{
	unsigned int i;

	for (i = 0; i < decision->layers; i++) {
		atomic64_inc(&decision->counts[i]->unjudged);
		if (bytes)
			atomic64_add(bytes, &decision->counts[i]->bytes);
	}
}

/* Must be called before a subject's memory is freed. */
void limen_forget(const void *subject);

/* Lets an event that is begun under a spinlock know this process's executable. */
void limen_process_prepare(enum limen_kind kind);

static inline bool limen_reads_at(const u8 *reads, size_t offset)
{
	return reads[offset / 8] & BIT(offset % 8);
}

/* A program that depends on a field always reads whether it is present. */
#define limen_reads(event, member) \
	limen_reads_at((event)->reads, offsetof(struct limen_record, member))

#define limen_set_bytes(slot, from, size) do {				\
	(slot).count = min_t(size_t, size, sizeof((slot).bytes));	\
	memcpy((slot).bytes, from, (slot).count);			\
} while (0)

#define limen_set_text(slot, text) limen_set_bytes(slot, text, strlen(text))

/* Notes a packet's size, and returns how much of it to copy into the payload. */
static inline u32 limen_event_packet(struct limen_event *event, u32 size)
{
	struct limen_record *record = event->record;

	record->length = size;
	record->payload.count = min_t(u32, size, sizeof(record->payload.bytes));
	return min(record->payload.count, event->payload_bytes);
}

static inline void limen_event_direction(struct limen_event *event, bool from_device)
{
	event->record->has_direction = LIMEN_PRESENT;
	event->record->from_device = from_device;
}

#endif
