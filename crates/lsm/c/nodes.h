/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* A node's number does not lead to its device, so each node is noted before it exists. */
#pragma once

#include "kernel.h"
#include "maps.h"

#define MAX_ANCESTORS 256

/* Compares without a branch, which the verifier would have to follow. */
#define IS(text, literal) ({					\
	char difference_ = 0;					\
								\
	_Pragma("unroll")					\
	for (unsigned int i_ = 0; i_ < sizeof(literal); i_++) {	\
		difference_ |= (text)[i_] ^ (literal)[i_];	\
		opaque(difference_);				\
	}							\
	!difference_;						\
})

struct ascent {
	struct device *at;
	struct node node;
};

static void note_interface(struct node *node, struct device *device)
{
	struct usb_interface *interface = CONTAINER(device, struct usb_interface, dev);
	struct usb_host_interface *setting = READ(interface, cur_altsetting);

	node->has_interface = true;
	node->interface = READ(setting, desc.bInterfaceClass) << 16 | READ(setting, desc.bInterfaceSubClass) << 8 |
			  READ(setting, desc.bInterfaceProtocol);
	node->interface_number = READ(setting, desc.bInterfaceNumber);
	node->setting = READ(setting, desc.bAlternateSetting);
}

static long ascend(__u32 step, struct ascent *ascent)
{
	struct device *device = ascent->at;
	char type[16] = { 0 };

	probe_read_kernel_str(type, sizeof(type), READ(READ(device, type), name));
	if (IS(type, "usb_device")) {
		ascent->node.device = READ(device, devt);
		return STOP;
	}
	if (IS(type, "usb_interface"))
		note_interface(&ascent->node, device);
	else if (IS(type, "scsi_device"))
		ascent->node.is_scsi = true;
	else if (IS(type, "disk"))
		ascent->node.disk = READ(device, devt);
	ascent->at = READ(device, parent);
	return ascent->at ? CONTINUE : STOP;
}

SECTION("fentry/device_add") int note_node(__u64 *arguments)
{
	struct ascent ascent = { (struct device *)arguments[0] };
	struct device *device = ascent.at;
	struct node *node = &ascent.node;
	__u32 number = READ(device, devt);
	struct bus_type *bus = READ(device, bus);
	struct counters *counts;
	__u64 key = number;

	if (!(number >> MINOR_BITS))
		return 0;
	probe_read_kernel_str(node->subsystem, sizeof(node->subsystem),
			      bus ? READ(bus, name) : READ(READ(device, class), name));
	if (IS(node->subsystem, "block")) {
		key |= BLOCK_NODE;
		map_delete_elem(&marked, &number);
	}
	loop(MAX_ANCESTORS, ascend, &ascent, 0);
	/* What was known under this number is of a device that has gone. */
	if (key == node->device)
		map_delete_elem(&devices, &number);
	if (!node->device)
		map_delete_elem(&nodes, &key);
	else if (map_update_elem(&nodes, &key, node, BPF_ANY) && (counts = element(&counters, 0)))
		counts->lost++;
	return 0;
}

INLINE struct node *node_of(struct file *file)
{
	struct inode *inode = file->f_inode;
	__u16 type = inode->i_mode & 0170000;
	__u64 key = inode->i_rdev;

	if (type == 0060000)
		key |= BLOCK_NODE;
	else if (type != 0020000)
		return NULL;
	return map_lookup_elem(&nodes, &key);
}
