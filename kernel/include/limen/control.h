/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * The interface of /dev/limen. crates/peripherals/src/kernel/abi.rs is the
 * other side. A change takes a new version, unless it is a bit that an older
 * module can ignore.
 */
#ifndef LIMEN_CONTROL_H
#define LIMEN_CONTROL_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define LIMEN_CONTROL_VERSION	1
/*
 * Counts additions, which a module of the same version may lack. 1 has keys
 * judged in the input layer, exemptions, and room for more than 4 layers.
 */
#define LIMEN_CONTROL_REVISION	1

#define LIMEN_MAX_LAYERS	64
#define LIMEN_MAX_EXEMPTIONS	1024
#define LIMEN_MAX_FILTERS	8
#define LIMEN_MAX_LIMITS	1024
#define LIMEN_MAX_STACK_BYTES	(256 << 20)
#define LIMEN_NAME_BYTES	64
#define LIMEN_FAULT_BYTES	192

/*
 * In a rule's `drops` and in `drops_by_default`: if this drops one write to a
 * drive, the policy drops every write with that opcode to that drive.
 */
#define LIMEN_DROPS_ALIKE	0x80000000u

struct limen_version {
	__u32 control;
	__u32 record;
};

struct limen_request {
	__u64 address;
	__u64 size;
	/* Why it failed, where an errno is not enough. */
	char fault[LIMEN_FAULT_BYTES];
};

/*
 * Followed by its rules, limits, updates, filters and note, and by padding to
 * a multiple of 8 bytes.
 */
struct limen_layer_header {
	char name[LIMEN_NAME_BYTES];
	/* A layer takes over the state of one with the same name and digest. */
	__u8 digest[32];
	/*
	 * A descriptor, unless kinds is 0. The program returns twice a rule's
	 * number, and one more if that rule hangs on an unreadable field. The
	 * default follows the last rule.
	 */
	__s32 program;
	__u32 monitor;
	__u32 kinds;
	__u32 drops_by_default;
	__u32 rules;
	__u32 limits;
	__u32 updates;
	__u32 filters;
	__u64 note_bytes;
	/* A bit for each offset in the record at which the program loads. */
	__u8 reads[500];
	/*
	 * One more than the descriptor of a second program, or 0. It reads only
	 * what is fixed for an endpoint or a drive, as `FIXED` lists it in
	 * crates/peripherals/src/shortcut.rs. It returns twice what the first
	 * would for all such events, or an odd number. Older modules ignore it.
	 */
	__u32 shortcut;
	/* In a status, how many of the tallies' events passed by the shortcut. */
	__u64 unjudged;
};

struct limen_rule {
	__u32 first_limit;
	__u32 first_update;
	__u16 limits;
	__u16 updates;
	__u32 drops;
};

struct limen_limit {
	__u64 amount;
	__u32 seconds;
	__u32 counts_bytes;
};

enum limen_change {
	LIMEN_SET_FLAG,
	LIMEN_SET_COUNTER,
	LIMEN_ADD_TO_COUNTER,
};

struct limen_update {
	__u16 change;
	__u16 index;
	__u32 value;
};

struct limen_filter {
	char name[LIMEN_NAME_BYTES];
	/* A descriptor in an install, and the program's id in a status. */
	__s32 program;
	__u32 kinds;
};

/* A USB device that one layer does not judge, for as long as it stays attached. */
struct limen_exemption {
	char layer[LIMEN_NAME_BYTES];
	__u16 bus;
	__u16 address;
};

/*
 * Followed by its hooks, and by each layer as it was installed with a tally
 * for each rule, for the default and for each filter.
 */
struct limen_status {
	__u32 hooks;
	__u32 layers;
	__u64 locked;
};

struct limen_hook_status {
	char function[LIMEN_NAME_BYTES];
	__u32 kinds;
	__u32 armed;
};

struct limen_tally {
	__u64 events;
	__u64 bytes;
	__u64 dropped;
};

enum limen_reason {
	LIMEN_BY_RULE,
	LIMEN_BY_UNREADABLE,
	LIMEN_BY_DEFAULT,
	LIMEN_BY_LIMIT,
	LIMEN_BY_FILTER,
	LIMEN_BY_NO_MEMORY,
};

#define LIMEN_DROP_MONITORED	0x01
#define LIMEN_DROP_FROM_DEVICE	0x02
#define LIMEN_DROP_HAS_USB	0x04
#define LIMEN_DROP_HAS_PEER	0x08
#define LIMEN_DROP_HAS_PROCESS	0x10

#define LIMEN_DROP_PAYLOAD_BYTES 64

/* What read() gives, after LIMEN_WATCH. */
struct limen_drop {
	/* Nanoseconds since 1970. */
	__u64 time;
	char layer[LIMEN_NAME_BYTES];
	char device[LIMEN_NAME_BYTES];
	/* Drops just before this one for which the reader had no room. */
	__u32 lost;
	__u32 reason;
	/* Of the rule or the filter. */
	__u32 index;
	__u32 length;
	__u32 pid;
	__u32 uid;
	char comm[16];
	__u16 vendor;
	__u16 product;
	__u16 bus;
	__u8 peer[6];
	__u8 address;
	__u8 kind;
	__u8 flags;
	__u8 payload_bytes;
	__u8 payload[LIMEN_DROP_PAYLOAD_BYTES];
};

#define LIMEN_VERSION		_IOWR(0xb9, 0x40, struct limen_version)
/* The buffer holds the layers of the new stack. */
#define LIMEN_INSTALL		_IOWR(0xb9, 0x41, struct limen_request)
/* Sets size to that of the status, and fills the buffer if it fits. */
#define LIMEN_STATUS		_IOWR(0xb9, 0x42, struct limen_request)
#define LIMEN_SET_LOCKED	_IOWR(0xb9, 0x43, __u32)
/* The argument says whether drops are to show their payloads. */
#define LIMEN_WATCH		_IOWR(0xb9, 0x44, __u32)
/* The buffer holds all the exemptions. They outlast an install. */
#define LIMEN_EXEMPT		_IOWR(0xb9, 0x45, struct limen_request)
#define LIMEN_REVISION		_IOWR(0xb9, 0x46, __u32)

#endif
