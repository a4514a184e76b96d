// SPDX-License-Identifier: GPL-2.0
/*
 * The opening of any node that belongs to a USB device. A device number leads
 * to its device only by sleeping, so each node is noted as it is made.
 */

#include <linux/fs.h>
#include <linux/hashtable.h>
#include <linux/slab.h>

#include "usb.h"

/* It lasts until its USB device is freed, or its number is given out again. */
struct node {
	struct hlist_node link;
	dev_t number;
	bool is_block;
	char subsystem[sizeof_field(struct limen_record, subsystem.bytes)];
	struct owner {
		struct usb_device *device;
		bool has_interface;
		struct usb_interface_descriptor interface;
	} owner;
};

static DEFINE_HASHTABLE(nodes, 8);
static DEFINE_SPINLOCK(nodes_lock);

static struct node *find(dev_t number, bool is_block)
{
	struct node *node;

	hash_for_each_possible(nodes, node, link, number) {
		if (node->number == number && node->is_block == is_block)
			return node;
	}
	return NULL;
}

static void discard(struct node *node)
{
	hash_del(&node->link);
	kfree(node);
}

/* Takes one step down the tree of devices. */
static void descend(struct owner *owner, struct device *device)
{
	if (limen_is_of_type(device, "usb_device")) {
		*owner = (struct owner){ to_usb_device(device) };
	} else if (limen_is_of_type(device, "usb_interface")) {
		owner->has_interface = true;
		owner->interface = to_usb_interface(device)->cur_altsetting->desc;
	}
}

static int note(const struct device *device, const struct owner *owner)
{
	const char *subsystem = device->bus ? device->bus->name : device->class ? device->class->name : "";
	struct node *node = NULL, *old;
	bool is_block = !strcmp(subsystem, "block");
	unsigned long interrupts;

	if (owner->device) {
		node = kmalloc(sizeof(*node), GFP_ATOMIC);
		if (!node)
			return -ENOMEM;
		*node = (struct node){ .number = device->devt, .is_block = is_block, .owner = *owner };
		strscpy(node->subsystem, subsystem, sizeof(node->subsystem));
	}
	spin_lock_irqsave(&nodes_lock, interrupts);
	old = find(device->devt, is_block);
	if (old)
		discard(old);
	if (node)
		hash_add(nodes, &node->link, node->number);
	spin_unlock_irqrestore(&nodes_lock, interrupts);
	return 0;
}

/* A node that cannot be noted is not made. */
static bool addition_drops(void *first, void *second)
{
	struct device *device = first, *above, *interface = NULL;
	struct owner owner = { 0 };

	if (!device || !MAJOR(device->devt))
		return false;
	for (above = device; above && !limen_is_of_type(above, "usb_device"); above = above->parent)
		interface = above;
	if (above)
		descend(&owner, above);
	if (above && interface)
		descend(&owner, interface);
	return note(device, &owner);
}

static int refuse_addition(struct device *device)
{
	return -ENOMEM;
}

static int note_tree(struct device *device, void *above)
{
	struct owner owner = *(struct owner *)above;

	/* It has a turn of its own. */
	if (limen_is_of_type(device, "usb_device") && owner.device)
		return 0;
	descend(&owner, device);
	return (MAJOR(device->devt) ? note(device, &owner) : 0) ?: device_for_each_child(device, &owner, note_tree);
}

static int note_usb_device(struct usb_device *device, void *unused)
{
	return note_tree(&device->dev, &(struct owner){ 0 });
}

static int start(void)
{
	return usb_for_each_dev(NULL, note_usb_device);
}

/* NULL is every device. */
static void forget(const struct usb_device *device)
{
	unsigned long interrupts;
	struct hlist_node *next;
	struct node *node;
	int bucket;

	spin_lock_irqsave(&nodes_lock, interrupts);
	hash_for_each_safe(nodes, bucket, next, node, link) {
		if (!device || node->owner.device == device)
			discard(node);
	}
	spin_unlock_irqrestore(&nodes_lock, interrupts);
}

static void stop(void)
{
	forget(NULL);
}

static bool note_release(void *first, void *second)
{
	struct usb_device *device = to_usb_device((struct device *)first);

	forget(device);
	limen_forget(device);
	return false;
}

static bool open_drops(void *first, void *second)
{
	struct limen_event event = { .kind = LIMEN_KIND_OPEN, .is_call = true };
	const struct inode *inode = first;
	const struct file *file = second;
	unsigned long interrupts;
	bool drops = false;
	struct node *node;

	limen_process_prepare(LIMEN_KIND_OPEN);
	/* The lock keeps the device from being freed. */
	spin_lock_irqsave(&nodes_lock, interrupts);
	node = find(inode->i_rdev, S_ISBLK(inode->i_mode));
	if (node && limen_usb_begin(&event, node->owner.device,
				    node->owner.has_interface ? &node->owner.interface : NULL)) {
		event.record->open_writes = (file->f_flags & O_ACCMODE) != O_RDONLY;
		limen_set_text(event.record->subsystem, node->subsystem);
		drops = limen_event_drops(&event);
	}
	spin_unlock_irqrestore(&nodes_lock, interrupts);
	return drops;
}

static int refuse_open(struct inode *inode, struct file *file)
{
	return -EPERM;
}

static struct limen_hook hooks[] = {
	{ LIMEN_USB_CORE, "usb_release_dev", LIMEN_ON(OPEN), note_release },
	{ NULL, "device_add", LIMEN_ON(OPEN), addition_drops, refuse_addition },
	{ NULL, "chrdev_open", LIMEN_ON(OPEN), open_drops, refuse_open },
	{ NULL, "blkdev_open", LIMEN_ON(OPEN), open_drops, refuse_open },
};

static struct limen_subsystem limen_open = {
	.owner = THIS_MODULE,
	.kinds = LIMEN_ON(OPEN),
	.hooks = hooks,
	.hook_count = ARRAY_SIZE(hooks),
	.start = start,
	.stop = stop,
};
module_limen_subsystem(limen_open);

MODULE_DESCRIPTION("Limen's hooks for the nodes of USB devices");
MODULE_LICENSE("GPL");
