// SPDX-License-Identifier: GPL-2.0
/* Who is asking: always the running task, never an id that is looked up later. */

#include <linux/cgroup.h>
#include <linux/cred.h>
#include <linux/fs_struct.h>
#include <linux/sched/signal.h>

#include "core.h"

#define PATH_BYTES sizeof_field(struct limen_record, exe.bytes)

/*
 * Finding a path takes locks that interrupts do not respect, and usbfs submits
 * under a spinlock. So paths are found just before, and wait here.
 */
static struct executable {
	pid_t task;
	u64 start_time, exec_id;
	enum limen_presence presence;
	char path[PATH_BYTES];
} executables[32];
static unsigned int oldest;
static DEFINE_SPINLOCK(executables_lock);

static struct executable *own_executable(void)
{
	struct executable *known;

	for (known = executables; known < executables + ARRAY_SIZE(executables); known++) {
		if (known->task == current->pid && known->start_time == current->start_time &&
		    known->exec_id == current->self_exec_id)
			return known;
	}
	return NULL;
}

static bool is_under_root(const struct path *path, struct fs_struct *fs)
{
	bool is_under;

#ifdef LIMEN_HAS_fs_seqlock
	read_seqlock_excl(&fs->seq);
	is_under = path_is_under(path, &fs->root);
	read_sequnlock_excl(&fs->seq);
#else
	spin_lock(&fs->lock);
	is_under = path_is_under(path, &fs->root);
	spin_unlock(&fs->lock);
#endif
	return is_under;
}

/* Anyone can give any file any path, in a user namespace or in another's mounts. */
static enum limen_presence find_executable(char *path)
{
	struct file *file = rcu_dereference(current->mm->exe_file);
	char *found;

	if (!file || current_user_ns() != &init_user_ns || !is_under_root(&file->f_path, current->fs))
		return LIMEN_ABSENT;

	found = d_path(&file->f_path, path, PATH_BYTES);
	if (IS_ERR(found))
		return LIMEN_UNREADABLE;
	memmove(path, found, strlen(found) + 1);
	return LIMEN_PRESENT;
}

/* Like all that a hook calls, it runs under RCU. */
void limen_process_prepare(enum limen_kind kind)
{
	const struct limen_stack *stack = rcu_dereference_sched(limen_stack);
	struct executable found, *place;

	if (!stack || !limen_reads(&stack->demands[kind], has_exe) || !limen_process_is_running() ||
	    irqs_disabled() || softirq_count())
		return;
	found.task = current->pid;
	found.start_time = current->start_time;
	found.exec_id = current->self_exec_id;
	rcu_read_lock();
	found.presence = find_executable(found.path);
	rcu_read_unlock();

	spin_lock_irq(&executables_lock);
	place = own_executable() ?: &executables[oldest++ % ARRAY_SIZE(executables)];
	*place = found;
	spin_unlock_irq(&executables_lock);
}
EXPORT_SYMBOL_GPL(limen_process_prepare);

/* Other drivers submit under spinlocks with no warning, and must not be cut off for that. */
static void describe_executable(struct limen_record *record)
{
	const struct executable *known;

	spin_lock(&executables_lock);
	known = own_executable();
	record->has_exe = known ? known->presence : LIMEN_ABSENT;
	if (record->has_exe == LIMEN_PRESENT)
		limen_set_text(record->exe, known->path);
	spin_unlock(&executables_lock);
}

static void describe_cgroup(struct limen_record *record)
{
	int size = cgroup_path(task_dfl_cgroup(current), record->cgroup.bytes, PATH_BYTES);

	record->has_cgroup = size >= 0 && size < PATH_BYTES ? LIMEN_PRESENT : LIMEN_UNREADABLE;
	record->cgroup.count = size;
}

/* Numbers are as the first namespaces have them. */
void limen_process_describe(struct limen_event *event)
{
	struct limen_record *record = event->record;

	if (limen_reads(event, has_process)) {
		record->has_process = LIMEN_PRESENT;
		record->pid = task_tgid_nr(current);
		record->ppid = task_ppid_nr_ns(current, &init_pid_ns);
		record->pgid = task_pgrp_nr_ns(current, &init_pid_ns);
		record->uid = from_kuid(&init_user_ns, current_uid());
		record->euid = from_kuid(&init_user_ns, current_euid());
		record->gid = from_kgid(&init_user_ns, current_gid());
		record->egid = from_kgid(&init_user_ns, current_egid());
		limen_set_text(record->comm, current->group_leader->comm);
	}
	if (limen_reads(event, has_exe))
		describe_executable(record);
	if (limen_reads(event, has_cgroup))
		describe_cgroup(record);
}
