// SPDX-License-Identifier: MIT OR Apache-2.0
/* A kernel whose `lsm=` leaves out bpf takes programs for its hooks, and never runs them. This one shows that it ran. */

#include "helpers.h"

MAP(ran, ARRAY, __u32, __u32, 1, 0);

SECTION("lsm/file_open") int note_open(void)
{
	__u32 first = 0, *has_run = map_lookup_elem(&ran, &first);

	if (has_run)
		*has_run = true;
	return 0;
}
