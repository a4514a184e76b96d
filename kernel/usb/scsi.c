// SPDX-License-Identifier: GPL-2.0
/*
 * SCSI commands to USB storage. The kernel's own are judged as they are queued,
 * where one can be failed cleanly. Those that anything else sends, such as a
 * program through usbfs, are found in its transfers.
 */

#include <linux/usb.h>
#include <linux/usb/storage.h>
#include <linux/usb/uas.h>
#include <scsi/scsi_cmnd.h>
#include <scsi/scsi_device.h>
#include <scsi/scsi_host.h>

#include "flow.h"
#include "usb.h"

#define WRITE_PROTECTED 0x27
#define BLOCK_BYTES 16

enum { BULK_ONLY_HOOK, UAS_HOOK, TRANSFER_HOOK, DISK_HOOK, MARK_HOOK, ANSWER_HOOK, HOOKS };
static struct limen_hook hooks[HOOKS];

static void describe(struct limen_event *event, const u8 *block, u32 size, u16 lun)
{
	event->record->lun = lun;
	memcpy(event->record->payload.bytes, block, limen_event_packet(event, size));
}

/* An empty block is a command that cannot be read. */
static bool command_drops(struct usb_device *device, const struct usb_host_interface *setting,
			  const u8 *block, u32 size, u16 lun)
{
	struct limen_event event = { .kind = LIMEN_KIND_SCSI, .is_call = true };

	if (!limen_usb_begin(&event, device, &setting->desc))
		return false;
	describe(&event, block, size, lun);
	return limen_event_drops(&event);
}

static bool begin_flow(struct limen_event *event, const void *source, unsigned long key)
{
	const struct usb_host_interface *setting = (const void *)key;

	event->kind = LIMEN_KIND_SCSI;
	return limen_usb_begin(event, (struct usb_device *)source, &setting->desc);
}

static noinline struct limen_flow *decide_flow(struct usb_device *device, const struct usb_host_interface *setting)
{
	const struct limen_flow pattern = { .key = (unsigned long)setting, .device = device, .interface = &setting->desc };

	return limen_flow_decide(&pattern, device, begin_flow, NULL);
}

static bool queued_drops(void *first, void *second)
{
	struct usb_interface *interface = to_usb_interface(((struct Scsi_Host *)first)->shost_gendev.parent);
	struct usb_device *device = interface_to_usbdev(interface);
	const struct usb_host_interface *setting = interface->cur_altsetting;
	const struct scsi_cmnd *command = second;
	u8 block[sizeof(command->cmnd)] = { 0 };
	u32 size = min_t(u32, command->cmd_len, sizeof(block)), sent = size;
	u16 lun = command->device->lun & 0x3fff;
	struct limen_event *event;
	struct limen_flow *flow;

	/* Nothing reaches a device that has gone, and it does not come back. */
	if (READ_ONCE(device->state) == USB_STATE_NOTATTACHED)
		return false;
	/* As it is sent, and so as a capture has it. */
	if (setting->desc.bInterfaceProtocol == USB_PR_UAS)
		sent = max_t(u32, ALIGN(size, 4), BLOCK_BYTES);
	flow = limen_flow_find((unsigned long)setting) ?: decide_flow(device, setting);
	if (flow && flow->decision.passes) {
		limen_decision_count(&flow->decision, sent);
		return false;
	}
	memcpy(block, command->cmnd, size);
	event = limen_flow_event(flow, true);
	if (!event)
		return command_drops(device, setting, block, sent, lun);
	describe(event, block, sent, lun);
	return limen_flow_event_drops(flow);
}

/* As a drive whose switch is set would answer, so nothing is retried or reset. */
static int refuse_queued(struct Scsi_Host *host, struct scsi_cmnd *command)
{
	scsi_build_sense(command, 0, DATA_PROTECT, WRITE_PROTECTED, 0);
	scsi_set_resid(command, scsi_bufflen(command));
	scsi_done(command);
	return 0;
}

static bool is_storage(const struct usb_host_interface *setting)
{
	return setting->desc.bInterfaceClass == USB_CLASS_MASS_STORAGE;
}

