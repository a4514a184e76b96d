/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Readers of what devices send. They allocate nothing and call nothing, so
 * the tests also build them in user space, to compare them with their twins
 * in crates/peripherals.
 */
#ifndef LIMEN_PARSE_H
#define LIMEN_PARSE_H

#ifdef __KERNEL__
#include <linux/string.h>
#else
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#endif
#include <limen/record.h>

static inline __u16 limen_le16(const __u8 *bytes)
{
	return bytes[0] | bytes[1] << 8;
}

static inline size_t limen_least(size_t one, size_t other)
{
	return one < other ? one : other;
}

/* Keeps each item once. False if there is no room for it. */
static inline bool limen_list_add(struct limen_list *list, __u32 item)
{
	__u32 i;

	for (i = 0; i < list->count; i++) {
		if (list->items[i] == item)
			return true;
	}
	if (list->count == LIMEN_LIST_ITEMS)
		return false;
	list->items[list->count++] = item;
	return true;
}

static inline void limen_list_finish(struct limen_list *list)
{
	__u32 i;

	for (i = list->count; i < LIMEN_LIST_ITEMS; i++)
		list->items[i] = list->count ? list->items[0] : 0;
}

/* descriptors.c */

/* Whether a whole descriptor starts here. */
static inline bool limen_descriptor_fits(const __u8 *data, size_t left)
{
	return left && data[0] >= 2 && data[0] <= left;
}

bool limen_reply_is_valid(const __u8 setup[8], const __u8 *data, size_t size);

/* report.c */

#define LIMEN_REPORT_DESCRIPTOR 0x22

struct limen_globals {
	__s64 least, most;
	__u32 page, size, count;
	__u8 report;
};

/* Usages from first to last. A short one has no page of its own. */
struct limen_usages {
	__u32 first, last;
	/* How many usages of its input come before it. */
	__u32 before;
	bool is_short;
};

struct limen_input {
	struct limen_globals globals;
	/* In bits, after any report number. */
	__u32 offset;
	__u16 first_usages, usages_count;
	/* Otherwise each item is the index of a usage. */
	bool is_variable;
};

struct limen_layout {
	struct limen_input *inputs;
	struct limen_usages *usages;
	__u16 input_count, usages_count;
	bool is_numbered;
};

/* A layout with no arrays is only told how long they must be for a second call. */
bool limen_layout_parse(struct limen_layout *layout, const __u8 *descriptor, size_t size);
/* Fills in the record's keys and usages, and returns the report's number. */
__u8 limen_layout_read(const struct limen_layout *layout, const __u8 *data, size_t size,
		       struct limen_record *record);

/* bluetooth.c */

__u8 limen_advert_length(const __u8 *event, size_t size);
/* Reads at most four bytes. */
size_t limen_command_size(const __u8 *command, size_t left);

#endif
