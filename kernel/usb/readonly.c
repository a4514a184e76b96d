// SPDX-License-Identifier: GPL-2.0
/*
 * A drive whose every write would be dropped is shown as write-protected.
 * Otherwise a file system would take data into its cache, and lose it at
 * writeback. This enforces nothing: scsi.c still judges each command.
 *
 * The drive's answers to MODE SENSE get the bit that a switch would set. Some
 * drives are never asked, or do not answer, so the disk is marked as well.
 */

#include <linux/blkdev.h>
#include <linux/slab.h>
#include <linux/wait.h>
#include <linux/workqueue.h>
#include <scsi/scsi_cmnd.h>
#include <scsi/scsi_device.h>
#include <scsi/scsi_host.h>

#include "usb.h"

#define WRITE_PROTECT_BIT 0x80
/* A drive that does not answer holds up a swap for no longer. */
#define RESCAN_TIMEOUT (5 * HZ)

struct rescan {
	struct work_struct work;
	struct scsi_device *unit;
};

static struct workqueue_struct *rescans;
static atomic_t rescans_left;
static DECLARE_WAIT_QUEUE_HEAD(rescans_done);

static bool is_barred(const struct scsi_device *unit, struct usb_interface *interface, u8 opcode, u32 size)
{
	struct limen_event event = { .kind = LIMEN_KIND_SCSI };

	if (!limen_usb_begin(&event, interface_to_usbdev(interface), &interface->cur_altsetting->desc))
		return false;
	event.record->lun = unit->lun & 0x3fff;
	limen_event_packet(&event, size);
	memset(event.record->payload.bytes, 0, size);
	event.record->payload.bytes[0] = opcode;
	return limen_event_bars_writing(&event);
}

static bool is_protected(const struct scsi_device *unit)
{
	struct device *above = unit->host->shost_gendev.parent;
	struct usb_interface *interface;

	if (!above || !limen_is_of_type(above, "usb_interface"))
		return false;
	interface = to_usb_interface(above);
	return READ_ONCE(interface_to_usbdev(interface)->state) != USB_STATE_NOTATTACHED &&
	       is_barred(unit, interface, WRITE_10, 10) && is_barred(unit, interface, WRITE_16, 16);
}

static bool is_protected_unit(const struct device *device)
{
	return device && scsi_is_sdev_device(device) && is_protected(to_scsi_device(device));
}

/* An optical drive has no such bit, and its driver never marks its disk. */
static bool has_switch(const struct scsi_device *unit)
{
	return unit->type == TYPE_DISK || unit->type == TYPE_MOD || unit->type == TYPE_RBC ||
	       unit->type == TYPE_ZBC;
}

/* Not set_disk_ro(), which may sleep. */
void limen_readonly_mark(struct gendisk *disk, bool unused)
{
	set_bit(GD_READ_ONLY, &disk->state);
}

bool limen_readonly_note_disk(void *parent, void *disk)
{
	if (is_protected_unit(parent))
		limen_readonly_mark(disk, true);
	return false;
}

/* The driver clears the mark each time that it looks at the medium. */
bool limen_readonly_keeps_mark(void *disk, void *is_read_only)
{
	/* Only the lowest byte of a bool's register is defined. */
	return !(u8)(unsigned long)is_read_only && is_protected_unit(disk_to_dev((struct gendisk *)disk)->parent);
}

/* Every command of every SCSI host ends here, so the opcode is tested first. */
bool limen_readonly_note_answer(void *first, void *unused)
{
	struct scsi_cmnd *command = first;
	u8 opcode = command->cmnd[0], flags;
	off_t offset = opcode == MODE_SENSE ? 2 : 3;

	if (opcode != MODE_SENSE && opcode != MODE_SENSE_10)
		return false;
	/* A buffer that goes to the drive may be memory that its sender can only read. */
	if (command->sc_data_direction != DMA_FROM_DEVICE || !scsi_status_is_good(command->result))
		return false;
	if (!has_switch(command->device) || !is_protected(command->device))
		return false;
	if (sg_pcopy_to_buffer(scsi_sglist(command), scsi_sg_count(command), &flags, 1, offset)) {
		flags |= WRITE_PROTECT_BIT;
		sg_pcopy_from_buffer(scsi_sglist(command), scsi_sg_count(command), &flags, 1, offset);
	}
	return false;
}

static void run_rescan(struct work_struct *work)
{
	struct rescan *rescan = container_of(work, struct rescan, work);
	struct scsi_device *unit = rescan->unit;

	if (!scsi_autopm_get_device(unit)) {
		/* Its argument changed within 6.1. */
		scsi_rescan_device(_Generic(&scsi_rescan_device,
					    void (*)(struct device *): &unit->sdev_gendev, default: unit));
		scsi_autopm_put_device(unit);
	}
	scsi_device_put(unit);
	kfree(rescan);
	if (atomic_dec_and_test(&rescans_left))
		wake_up(&rescans_done);
}

/* Has the driver ask again whether the medium is protected. */
static void start_rescan(struct scsi_device *unit)
{
	struct rescan *rescan = kmalloc(sizeof(*rescan), GFP_KERNEL | __GFP_NOFAIL);

	if (scsi_device_get(unit)) {
		kfree(rescan);
		return;
	}
	rescan->unit = unit;
	INIT_WORK(&rescan->work, run_rescan);
	atomic_inc(&rescans_left);
	queue_work(rescans, &rescan->work);
}

/* Gives 1 for the unit's disk, if it is marked as it should be. */
static int refresh_disk(struct device *device, void *context)
{
	struct scsi_device *unit = context;
	struct gendisk *disk;
	bool protect;

	if (!limen_is_of_type(device, "disk"))
		return 0;
	disk = dev_to_disk(device);
	protect = is_protected(unit);
	if (!!get_disk_ro(disk) == protect)
		return 1;
	/* Where there is a switch, only the drive knows whether the mark should go. */
	if (protect || !has_switch(unit))
		set_disk_ro(disk, protect);
	return 0;
}

static int refresh_tree(struct device *device, void *unused)
{
	struct scsi_device *unit;

	/* It has a turn of its own. */
	if (limen_is_of_type(device, "usb_device"))
		return 0;
	if (!scsi_is_sdev_device(device))
		return device_for_each_child(device, NULL, refresh_tree);
	unit = to_scsi_device(device);
	/* A unit with no disk yet may be half way through its probe, for which a rescan waits. */
	if (!device_for_each_child(device, unit, refresh_disk) && has_switch(unit))
		start_rescan(unit);
	return 0;
}

static int refresh_usb_device(struct usb_device *device, void *unused)
{
	return device_for_each_child(&device->dev, NULL, refresh_tree);
}

void limen_readonly_refresh(void)
{
	usb_for_each_dev(NULL, refresh_usb_device);
	wait_event_timeout(rescans_done, !atomic_read(&rescans_left), RESCAN_TIMEOUT);
}

int limen_readonly_init(void)
{
	rescans = alloc_workqueue("limen_scsi", WQ_UNBOUND | WQ_FREEZABLE, 0);
	return rescans ? 0 : -ENOMEM;
}

void limen_readonly_exit(void)
{
	destroy_workqueue(rescans);
}
