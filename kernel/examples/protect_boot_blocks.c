// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps WRITE (10) off the first mebibyte of any drive, and counts the
 * attempts. A drive may be sent eight of them; after that it takes no write.
 *
 *	clang -target bpf -O2 -g -Ikernel/include -I/usr/include/$(cc -dumpmachine) \
 *		-c kernel/examples/protect_boot_blocks.c
 */
#include <limen/filter.h>

#define WRITE_10	0x2a
#define BOOT_BLOCKS	2048
#define PATIENCE	8

/* A map, as libbpf's headers would declare it. Its key is a bus and an address. */
struct {
	int (*type)[BPF_MAP_TYPE_HASH];
	int (*max_entries)[256];
	__u32 *key;
	__u32 *value;
} attempts LIMEN_SECTION(".maps");

static void *(*const lookup)(void *map, const void *key) = (void *)BPF_FUNC_map_lookup_elem;
static long (*const update)(void *map, const void *key, const void *value, __u64 flags) =
	(void *)BPF_FUNC_map_update_elem;

LIMEN_FILTER(LIMEN_ON(SCSI), record)
{
	__u32 drive = record->bus << 8 | record->address, *known, count;
	const __u8 *command = record->payload.bytes;

	if (record->payload.count < 10 || command[0] != WRITE_10)
		return LIMEN_ALLOW;
	known = lookup(&attempts, &drive);
	count = known ? *known : 0;
	if (count >= PATIENCE)
		return LIMEN_DROP;
	if (command[2] || command[3] || (command[4] << 8 | command[5]) >= BOOT_BLOCKS)
		return LIMEN_ALLOW;
	count++;
	update(&attempts, &drive, &count, BPF_ANY);
	return LIMEN_DROP;
}
