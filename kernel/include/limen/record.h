/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * What a hook tells programs about one event. Generated from
 * crates/peripherals/src/layout.rs by the tests, with LIMEN_UPDATE=1.
 *
 * A member named has_* says whether those after it are there. Members that an
 * event's kind lacks, and bytes past a count, hold leftovers.
 */
#ifndef LIMEN_RECORD_H
#define LIMEN_RECORD_H

#include <linux/types.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The record is little-endian"
#endif

#define LIMEN_RECORD_FINGERPRINT 0xe3e3056d
#define LIMEN_LIST_ITEMS 16
#define LIMEN_VARIABLES 16

enum limen_kind {
	LIMEN_KIND_USB = 2,
	LIMEN_KIND_SCSI = 3,
	LIMEN_KIND_OPEN = 4,
	LIMEN_KIND_HCI = 5,
	LIMEN_KIND_L2CAP = 6,
	LIMEN_KIND_NCI = 7,
};

enum limen_presence {
	LIMEN_ABSENT = 0,
	LIMEN_PRESENT = 1,
	LIMEN_UNREADABLE = 2,
};

typedef __s64 limen_s64 __attribute__((aligned(4)));

/* Spare places repeat the first item. */
struct limen_list {
	__u32 count;
	__u32 items[LIMEN_LIST_ITEMS];
};

struct limen_set {
	__u32 count;
	__u8 bits[32];
};

struct limen_record {
	__u8 kind;
	__u8 has_device;
	__u8 before_4[2];
	__u8 device[18];
	__u8 has_serial;
	__u8 before_24[1];
	struct { __u32 count; __u8 bytes[256]; } serial;
	__u8 has_product;
	__u8 before_288[3];
	struct { __u32 count; __u8 bytes[256]; } product;
	__u8 has_manufacturer;
	__u8 before_552[3];
	struct { __u32 count; __u8 bytes[256]; } manufacturer;
	__u8 has_hash;
	__u8 before_816[3];
	struct { __u32 count; __u8 bytes[48]; } hash;
	__u8 has_parent_hash;
	__u8 before_872[3];
	struct { __u32 count; __u8 bytes[48]; } parent_hash;
	__u8 has_port;
	__u8 before_928[3];
	struct { __u32 count; __u8 bytes[28]; } port_name;
	struct { __u32 count; __u8 bytes[28]; } devpath;
	__u8 port;
	__u8 before_996[3];
	struct { __u32 count; __u8 bytes[28]; } connect_type;
	__u8 has_address;
	__u8 before_1030[1];
	__u16 bus;
	__u8 address;
	__u8 root_hub;
	__u8 was_present;
	__u8 authorized;
	__u8 has_layout;
	__u8 before_1038[1];
	__u16 interface_count;
	struct { __u32 count; __u8 bytes[256]; } interface_order;
	__u8 has_interfaces;
	__u8 before_1304[3];
	struct limen_list interfaces;
	__u8 has_interface;
	__u8 before_1376[3];
	__u32 interface;
	__u8 interface_number;
	__u8 setting;
	__u8 has_peer;
	__u8 before_1384[1];
	__u8 peer[6];
	__u8 peer_type;
	__u8 link_type;
	__u8 role;
	__u8 has_link;
	__u8 before_1396[2];
	__u8 own[6];
	__u8 own_type;
	__u8 before_1404[1];
	__u16 link_state;
	__u8 mode;
	__u8 key_type;
	__u8 auth_type;
	__u8 security;
	__u8 capability;
	__u8 has_direction;
	__u8 from_device;
	__u8 transfer_type;
	__u8 endpoint;
	__u8 urb_type;
	__u32 pipe;
	__u8 hci_type;
	__u8 has_setup;
	__u8 before_1424[2];
	struct { __u32 count; __u8 bytes[8]; } setup;
	__u8 has_buffer;
	__u8 before_1440[3];
	__u32 buffer_length;
	__u32 urb_length;
	limen_s64 status;
	__u8 has_urb;
	__u8 before_1460[3];
	__u32 transfer_flags;
	__u32 interval;
	__u32 start_frame;
	__u8 has_packets;
	__u8 before_1476[3];
	__u32 packets;
	__u32 errors;
	__u8 has_stream;
	__u8 before_1488[3];
	__u32 stream;
	__u8 has_priority;
	__u8 before_1496[3];
	__u32 priority;
	__u16 lun;
	__u16 commands;
	__u16 command_index;
	__u8 before_1508[2];
	__u32 command_bytes;
	__u8 advert_length;
	__u8 open_writes;
	__u8 before_1516[2];
	struct { __u32 count; __u8 bytes[28]; } subsystem;
	__u16 vendor;
	__u16 model;
	__u16 subsystem_vendor;
	__u16 subsystem_model;
	__u32 class;
	__u8 removable;
	__u8 translated;
	__u8 has_check;
	__u8 malformed;
	__u8 has_report;
	__u8 before_1568[3];
	struct limen_set pressed;
	struct limen_set keys;
	__u32 key_gap;
	__u8 has_usages;
	__u8 before_1648[3];
	struct limen_list usages;
	__u8 has_process;
	__u8 before_1720[3];
	__u32 pid;
	__u32 ppid;
	__u32 pgid;
	__u32 uid;
	__u32 euid;
	__u32 gid;
	__u32 egid;
	struct { __u32 count; __u8 bytes[20]; } comm;
	__u8 has_exe;
	__u8 before_1776[3];
	struct { __u32 count; __u8 bytes[256]; } exe;
	__u8 has_cgroup;
	__u8 before_2040[3];
	struct { __u32 count; __u8 bytes[256]; } cgroup;
	__u8 has_screen;
	__u8 locked;
	__u8 has_age;
	__u8 before_2304[1];
	__u32 age;
	__u8 flags[16];
	__u32 counters[LIMEN_VARIABLES];
	__u16 censuses[LIMEN_VARIABLES];
	__u32 length;
	struct { __u32 count; __u8 bytes[1040]; } payload;
};

_Static_assert(sizeof(struct limen_record) == 3468, "the record has no hidden padding");

#define LIMEN_EACH_PRESENCE(apply) \
	apply(has_device) \
	apply(has_serial) \
	apply(has_product) \
	apply(has_manufacturer) \
	apply(has_hash) \
	apply(has_parent_hash) \
	apply(has_port) \
	apply(has_address) \
	apply(has_layout) \
	apply(has_interfaces) \
	apply(has_interface) \
	apply(has_peer) \
	apply(has_link) \
	apply(has_direction) \
	apply(has_setup) \
	apply(has_buffer) \
	apply(has_urb) \
	apply(has_packets) \
	apply(has_stream) \
	apply(has_priority) \
	apply(has_check) \
	apply(has_report) \
	apply(has_usages) \
	apply(has_process) \
	apply(has_exe) \
	apply(has_cgroup) \
	apply(has_screen) \
	apply(has_age)

#endif
