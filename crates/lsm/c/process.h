/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Who is asking. The fields mean what they do in kernel/core/process.c. */
#pragma once

#include "kernel.h"
#include "maps.h"

#define PATH_BYTES 256
/* Each step is a name or a mount, and a path that takes more is too long. */
#define MAX_STEPS 512

/* A path, which is built from its end in the record's payload. */
struct walk {
	struct limen_record *record;
	/* The bytes before the path. */
	__u32 room;
	enum limen_presence presence;
	union {
		struct {
			struct dentry *dentry, *root;
			struct vfsmount *mount, *root_mount;
		};
		struct kernfs_node *group;
	};
};

INLINE __u8 *start_of(struct walk *walk)
{
	__u64 room = walk->room;

	opaque(room);
	return walk->record->payload.bytes + (room & (PATH_BYTES - 1));
}

INLINE bool prepend(struct walk *walk, const void *name)
{
	__u8 *spare = walk->record->payload.bytes + 2 * PATH_BYTES;
	__u64 length = probe_read_kernel_str(spare, PATH_BYTES + 1, name) - 1;

	if (length >= walk->room)
		return false;
	walk->room -= length + 1;
	*start_of(walk) = '/';
	opaque(length);
	return !probe_read_kernel(start_of(walk) + 1, length & (PATH_BYTES - 1), spare);
}

INLINE __u32 finish(struct walk *walk, __u8 *bytes)
{
	static const char nothing[1];

	if (walk->room == PATH_BYTES - 1)
		prepend(walk, nothing);
	probe_read_kernel(bytes, PATH_BYTES, start_of(walk));
	return PATH_BYTES - 1 - walk->room;
}

static long ascend_files(__u32 step, struct walk *walk)
{
	struct dentry *dentry = walk->dentry, *parent = READ(dentry, d_parent);
	struct mount *mount = CONTAINER(walk->mount, struct mount, mnt), *above = READ(mount, mnt_parent);
	bool is_top = dentry == READ(walk->mount, mnt_root);

	if (dentry == walk->root && walk->mount == walk->root_mount) {
		walk->presence = LIMEN_PRESENT;
		return STOP;
	}
	if (is_top ? above == mount : parent == dentry) {
		walk->presence = LIMEN_ABSENT;
		return STOP;
	}
	if (is_top) {
		walk->dentry = READ(mount, mnt_mountpoint);
		walk->mount = &above->mnt;
		return CONTINUE;
	}
	walk->dentry = parent;
	return prepend(walk, READ(dentry, d_name.name)) ? CONTINUE : STOP;
}

/* Anyone can give any file any path, in a user namespace or in another's mounts. */
INLINE void describe_executable(struct limen_record *record, struct task_struct *task)
{
	static const char deleted[10] = " (deleted)";
	struct walk walk = { record, PATH_BYTES - 1, LIMEN_UNREADABLE };
	struct file *file = READ(READ(task, mm), exe_file);
	struct fs_struct *fs = READ(task, fs);

	if (!file || READ(READ(READ(task, cred), user_ns), level))
		return;
	walk.dentry = READ(file, f_path.dentry);
	walk.mount = READ(file, f_path.mnt);
	walk.root = READ(fs, root.dentry);
	walk.root_mount = READ(fs, root.mnt);
	if (!READ(walk.dentry, d_hash.pprev)) {
		walk.room -= sizeof(deleted);
		probe_read_kernel(start_of(&walk), sizeof(deleted), deleted);
	}
	loop(MAX_STEPS, ascend_files, &walk, 0);
	record->has_exe = walk.presence;
	record->exe.count = finish(&walk, record->exe.bytes);
}

static long ascend_groups(__u32 step, struct walk *walk)
{
	struct kernfs_node *group = walk->group;
	struct kernfs_node___new *new = (void *)group;
	struct kernfs_node___old *old = (void *)group;

	if (HAS(new, __parent))
		walk->group = READ(new, __parent);
	else
		walk->group = READ(old, parent);
	if (!walk->group) {
		walk->presence = LIMEN_PRESENT;
		return STOP;
	}
	return prepend(walk, READ(group, name)) ? CONTINUE : STOP;
}

INLINE void describe_cgroup(struct limen_record *record, struct task_struct *task)
{
	struct walk walk = { record, PATH_BYTES - 1, LIMEN_UNREADABLE };

	walk.group = READ(READ(READ(task, cgroups), dfl_cgrp), kn);
	loop(MAX_STEPS, ascend_groups, &walk, 0);
	record->has_cgroup = walk.presence;
	record->cgroup.count = finish(&walk, record->cgroup.bytes);
}

/* Numbers are as the first namespaces have them. */
INLINE void describe_process(struct limen_record *record)
{
	struct task_struct *task = get_current_task(), *leader = READ(task, group_leader);
	struct cred *cred = READ(task, cred);

	if (!READ(task, mm) || READ(task, flags) & (PF_KTHREAD | PF_EXITING))
		return;
	record->has_process = LIMEN_PRESENT;
	record->pid = READ(task, tgid);
	record->ppid = READ(READ(task, real_parent), tgid);
	/* Not numbers[0].nr, since some kernels give that array no length. */
	record->pgid = READ((struct upid *)&READ(READ(task, signal), pids[PIDTYPE_PGID])->numbers, nr);
	record->uid = READ(cred, uid.val);
	record->euid = READ(cred, euid.val);
	record->gid = READ(cred, gid.val);
	record->egid = READ(cred, egid.val);
	record->comm.count = probe_read_kernel_str(record->comm.bytes, sizeof(leader->comm), &leader->comm) - 1;
	describe_executable(record, task);
	describe_cgroup(record, task);
}
