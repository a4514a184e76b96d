/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Read-only storage. No hook sees the kernel's own commands, so whatever could lead to a write is refused. */
#pragma once

#include <linux/capability.h>
#include <linux/cdrom.h>
#include <linux/fs.h>
#include <linux/hdreg.h>
#include <linux/usbdevice_fs.h>

#include "judge.h"
#include "nodes.h"

#define SG_IO 0x2285
#define BLOCK_IOCTLS _IOC_TYPE(BLKROGET)
#define SG_IOCTLS _IOC_TYPE(SG_IO)
/* Those of optical drives, and those that name a SCSI unit. */
#define CDROM_IOCTLS _IOC_TYPE(CDROMEJECT)
/* Those that any file takes. */
#define FILE_IOCTLS 'T'
#define MAX_COMMAND_BYTES 32

/* The starts of struct sg_io_hdr and struct sg_io_v4, as programs of 64 bits have them. */
union sg_request {
	struct {
		__s32 interface, direction;
		__u8 length;
		__u64 data, command;
	} v3;
	struct {
		__s32 interface, protocol, subprotocol;
		__u32 length;
		__u64 command;
	} v4;
};

INLINE int deny(int error)
{
	set_retval(-error);
	return 0;
}

/* Unlike the LSM's hooks, this one also sees the kernel open a disk: for a mount, a mapping, an array or swap. */
SECTION("cgroup/dev") int check_access(struct bpf_cgroup_dev_ctx *access)
{
	__u64 key = access->major << MINOR_BITS | access->minor;
	struct task_struct *task = get_current_task();
	__u32 type = access->access_type;
	struct device_facts *device;
	struct node *node;

	if (type & BPF_DEVCG_DEV_BLOCK)
		key |= BLOCK_NODE;
	node = map_lookup_elem(&nodes, &key);
	if (!node || !node->is_scsi)
		return 1;
	device = element(&devices, node->device);
	if (device && device->on_writing == UNTOUCHED)
		return 1;
	if (type >> 16 & BPF_DEVCG_ACC_WRITE)
		return is_refused(node, LIMEN_KIND_SCSI, device ? device->on_writing : UNTOUCHED) ? deny(EROFS) : 1;
	/* Until a disk is marked, a file system that is mounted only for reading would replay its journal. */
	if (monitor || !(type >> 16 & BPF_DEVCG_ACC_READ) || !node->disk || element(&marked, node->disk))
		return 1;
	/* Programs may read it meanwhile, and the kernel may look for partitions. */
	return READ(task, nameidata) || READ(task, flags) & PF_KTHREAD ? 1 : deny(EAGAIN);
}

/*
 * A program could change its command once that has been judged. The kernel's own
 * filter stops a write from one that lacks CAP_SYS_RAWIO and has no right to
 * write, and one that has CAP_SYS_ADMIN could lift the policy anyway.
 */
INLINE bool could_change_its_command(struct file *file)
{
	struct cred *cred = READ((struct task_struct *)get_current_task(), cred);
	__u64 capabilities;

	probe_read_kernel(&capabilities, sizeof(capabilities), &cred->cap_effective);
	if (READ(READ(cred, user_ns), level))
		capabilities = 0;
	return !(capabilities >> CAP_SYS_ADMIN & 1) && (capabilities >> CAP_SYS_RAWIO & 1 || file->f_flags & 3);
}

/* A command that cannot be read counts as a write. */
INLINE __u32 verdict_on_command(const struct device_facts *device, const struct node *node, const void *argument)
{
	struct limen_record *record;
	union sg_request request;
	__u64 length, command;

	if (probe_read_user(&request, sizeof(request), argument))
		return device->on_writing;
	length = request.v3.interface == 'S' ? request.v3.length : request.v4.length;
	command = request.v3.interface == 'S' ? request.v3.command : request.v4.command;
	opaque(length);
	if (length > MAX_COMMAND_BYTES || !(record = begin(device, node, LIMEN_KIND_SCSI)))
		return device->on_writing;
	record->length = probe_read_user(record->payload.bytes, length, (void *)command) ? 0 : length;
	record->payload.count = record->length;
	return verdict_on(record);
}

INLINE bool leaves_the_medium_alone(__u32 request, const void *argument)
{
	int is_read_only = 0;

	switch (_IOC_TYPE(request)) {
	case BLOCK_IOCTLS:
		/* The mark stops those that write, such as BLKDISCARD. Only CAP_SYS_ADMIN can change it. */
		if (request != BLKROSET)
			return true;
		probe_read_user(&is_read_only, sizeof(is_read_only), argument);
		return is_read_only;
	case SG_IOCTLS:
		return request != SG_IO;
	case CDROM_IOCTLS:
		return request != CDROM_SEND_PACKET && request != DVD_WRITE_STRUCT;
	default:
		return request == HDIO_GETGEO || _IOC_TYPE(request) == FILE_IOCTLS;
	}
}

/* The others name their endpoint and their data in memory that can change, so they cannot be told apart. */
INLINE bool sends_nothing(__u32 request)
{
	switch (_IOC_NR(request)) {
	case _IOC_NR(USBDEVFS_GETDRIVER):
	case _IOC_NR(USBDEVFS_DISCARDURB):
	case _IOC_NR(USBDEVFS_REAPURB):
	case _IOC_NR(USBDEVFS_REAPURBNDELAY):
	case _IOC_NR(USBDEVFS_RELEASEINTERFACE):
	case _IOC_NR(USBDEVFS_CONNECTINFO):
	case _IOC_NR(USBDEVFS_GET_CAPABILITIES):
	case _IOC_NR(USBDEVFS_GET_SPEED):
		return true;
	default:
		return _IOC_TYPE(request) == FILE_IOCTLS;
	}
}

INLINE int check_request(__u64 *arguments, bool is_native)
{
	struct file *file = (struct file *)arguments[0];
	const void *argument = (void *)arguments[2];
	struct node *node = node_of(file);
	__u32 request = arguments[1], verdict;
	struct device_facts *device;
	bool is_usbfs;

	if (!node)
		return 0;
	is_usbfs = !node->has_interface;
	if (is_usbfs ? sends_nothing(request) : !node->is_scsi || leaves_the_medium_alone(request, argument))
		return 0;
	device = element(&devices, node->device);
	if (!device)
		return fail_if(!monitor, EPERM);
	verdict = is_usbfs ? device->on_usbfs : device->on_writing;
	if (verdict == UNTOUCHED)
		return 0;
	if (is_usbfs)
		return fail_if(is_refused(node, device->usbfs_kind, verdict), EPERM);
	if (request == SG_IO && is_native && !could_change_its_command(file))
		verdict = verdict_on_command(device, node, argument);
	return fail_if(is_refused(node, LIMEN_KIND_SCSI, verdict), EROFS);
}

SECTION("lsm/file_ioctl") int check_ioctl(__u64 *arguments)
{
	return check_request(arguments, true);
}

SECTION("lsm/file_ioctl_compat") int check_ioctl_32(__u64 *arguments)
{
	return check_request(arguments, false);
}
