/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* What one policy's programs share with each other and with Limen. src/maps.rs has the same structures. */
#pragma once

#include <limen/record.h>

#include "helpers.h"

#define MAX_NODES 16384
#define MAX_DEVICES 4096
#define LOGGED_DROPS 256
/* In place of a verdict: no rule drops it. */
#define UNTOUCHED 0xffffffff
#define BLOCK_NODE (1ULL << 32)

/* A node of a USB device. A device goes by the number of its own node in usbfs. */
struct node {
	__u32 device;
	/* For a disk or a partition, the number of the whole disk. */
	__u32 disk;
	__u32 interface;
	__u8 has_interface, interface_number, setting;
	/* It takes SCSI commands. */
	__u8 is_scsi;
	char subsystem[32];
};

/* What Limen has read of a USB device. */
struct device_facts {
	__u64 connected;
	/* The verdicts on any write by SCSI, and on any transfer through usbfs. */
	__u32 on_writing, on_usbfs;
	/* The kind of event that the latter is on. */
	__u16 usbfs_kind;
	__u16 is_exempt;
	struct limen_record record;
};

/* There is one for each rule, and then one for the default. */
struct tally {
	__u64 events, dropped;
	/* A bit for each kind of event that it drops. */
	__u64 drops;
};

struct drop {
	__u64 time;
	__u32 device, verdict;
	__u16 kind, is_monitored;
	__u32 pid, uid;
	char comm[16];
	/* From 1. It is written last. */
	__u32 sequence;
};

struct counters {
	__u32 drops;
	/* Nodes for which there was no room. */
	__u32 lost;
};

const volatile __u32 monitor;

/* By number, with BLOCK_NODE. A number stays until it is given out again. */
MAP(nodes, HASH, __u64, struct node, MAX_NODES, 0);
MAP(devices, HASH, __u32, struct device_facts, MAX_DEVICES, BPF_F_NO_PREALLOC);
/* The disks that have been marked read-only. */
MAP(marked, HASH, __u32, __u32, MAX_DEVICES, BPF_F_NO_PREALLOC);
/* A record for each thread that is being judged. One for each processor would not outlast preemption. */
MAP(records, HASH, __u32, struct limen_record, 256, 0);
MAP(tallies, ARRAY, __u32, struct tally, 1, 0);
MAP(drops, ARRAY, __u32, struct drop, LOGGED_DROPS, 0);
MAP(counters, ARRAY, __u32, struct counters, 1, 0);

INLINE void *element(void *map, __u32 index)
{
	return map_lookup_elem(map, &index);
}
