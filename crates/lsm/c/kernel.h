/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* The members of the kernel's structures that are read. The loader finds their places in the running kernel's BTF. */
#pragma once

#include "helpers.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct bus_type { const char *name; };
struct class { const char *name; };
struct device_type { const char *name; };
struct device {
	struct device *parent;
	struct device_type *type;
	struct bus_type *bus;
	struct class *class;
	__u32 devt;
};

struct usb_interface_descriptor {
	__u8 bInterfaceNumber, bAlternateSetting, bInterfaceClass, bInterfaceSubClass, bInterfaceProtocol;
};
struct usb_host_interface { struct usb_interface_descriptor desc; };
struct usb_interface {
	struct usb_host_interface *cur_altsetting;
	struct device dev;
};

struct inode {
	__u16 i_mode;
	__u32 i_rdev;
};
struct qstr { const unsigned char *name; };
struct hlist_bl_node { struct hlist_bl_node **pprev; };
struct dentry {
	struct hlist_bl_node d_hash;
	struct dentry *d_parent;
	struct qstr d_name;
};
struct vfsmount { struct dentry *mnt_root; };
struct mount {
	struct mount *mnt_parent;
	struct dentry *mnt_mountpoint;
	struct vfsmount mnt;
};
struct path {
	struct vfsmount *mnt;
	struct dentry *dentry;
};
struct file {
	struct path f_path;
	struct inode *f_inode;
	unsigned int f_flags;
};

struct kernfs_node { const char *name; };
/* The loader ignores what follows three underscores, so these are two forms of one structure. */
struct kernfs_node___old { struct kernfs_node *parent; };
struct kernfs_node___new { struct kernfs_node *__parent; };
struct cgroup { struct kernfs_node *kn; };
struct css_set { struct cgroup *dfl_cgrp; };

typedef struct { __u32 val; } kuid_t;
typedef struct { __u32 val; } kgid_t;
/* Its form differs between kernels, and is always 64 bits. */
typedef struct { } kernel_cap_t;
struct user_namespace { int level; };
struct cred {
	kuid_t uid, euid;
	kgid_t gid, egid;
	kernel_cap_t cap_effective;
	struct user_namespace *user_ns;
};
struct upid { int nr; };
struct pid { struct upid numbers[1]; };
struct signal_struct { struct pid *pids[4]; };
struct mm_struct { struct file *exe_file; };
struct fs_struct { struct path root; };
struct nameidata;
struct task_struct {
	unsigned int flags;
	int pid, tgid;
	struct task_struct *real_parent, *group_leader;
	struct cred *cred;
	char comm[16];
	struct nameidata *nameidata;
	struct mm_struct *mm;
	struct fs_struct *fs;
	struct signal_struct *signal;
	struct css_set *cgroups;
};

#pragma clang attribute pop

#define PIDTYPE_PGID 2
#define PF_EXITING 0x4
#define PF_KTHREAD 0x200000
#define MINOR_BITS 20

/* A member that cannot be read is zero. */
#define READ(object, member) ({							\
	const void *address_ = &(object)->member;				\
	typeof((object)->member) value_;					\
										\
	probe_read_kernel(&value_, sizeof(value_), address_);			\
	value_;									\
})
#define HAS(object, member) __builtin_preserve_field_info((object)->member, 2)
#define CONTAINER(pointer, type, member) \
	((type *)((char *)(pointer) - __builtin_preserve_field_info(((type *)0)->member, 0)))
