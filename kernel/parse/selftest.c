// SPDX-License-Identifier: GPL-2.0
/*
 * The parsers in user space, for crates/peripherals/src/kernel/agreement.rs.
 * Each line of input is a letter and two runs of hexadecimal, and gets a line
 * in answer. Buffers have no spare room, so a sanitizer sees any overrun.
 */
#include <stdio.h>
#include <stdlib.h>

#include "parse.h"

struct bytes {
	__u8 *data;
	size_t size;
};

static struct bytes unhex(char **text)
{
	char *digits = strsep(text, " \n");
	struct bytes bytes = { malloc(strlen(digits) / 2), strlen(digits) / 2 };

	for (size_t i = 0; i < bytes.size; i++)
		bytes.data[i] = strtol((char[3]){ digits[2 * i], digits[2 * i + 1] }, NULL, 16);
	return bytes;
}

static void print_report(struct bytes descriptor, struct bytes report)
{
	struct limen_layout layout = { 0 };
	struct limen_record record;

	if (!limen_layout_parse(&layout, descriptor.data, descriptor.size)) {
		printf("unreadable");
		return;
	}
	layout.inputs = malloc(layout.input_count * sizeof(*layout.inputs));
	layout.usages = malloc(layout.usages_count * sizeof(*layout.usages));
	limen_layout_parse(&layout, descriptor.data, descriptor.size);
	printf("%d ", limen_layout_read(&layout, report.data, report.size, &record));
	for (size_t i = 0; i < sizeof(record.keys); i++)
		printf("%02x", ((__u8 *)&record.keys)[i]);
	for (size_t i = 0; record.has_usages == LIMEN_PRESENT && i < sizeof(record.usages); i++)
		printf("%02x", ((__u8 *)&record.usages)[i]);
	free(layout.inputs);
	free(layout.usages);
}

static void print_bluetooth(struct bytes event, struct bytes frame)
{
	printf("%d", limen_advert_length(event.data, event.size));
	for (size_t at = 0, size; at < frame.size; at += size) {
		size = limen_command_size(frame.data + at, frame.size - at);
		printf(" %zu", size);
	}
}

int main(void)
{
	static char line[1 << 16];

	while (fgets(line, sizeof(line), stdin)) {
		char *rest = line + 2;
		struct bytes first = unhex(&rest), second = unhex(&rest);

		if (line[0] == 'v')
			printf("%d", limen_reply_is_valid(first.data, second.data, second.size));
		else if (line[0] == 'h')
			print_report(first, second);
		else
			print_bluetooth(first, second);
		putchar('\n');
		free(first.data);
		free(second.data);
	}
	return 0;
}
