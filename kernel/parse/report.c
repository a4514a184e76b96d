// SPDX-License-Identifier: GPL-2.0
/* HID report descriptors, and what is active in an input report. The twin of usb/hid.rs. */

#include "parse.h"

/* Linux's limits. */
#define MAX_DESCRIPTOR_BYTES	4096
#define MAX_USAGES		12288
#define MAX_PUSHED		4
#define MAX_ITEM_BITS		256
#define MAX_REPORT_BITS		(8 * 16384)

#define KEYBOARD_PAGE 7

enum {
	INPUT = 0x80, COLLECTION = 0xa0, END_COLLECTION = 0xc0,
	USAGE_PAGE = 0x04, LOGICAL_MINIMUM = 0x14, LOGICAL_MAXIMUM = 0x24, REPORT_SIZE = 0x74,
	REPORT_ID = 0x84, REPORT_COUNT = 0x94, PUSH = 0xa4, POP = 0xb4,
	USAGE = 0x08, USAGE_MINIMUM = 0x18, USAGE_MAXIMUM = 0x28, DELIMITER = 0xa8, LONG_ITEM = 0xfc,
};

struct parser {
	struct limen_layout *layout;
	struct limen_globals globals, pushed[MAX_PUSHED];
	unsigned int pushed_count, depth;
	/* The usages that await a main item start here. */
	__u16 pending;
	__u32 usage_minimum;
	/* How many sets of alternative usages have been opened. Only the first counts. */
	unsigned int alternatives;
	__u32 offsets[256];
};

static __u64 little_endian(const __u8 *bytes, size_t size)
{
	__u64 number = 0;

	while (size--)
		number = number << 8 | bytes[size];
	return number;
}

static __s32 extended(__u32 value, unsigned int bits)
{
	return bits ? (__s32)(value << (32 - bits)) >> (32 - bits) : 0;
}

static __u32 saturating_add(__u32 usage, __u32 more)
{
	return usage + limen_least(more, (__u32)~usage);
}

static void add_usages(struct parser *parser, __u32 usage, __u32 more, bool is_short)
{
	struct limen_layout *layout = parser->layout;

	if (is_short)
		usage = parser->globals.page << 16 | (usage & 0xffff);
	if (layout->usages)
		layout->usages[layout->usages_count] =
			(struct limen_usages){ usage, saturating_add(usage, more), 0, is_short };
	layout->usages_count++;
}

/* A page that is given after its usages still applies to them. */
static void settle_usages(struct limen_usages *usages, size_t count, __u32 page)
{
	size_t i = count;

	while (i--) {
		__u32 more = usages[i].last - usages[i].first;

		if (!usages[i].is_short)
			continue;
		if (usages[i].first >> 16 == page)
			break;
		usages[i].first = page << 16 | (usages[i].first & 0xffff);
		usages[i].last = saturating_add(usages[i].first, more);
	}
	for (i = 1; i < count; i++)
		usages[i].before = usages[i - 1].before + (usages[i - 1].last - usages[i - 1].first) + 1;
}

static bool add_input(struct parser *parser, __u32 flags)
{
	const struct limen_globals *globals = &parser->globals;
	__u32 *offset = &parser->offsets[globals->report];
	struct limen_layout *layout = parser->layout;
	__u16 count = layout->usages_count - parser->pending;
	bool is_constant = flags & 1;

	layout->is_numbered |= globals->report != 0;
	if (!is_constant && count) {
		if (layout->inputs) {
			settle_usages(layout->usages + parser->pending, count, globals->page);
			layout->inputs[layout->input_count] =
				(struct limen_input){ *globals, *offset, parser->pending, count, flags & 2 };
		}
		layout->input_count++;
	}
	*offset += globals->size * globals->count;
	return *offset <= MAX_REPORT_BITS;
}

static bool take(struct parser *parser, __u8 tag, __u32 value, unsigned int bytes)
{
	struct limen_globals *globals = &parser->globals;

	if (parser->alternatives > 1 && (tag == USAGE || tag == USAGE_MINIMUM || tag == USAGE_MAXIMUM))
		return true;
	switch (tag) {
	case DELIMITER:
		parser->alternatives += value != 0;
		return true;
	case USAGE_PAGE:
		globals->page = value & 0xffff;
		return true;
	case LOGICAL_MINIMUM:
		globals->least = extended(value, 8 * bytes);
		return true;
	case LOGICAL_MAXIMUM:
		globals->most = globals->least < 0 ? (__s64)extended(value, 8 * bytes) : value;
		return true;
	case REPORT_SIZE:
		globals->size = value;
		return value <= MAX_ITEM_BITS;
	case REPORT_ID:
		globals->report = value;
		return value && value <= 255;
	case REPORT_COUNT:
		globals->count = value;
		return value <= MAX_USAGES;
	case PUSH:
		if (parser->pushed_count == MAX_PUSHED)
			return false;
		parser->pushed[parser->pushed_count++] = *globals;
		return true;
	case POP:
		if (!parser->pushed_count)
			return false;
		*globals = parser->pushed[--parser->pushed_count];
		return true;
	case USAGE:
		add_usages(parser, value, 0, bytes <= 2);
		return true;
	case USAGE_MINIMUM:
		parser->usage_minimum = value;
		return true;
	case USAGE_MAXIMUM:
		if (parser->usage_minimum <= value)
			add_usages(parser, parser->usage_minimum,
				   limen_least(value - parser->usage_minimum, MAX_USAGES), bytes <= 2);
		return true;
	case COLLECTION:
		parser->depth++;
		return true;
	case END_COLLECTION:
		return parser->depth-- > 0;
	case INPUT:
		return add_input(parser, value);
	}
	return tag != LONG_ITEM;
}