static bool stores_through(const struct usb_host_interface *setting, unsigned int address)
{
	return is_storage(setting) && limen_usb_endpoint(setting, address);
}

static bool takes_requests(const struct usb_host_interface *setting, unsigned int unused)
{
	return is_storage(setting) && setting->desc.bInterfaceProtocol <= USB_PR_CB;
}

static bool takes_wrappers(const struct usb_host_interface *setting, unsigned int address)
{
	return stores_through(setting, address) && setting->desc.bInterfaceProtocol > USB_PR_CB &&
	       setting->desc.bInterfaceProtocol != USB_PR_UAS;
}

static bool takes_units(const struct usb_host_interface *setting, unsigned int address)
{
	const struct usb_host_endpoint *endpoint = limen_usb_endpoint(setting, address);
	const u8 *extra = endpoint ? endpoint->extra : NULL;
	size_t left = endpoint ? endpoint->extralen : 0;

	if (!is_storage(setting) || setting->desc.bInterfaceProtocol != USB_PR_UAS)
		return false;
	for (; limen_descriptor_fits(extra, left); left -= extra[0], extra += extra[0]) {
		if (extra[0] > 2 && extra[1] == USB_DT_PIPE_USAGE && extra[2] == CMD_PIPE_ID)
			return true;
	}
	return false;
}

/* A buffer that usbfs has mapped can be changed after it has been judged. */
static bool read_steadily(const struct urb *urb, u32 offset, void *to, u32 size)
{
	return !(urb->transfer_flags & URB_NO_TRANSFER_DMA_MAP) && limen_usb_copy(urb, offset, to, size);
}

static noinline bool request_drops(struct urb *urb)
{
	u32 size = min_t(u32, urb->transfer_buffer_length, BLOCK_BYTES);
	const struct usb_host_interface *setting;
	u8 block[BLOCK_BYTES];

	if ((urb->setup_packet[0] & (USB_DIR_IN | USB_TYPE_MASK)) != USB_TYPE_CLASS || urb->setup_packet[1])
		return false;
	setting = limen_usb_find_setting(urb->dev, takes_requests, 0);
	return setting && command_drops(urb->dev, setting, block, read_steadily(urb, 0, block, size) ? size : 0, 0);
}

/* Some drives mind only a wrapper's signature, and some only its length. */
static bool wrapper_drops(struct urb *urb, const struct usb_host_interface *setting, u32 offset)
{
	u32 left = urb->transfer_buffer_length - offset;
	struct bulk_cb_wrap wrapper = { 0 };

	if (read_steadily(urb, offset, &wrapper, min_t(u32, left, US_BULK_CB_WRAP_LEN)) &&
	    wrapper.Signature != cpu_to_le32(US_BULK_CB_SIGN) && left != US_BULK_CB_WRAP_LEN)
		return false;
	return command_drops(urb->dev, setting, wrapper.CDB,
			     left < US_BULK_CB_WRAP_LEN ? 0 : min(wrapper.Length & 0x1f, BLOCK_BYTES),
			     wrapper.Lun & 15);
}

static bool unit_drops(struct urb *urb, const struct usb_host_interface *setting, u32 offset)
{
	u32 left = urb->transfer_buffer_length - offset;
	struct command_iu unit = { 0 };
	bool is_read = read_steadily(urb, offset, &unit, min_t(u32, left, sizeof(unit)));

	if (is_read && unit.iu_id != IU_ID_COMMAND)
		return false;
	return command_drops(urb->dev, setting, unit.cdb, is_read && left >= sizeof(unit) ? BLOCK_BYTES : 0,
			     (unit.lun.scsi_lun[0] & 0x3f) << 8 | unit.lun.scsi_lun[1]);
}

/*
 * The sender can put the drive in any state and any setting without the
 * kernel's knowing. So whatever packet could be a command is taken for one.
 */
