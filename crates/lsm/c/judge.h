/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Takes one event to the policy's program, and counts and reports its verdict. */
#pragma once

#include "kernel.h"
#include "maps.h"

/* The loader puts the policy's checked program in place of this. It is not static, so it is verified only once. */
SECTION(".text.decide") __attribute__((noinline)) int decide(struct limen_record *record)
{
	int verdict;

	asm volatile("%0 = -1" : "=r"(verdict) : "r"(record) : "memory");
	return verdict;
}

/* Left to itself the compiler works the result out with no branch, and some verifiers then cannot bound it. */
INLINE int fail_if(bool fails, int error)
{
	int result = 0;

	if (fails) {
		result = -error;
		opaque(result);
	}
	return result;
}

INLINE __u32 this_thread(void)
{
	return READ((struct task_struct *)get_current_task(), pid);
}

/* Gives this thread a record of the device, until verdict_on(). NULL if there is none to spare. */
INLINE struct limen_record *begin(const struct device_facts *device, const struct node *node, enum limen_kind kind)
{
	__u32 thread = this_thread();
	struct limen_record *record;
	__u64 age = (ktime_get_ns() - device->connected) / 1000000;

	map_update_elem(&records, &thread, &device->record, BPF_ANY);
	record = element(&records, thread);
	if (!record)
		return NULL;
	record->kind = kind;
	record->age = age < 0xffffffff ? age : 0xffffffff;
	record->has_interface = node->has_interface;
	record->interface = node->interface;
	record->interface_number = node->interface_number;
	record->setting = node->setting;
	return record;
}

INLINE __u32 verdict_on(struct limen_record *record)
{
	__u32 verdict = decide(record), thread = this_thread();

	map_delete_elem(&records, &thread);
	return verdict;
}

INLINE void report(const struct node *node, enum limen_kind kind, __u32 verdict)
{
	struct task_struct *task = get_current_task();
	struct counters *counts = element(&counters, 0);
	struct drop *drop;
	__u32 sequence;

	if (!counts)
		return;
	sequence = __sync_fetch_and_add(&counts->drops, 1);
	drop = element(&drops, sequence % LOGGED_DROPS);
	if (!drop)
		return;
	*(volatile __u32 *)&drop->sequence = 0;
	drop->time = ktime_get_boot_ns();
	drop->device = node->device;
	drop->verdict = verdict;
	drop->kind = kind;
	drop->is_monitored = monitor;
	drop->pid = READ(task, tgid);
	drop->uid = READ(READ(task, cred), uid.val);
	probe_read_kernel(drop->comm, sizeof(drop->comm), &READ(task, group_leader)->comm);
	*(volatile __u32 *)&drop->sequence = sequence + 1;
}

/* A verdict is twice the rule's number, and one more if that rule hung on an unreadable field. */
static __attribute__((noinline)) bool is_refused(const struct node *node, enum limen_kind kind, __u32 verdict)
{
	struct tally *tally = element(&tallies, verdict / 2);

	if (!tally)
		return !monitor;
	__sync_fetch_and_add(&tally->events, 1);
	if (verdict % 2 == 0 && !(tally->drops >> kind & 1))
		return false;
	__sync_fetch_and_add(&tally->dropped, 1);
	report(node, kind, verdict);
	return !monitor;
}