bool limen_layout_parse(struct limen_layout *layout, const __u8 *descriptor, size_t size)
{
	struct parser parser = { .layout = layout };
	size_t at = 0;

	if (size > MAX_DESCRIPTOR_BYTES)
		return false;
	layout->input_count = 0;
	layout->usages_count = 0;
	while (at < size) {
		__u8 prefix = descriptor[at++];
		unsigned int bytes = (prefix & 3) == 3 ? 4 : prefix & 3;

		if (bytes > size - at || !take(&parser, prefix & 0xfc, little_endian(descriptor + at, bytes), bytes))
			return false;
		at += bytes;
		/* A main item ends what the local ones said. */
		if (!(prefix & 0x0c)) {
			parser.pending = layout->usages_count;
			parser.usage_minimum = 0;
			parser.alternatives = 0;
		}
	}
	return !parser.depth;
}

/* By bisection, as a report can have many thousands of items. 0 is no usage. */
static __u32 nth_usage(const struct limen_usages *usages, size_t count, __u64 index)
{
	while (count > 1) {
		size_t half = count / 2;

		if (usages[half].before <= index)
			usages += half;
		count -= half;
	}
	index -= usages->before;
	return index <= usages->last - usages->first ? usages->first + index : 0;
}

/* The usage that an item with this value makes active, or 0. */
static __u32 active_usage(const struct limen_layout *layout, const struct limen_input *input,
			  __u32 index, __u32 value)
{
	const struct limen_usages *usages = layout->usages + input->first_usages;
	const struct limen_usages *last = &usages[input->usages_count - 1];
	const struct limen_globals *globals = &input->globals;
	__u32 last_index = last->before + (last->last - last->first);
	__s64 number = value;

	if (input->is_variable && !value)
		return 0;
	if (!input->is_variable) {
		if (globals->least < 0)
			number = extended(value, limen_least(globals->size, 32));
		if (number < globals->least || number > globals->most)
			return 0;
		number -= globals->least;
		if (number > last_index && number >= globals->count)
			return 0;
		index = number;
	}
	/* An input has as many usages as items, if need be by repeating its last. */
	return nth_usage(usages, input->usages_count, limen_least(index, last_index));
}

/* A report that is too short reads as if zeroes followed. */
static __u32 bits_at(const __u8 *data, size_t size, __u32 offset, unsigned int bits)
{
	size_t at = offset / 8;

	if (at >= size)
		return 0;
	return little_endian(data + at, limen_least(size - at, 5)) >> offset % 8 & ((1ULL << bits) - 1);
}

static void note_usage(struct limen_record *record, __u32 usage)
{
	__u16 key = usage;

	if (!key)
		return;
	if (usage >> 16 == KEYBOARD_PAGE && key < 256) {
		record->keys.count += !(record->keys.bits[key / 8] & 1 << key % 8);
		record->keys.bits[key / 8] |= 1 << key % 8;
	} else if (!limen_list_add(&record->usages, usage)) {
		record->has_usages = LIMEN_UNREADABLE;
	}
}

static void read_input(const struct limen_layout *layout, const struct limen_input *input,
		       const __u8 *data, size_t size, struct limen_record *record)
{
	__u32 bits = input->globals.size, i;
	size_t within = bits && 8 * size > input->offset ? (8 * size - input->offset) / bits : 0;

	for (i = 0; i < limen_least(input->globals.count, within + 2); i++) {
		__u32 value = bits_at(data, size, input->offset + i * bits, limen_least(bits, 32));

		note_usage(record, active_usage(layout, input, i, value));
	}
}

__u8 limen_layout_read(const struct limen_layout *layout, const __u8 *data, size_t size,
		       struct limen_record *record)
{
	__u8 number = 0;
	size_t i;

	if (layout->is_numbered && size) {
		number = *data++;
		size--;
	}
	record->has_report = LIMEN_PRESENT;
	record->has_usages = LIMEN_PRESENT;
	record->usages.count = 0;
	memset(&record->keys, 0, sizeof(record->keys));
	for (i = 0; i < layout->input_count; i++) {
		if (layout->inputs[i].globals.report == number)
			read_input(layout, &layout->inputs[i], data, size, record);
	}
	limen_list_finish(&record->usages);
	return number;
}
