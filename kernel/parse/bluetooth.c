// SPDX-License-Identifier: GPL-2.0
/* The twin of the walks in replay/bluetooth.rs. */

#include "parse.h"

/* Each report is a type, an address with its type, a length, that much data, and a strength. */
__u8 limen_advert_length(const __u8 *event, size_t size)
{
	size_t at = 4 + 8, left;
	__u8 longest = 0;

	if (size < 4 || event[0] != 0x3e || event[2] != 2)
		return 0;
	for (left = event[3]; left && at < size; left--, at += 10 + event[at]) {
		if (event[at] > longest)
			longest = event[at];
	}
	return longest;
}

/* A signalling command that claims more than is left gets what is left. */
size_t limen_command_size(const __u8 *command, size_t left)
{
	return left < 4 ? left : limen_least(left, 4 + limen_le16(command + 2));
}
