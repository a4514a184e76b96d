// SPDX-License-Identifier: MIT OR Apache-2.0
/* The programs that enforce one policy's rules on opens and on storage. */

#include "judge.h"
#include "nodes.h"
#include "process.h"
#include "storage.h"

SECTION("lsm/file_open") int check_open(__u64 *arguments)
{
	struct file *file = (struct file *)arguments[0];
	struct node *node = node_of(file);
	struct device_facts *device;
	struct limen_record *record;

	if (!node)
		return 0;
	/* A device that Limen has yet to read stays closed. */
	device = element(&devices, node->device);
	if (device && device->is_exempt)
		return 0;
	record = device ? begin(device, node, LIMEN_KIND_OPEN) : NULL;
	if (!record)
		return fail_if(!monitor, EPERM);
	record->open_writes = (file->f_flags & 3) != 0;
	record->subsystem.count =
		probe_read_kernel_str(record->subsystem.bytes, sizeof(record->subsystem.bytes), node->subsystem) - 1;
	describe_process(record);
	record->payload.count = 0;
	return fail_if(is_refused(node, LIMEN_KIND_OPEN, verdict_on(record)), EPERM);
}