static noinline bool bulk_drops(struct urb *urb, const struct usb_endpoint_descriptor *endpoint)
{
	u8 address = endpoint->bEndpointAddress;
	const struct usb_host_interface *bulk_only = limen_usb_find_setting(urb->dev, takes_wrappers, address);
	const struct usb_host_interface *uas = limen_usb_find_setting(urb->dev, takes_units, address);
	u32 packet = max(usb_endpoint_maxp(endpoint), 8), offset;

	for (offset = 0; (bulk_only || uas) && offset < urb->transfer_buffer_length; offset += packet) {
		if ((bulk_only && wrapper_drops(urb, bulk_only, offset)) || (uas && unit_drops(urb, uas, offset)))
			return true;
	}
	return false;
}

static bool is_sent_by(const struct urb *urb, const struct limen_hook *hook)
{
	const struct module *driver = READ_ONCE(hook->owner);

	return driver && within_module((unsigned long)urb->complete, driver);
}

/*
 * A storage driver sends the commands that were judged as they were queued, and
 * those with which it sets a card reader up. No process can rename a kernel thread.
 */
static bool is_from_a_driver(const struct urb *urb)
{
	return is_sent_by(urb, &hooks[BULK_ONLY_HOOK]) || is_sent_by(urb, &hooks[UAS_HOOK]) ||
	       (in_task() && current->flags & PF_KTHREAD && !strcmp(current->comm, "usb-storage"));
}

/* This comes before the USB core's own checks. */
static bool transfer_drops(void *first, void *flags)
{
	const struct usb_host_endpoint *endpoint;
	struct urb *urb = first;

	if (!urb || !urb->dev)
		return false;
	endpoint = usb_pipe_endpoint(urb->dev, urb->pipe);
	if (!endpoint)
		return false;
	if (usb_endpoint_xfer_control(&endpoint->desc))
		return urb->setup_packet && !is_from_a_driver(urb) && request_drops(urb);
	return usb_endpoint_is_bulk_out(&endpoint->desc) && limen_usb_has_class(urb->dev, USB_CLASS_MASS_STORAGE) &&
	       !is_from_a_driver(urb) && bulk_drops(urb, &endpoint->desc);
}

static int refuse_transfer(struct urb *urb, gfp_t flags)
{
	return -EPERM;
}

static void stop(void)
{
	limen_flows_forget(NULL);
}

static struct limen_hook hooks[HOOKS] = {
	[BULK_ONLY_HOOK] = { LIMEN_IN(CONFIG_USB_STORAGE, "usb_storage"), "queuecommand", LIMEN_ON(SCSI),
			     queued_drops, refuse_queued },
	[UAS_HOOK] = { LIMEN_IN(CONFIG_USB_UAS, "uas"), "uas_queuecommand", LIMEN_ON(SCSI),
		       queued_drops, refuse_queued },
	[TRANSFER_HOOK] = { LIMEN_USB_CORE, "usb_submit_urb", LIMEN_ON(SCSI), transfer_drops, refuse_transfer },
	[DISK_HOOK] = { NULL, "device_add_disk", LIMEN_ON(SCSI), limen_readonly_note_disk },
	[MARK_HOOK] = { NULL, "set_disk_ro", LIMEN_ON(SCSI), limen_readonly_keeps_mark, limen_readonly_mark },
	[ANSWER_HOOK] = { LIMEN_IN(CONFIG_SCSI, "scsi_mod"), "scsi_finish_command", LIMEN_ON(SCSI),
			  limen_readonly_note_answer },
};

static struct limen_subsystem limen_scsi = {
	.owner = THIS_MODULE,
	.kinds = LIMEN_ON(SCSI),
	.hooks = hooks,
	.hook_count = HOOKS,
	.stop = stop,
	.refresh = limen_readonly_refresh,
};

static int __init limen_scsi_init(void)
{
	return limen_readonly_init() ?: limen_subsystem_register(&limen_scsi);
}

static void __exit limen_scsi_exit(void)
{
	limen_subsystem_unregister(&limen_scsi);
	limen_readonly_exit();
}

module_init(limen_scsi_init);
module_exit(limen_scsi_exit);
MODULE_DESCRIPTION("Limen's hooks for USB storage");
MODULE_LICENSE("GPL");
