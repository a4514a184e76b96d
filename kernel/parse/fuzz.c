// SPDX-License-Identifier: GPL-2.0
/*
 * The parsers under libFuzzer, for scripts/fuzz. An input is a 16-bit length,
 * that many bytes of a descriptor or an event, and a report. Buffers have no
 * spare room, so a sanitizer sees any overrun.
 */
#include <assert.h>
#include <stdlib.h>

#include "parse.h"

static __u8 *copy(const __u8 *data, size_t size)
{
	return memcpy(malloc(size), data, size);
}

static void check_record(const struct limen_record *record)
{
	unsigned int keys = 0;

	for (size_t i = 0; i < sizeof(record->keys.bits); i++)
		keys += __builtin_popcount(record->keys.bits[i]);
	assert(keys == record->keys.count);
	assert(record->usages.count <= LIMEN_LIST_ITEMS);
	assert(record->has_usages == LIMEN_PRESENT || record->usages.count == LIMEN_LIST_ITEMS);
}

static void read_report(const __u8 *descriptor, size_t size, const __u8 *report, size_t report_size)
{
	struct limen_layout counted = { 0 }, layout = { 0 };
	struct limen_record record;

	if (!limen_layout_parse(&counted, descriptor, size))
		return;
	layout.inputs = malloc(counted.input_count * sizeof(*layout.inputs));
	layout.usages = malloc(counted.usages_count * sizeof(*layout.usages));
	assert(limen_layout_parse(&layout, descriptor, size));
	assert(layout.input_count == counted.input_count && layout.usages_count == counted.usages_count);
	limen_layout_read(&layout, report, report_size, &record);
	check_record(&record);
	free(layout.inputs);
	free(layout.usages);
}

static void read_bluetooth(const __u8 *data, size_t size)
{
	__u8 longest = limen_advert_length(data, size);

	assert(!longest || memchr(data, longest, size));
	for (size_t at = 0, step; at < size; at += step) {
		step = limen_command_size(data + at, size - at);
		assert(step && step <= size - at);
	}
}

int LLVMFuzzerTestOneInput(const __u8 *data, size_t size)
{
	size_t first_size, second_size;
	__u8 *first, *second;

	if (size < 2)
		return 0;
	first_size = limen_least(limen_le16(data), size - 2);
	second_size = size - 2 - first_size;
	first = copy(data + 2, first_size);
	second = copy(data + 2 + first_size, second_size);

	/* Eight bytes are also a setup packet, to which the descriptor is the reply. */
	if (second_size == 8)
		limen_reply_is_valid(second, first, first_size);
	read_report(first, first_size, second, second_size);
	read_bluetooth(first, first_size);
	free(first);
	free(second);
	return 0;
}
