// SPDX-License-Identifier: MIT OR Apache-2.0
/* A kernel whose `lsm=` leaves out bpf takes programs for its hooks, and never runs them. This one shows that it ran. */

#include "helpers.h"

MAP(ran, ARRAY, __u32, __u32, 1, 0);

SECTION("lsm/file_open") int note_open(void)
{
	__u32 first = 0, one = 1, *has_run = map_lookup_elem(&ran, &first);

	/* The strictest lockdown takes this helper away, and the other programs need it. */
	if (has_run)
		probe_read_kernel(has_run, sizeof(*has_run), &one);
	return 0;
}
