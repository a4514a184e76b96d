// SPDX-License-Identifier: GPL-2.0
/* USB transfers, as they are submitted and as they complete. The numbers are usbmon's. */

#include <linux/scatterlist.h>
#include <linux/usb.h>
#include <linux/usb/audio.h>
#include <linux/usb/hcd.h>
#include <linux/xarray.h>

#include "flow.h"
#include "usb.h"

#define INPUT_CORE LIMEN_IN(CONFIG_INPUT, "input_core")

/*
 * A driver whose poll is refused never polls again, which would leave a
 * keyboard dead after the policy has gone. So a dropped poll goes ahead, and is
 * noted here, with its device, for its answer to be thrown away. So does a
 * request for sound, by whose answers some devices clock what they play.
 */
static DEFINE_XARRAY_FLAGS(dropped_polls, XA_FLAGS_LOCK_IRQ);

static bool is_sound_input(struct urb *urb)
{
	const struct usb_interface_descriptor *interface;

	if (!usb_endpoint_xfer_isoc(&urb->ep->desc) || !usb_urb_dir_in(urb))
		return false;
	interface = limen_usb_interface_of(urb);
	return interface && interface->bInterfaceClass == USB_CLASS_AUDIO &&
	       interface->bInterfaceSubClass == USB_SUBCLASS_AUDIOSTREAMING;
}

static bool is_poll(struct urb *urb)
{
	return (usb_endpoint_xfer_int(&urb->ep->desc) && usb_urb_dir_in(urb)) || is_sound_input(urb);
}

static bool note_dropped_poll(struct urb *urb)
{
	unsigned long interrupts;
	void *old;

	xa_lock_irqsave(&dropped_polls, interrupts);
	old = __xa_store(&dropped_polls, (unsigned long)urb / sizeof(long), urb->dev, GFP_ATOMIC);
	xa_unlock_irqrestore(&dropped_polls, interrupts);
	return !xa_is_err(old);
}

static noinline bool erase_dropped_poll(struct urb *urb)
{
	unsigned long interrupts;
	void *device;

	xa_lock_irqsave(&dropped_polls, interrupts);
	device = __xa_erase(&dropped_polls, (unsigned long)urb / sizeof(long));
	xa_unlock_irqrestore(&dropped_polls, interrupts);
	return device;
}

static __always_inline bool take_dropped_poll(struct urb *urb)
{
	return !xa_empty(&dropped_polls) && is_poll(urb) && erase_dropped_poll(urb);
}

/* NULL is every device. */
static void forget(const struct usb_device *device)
{
	unsigned long interrupts, index;
	void *owner;

	limen_keyboard_forget(device);
	limen_flows_forget(device);
	xa_lock_irqsave(&dropped_polls, interrupts);
	xa_for_each(&dropped_polls, index, owner) {
		if (!device || owner == device)
			__xa_erase(&dropped_polls, index);
	}
	xa_unlock_irqrestore(&dropped_polls, interrupts);
}

/* Isochronous packets lie apart in the buffer. */
static u32 received_bytes(const struct urb *urb)
{
	u32 end = urb->actual_length;
	int i;

	if (usb_endpoint_xfer_isoc(&urb->ep->desc)) {
		for (end = 0, i = 0; i < urb->number_of_packets; i++) {
			const struct usb_iso_packet_descriptor *packet = &urb->iso_frame_desc[i];

			if (packet->actual_length)
				end = max(end, packet->offset + packet->actual_length);
		}
	}
	return min(end, urb->transfer_buffer_length);
}

/* An event has a payload if it goes the way of the data. */
static __always_inline u32 payload_bytes(const struct urb *urb, bool is_completion)
{
	if (is_completion != !!(urb->transfer_flags & URB_DIR_IN))
		return 0;
	return is_completion ? received_bytes(urb) : urb->transfer_buffer_length;
}

/* What all the events of a flow have in common, beside their device and interface. */
static void describe_flow(struct limen_event *event, const struct urb *urb, bool is_completion)
{
	static const u8 pipe_types[] = { PIPE_CONTROL, PIPE_ISOCHRONOUS, PIPE_BULK, PIPE_INTERRUPT };
	u8 type = pipe_types[usb_endpoint_type(&urb->ep->desc)], endpoint = limen_usb_endpoint_address(urb);
	struct limen_record *record = event->record;

	limen_event_direction(event, is_completion);
	record->urb_type = is_completion ? 'C' : 'S';
	record->transfer_type = type;
	record->endpoint = endpoint;
	record->pipe = (u32)type << 30 | (endpoint & 15) << 15 | (record->address & 0x7f) << 8 |
		       (endpoint & USB_DIR_IN);
	if (type == PIPE_CONTROL)
		record->has_setup = LIMEN_PRESENT;
}

/* The rest, which differs from one event to the next. */
static __always_inline void describe(struct limen_event *event, struct urb *urb, bool is_completion, int status)
{
	struct limen_record *record = event->record;
	u8 type = record->transfer_type;
	u32 size;

	record->urb_length = is_completion ? urb->actual_length : urb->transfer_buffer_length;
	record->status = status;
	record->LIMEN_IS_BLUETOOTH = false;
	record->has_buffer = LIMEN_PRESENT;
	record->buffer_length = urb->transfer_buffer_length;
	record->has_stream = LIMEN_PRESENT;
	record->stream = urb->stream_id;
	record->has_urb = LIMEN_PRESENT;
	record->transfer_flags = urb->transfer_flags;
	record->interval = type == PIPE_INTERRUPT || type == PIPE_ISOCHRONOUS ? urb->interval : 0;
	record->start_frame = type == PIPE_ISOCHRONOUS ? urb->start_frame : 0;
	if (type == PIPE_ISOCHRONOUS) {
		record->has_packets = LIMEN_PRESENT;
		record->packets = urb->number_of_packets;
		record->errors = urb->error_count;
	} else if (type == PIPE_CONTROL) {
		limen_set_bytes(record->setup, urb->setup_packet, sizeof(struct usb_ctrlrequest));
	}

	size = limen_event_packet(event, payload_bytes(urb, is_completion));
	if (size && !limen_usb_copy(urb, 0, record->payload.bytes, size))
		record->payload.count = 0;
}

static void describe_reply(struct limen_record *record, const struct urb *urb)
{
	bool is_reachable = !record->length || (urb->transfer_buffer && !urb->num_sgs);

	if (!record->has_setup || (record->setup.bytes[0] & (USB_DIR_IN | USB_TYPE_MASK)) != USB_DIR_IN)
		return;
	record->has_check = LIMEN_PRESENT;
	record->malformed = !is_reachable ||
			    !limen_reply_is_valid(record->setup.bytes, urb->transfer_buffer, record->length);
}

static bool reads_reports(const struct limen_event *event)
{
	return limen_reads(event, has_report) || limen_reads(event, has_usages);
}

static noinline bool drops_from_scratch(struct urb *urb, bool is_completion, int status)
{
	struct limen_event event = { .kind = LIMEN_KIND_USB, .is_call = !is_completion };
	const struct usb_interface_descriptor *interface = NULL;
	bool reads_report;

	if (!limen_usb_begin(&event, urb->dev, NULL))
		return false;
	describe_flow(&event, urb, is_completion);
	describe(&event, urb, is_completion, status);
	reads_report = is_completion && !status && event.record->length && reads_reports(&event);
	if (reads_report || limen_reads(&event, has_interface))
		interface = limen_usb_interface_of(urb);
	if (interface)
		limen_usb_describe_interface(event.record, interface);
	if (interface && reads_report)
		limen_keyboard_describe(&event, urb, interface);
	if (is_completion && !status && limen_reads(&event, has_check))
		describe_reply(event.record, urb);
	return limen_event_drops(&event);
}

/* These go in the low bits of an endpoint's address. Endpoint 0 carries data both ways. */
enum { KEY_OF_COMPLETIONS = 1, KEY_OF_INPUT = 2 };

static bool begin_flow(struct limen_event *event, const void *source, unsigned long key)
{
	const struct urb *urb = source;

	event->kind = LIMEN_KIND_USB;
	if (!limen_usb_begin(event, urb->dev, limen_usb_owner_of(urb)))
		return false;
	describe_flow(event, urb, key & KEY_OF_COMPLETIONS);
	return true;
}

/* A shortcut takes it that the interface is that of begin_flow(), and that there is no report and no checked reply. */
static bool flow_varies(const struct limen_event *event, const struct limen_flow *flow)
{
	if (!flow->interface && limen_reads(event, has_interface))
		return true;
	if (!(flow->key & KEY_OF_COMPLETIONS))
		return false;
	if (usb_endpoint_xfer_control(flow->endpoint) && limen_reads(event, has_check))
		return true;
	/* Reports are also wanted for the keys that follow them, even where no rule could drop one. */
	return reads_reports(event) && (!flow->interface || flow->interface->bInterfaceClass == USB_CLASS_HID);
}

static noinline struct limen_flow *decide_flow(const struct urb *urb, unsigned long key)
{
	const struct limen_flow pattern = {
		.key = key,
		.device = urb->dev,
		.endpoint = &urb->ep->desc,
		.interface = limen_usb_owner_of(urb),
	};

	return limen_flow_decide(&pattern, urb, begin_flow, flow_varies);
}

static __always_inline struct limen_flow *flow_of(const struct urb *urb, bool is_completion)
{
	unsigned long key = (unsigned long)urb->ep | (is_completion ? KEY_OF_COMPLETIONS : 0) |
			    (urb->transfer_flags & URB_DIR_IN ? KEY_OF_INPUT : 0);

	return limen_flow_find(key) ?: decide_flow(urb, key);
}

/* True if the event need not be judged, and has been counted. */
static __always_inline bool passes_ahead(const struct limen_flow *flow, const struct urb *urb, bool is_completion)
{
	if (!flow || !flow->decision.passes)
		return false;
	limen_decision_count(&flow->decision, payload_bytes(urb, is_completion));
	return true;
}

static __always_inline bool transfer_drops(struct limen_flow *flow, struct urb *urb, bool is_completion, int status)
{
	struct limen_event *event = limen_flow_event(flow, !is_completion);

	if (!event)
		return drops_from_scratch(urb, is_completion, status);
	describe(event, urb, is_completion, status);
	return limen_flow_event_drops(flow);
}

static bool submission_drops(void *urb, void *flags)
{
	struct limen_flow *flow = flow_of(urb, false);

	/* A submission that the controller refused may have left its note. */
	take_dropped_poll(urb);
	return !passes_ahead(flow, urb, false) && transfer_drops(flow, urb, false, -EINPROGRESS) &&
	       !(is_poll(urb) && note_dropped_poll(urb));
}

static int refuse_submission(struct urb *urb, gfp_t flags)
{
	return -EPERM;
}

/* The status stays: an error would have the driver reset the device, or give it up. */
static void make_empty(struct urb *urb)
{
	u32 size = usb_urb_dir_in(urb) ? received_bytes(urb) : 0;
	int i;

	if (urb->num_sgs)
		sg_zero_buffer(urb->sg, urb->num_sgs, size, 0);
	else if (urb->transfer_buffer)
		memset(urb->transfer_buffer, 0, size);
	/* Sound becomes silence of the same length. */
	if (is_sound_input(urb))
		return;
	urb->actual_length = 0;
	for (i = 0; usb_endpoint_xfer_isoc(&urb->ep->desc) && i < urb->number_of_packets; i++)
		urb->iso_frame_desc[i].actual_length = 0;
}

/* Of a transfer that went out, unmapping changes nothing that a rule sees but its flags. */
static bool must_unmap(const struct limen_flow *flow, const struct urb *urb)
{
	return urb->transfer_flags & URB_DIR_IN || !flow || !flow->event.record || limen_reads(&flow->event, has_urb);
}

/* The function always runs, for the driver must have its URB back. */
static bool judge_completion(void *first, void *second)
{
	struct urb *urb = first;
	struct usb_hcd *controller = bus_to_hcd(urb->dev->bus);
	struct limen_flow *flow = flow_of(urb, true);
	bool is_unwanted = take_dropped_poll(urb);
	bool passes = !is_unwanted && passes_ahead(flow, urb, true);
	int status = urb->unlinked;

	/* A control transfer may bring a report descriptor, which a later policy could need. */
	if (passes && !usb_endpoint_xfer_control(&urb->ep->desc))
		return false;
	if (!status && urb->transfer_flags & URB_SHORT_NOT_OK && urb->actual_length < urb->transfer_buffer_length)
		status = -EREMOTEIO;
	/* Until then the data may be in a bounce buffer. Doing it twice is allowed for. */
	if (must_unmap(flow, urb))
		(controller->driver->unmap_urb_for_dma ?: usb_hcd_unmap_urb_for_dma)(controller, urb);

	if (is_unwanted || (!passes && transfer_drops(flow, urb, true, status)))
		make_empty(urb);
	else if (!status && usb_endpoint_xfer_control(&urb->ep->desc))
		limen_keyboard_learn(urb);
	return false;
}

static bool note_release(void *first, void *second)
{
	struct usb_device *device = to_usb_device((struct device *)first);

	limen_forget(device);
	forget(device);
	return false;
}

static bool note_caller(void *file, void *command)
{
	limen_process_prepare(LIMEN_KIND_USB);
	limen_process_prepare(LIMEN_KIND_SCSI);
	return false;
}

/* For `limen audit`, since the module stays loaded when its policies are lifted. */
static bool judging;
module_param(judging, bool, 0444);
MODULE_PARM_DESC(judging, "Whether a policy on transfers is installed");

static int start(void)
{
	judging = true;
	return 0;
}

static void stop(void)
{
	judging = false;
	forget(NULL);
}

static struct limen_hook hooks[] = {
	{ LIMEN_USB_CORE, "usb_release_dev", LIMEN_ON(USB) | LIMEN_ON(SCSI), note_release },
	{ LIMEN_USB_CORE, "usbdev_ioctl", LIMEN_ON(USB) | LIMEN_ON(SCSI), note_caller },
	{ LIMEN_USB_CORE, "__usb_hcd_giveback_urb", LIMEN_ON(USB), judge_completion },
	{ LIMEN_USB_CORE, "usb_hcd_submit_urb", LIMEN_ON(USB), submission_drops, refuse_submission },
	{ INPUT_CORE, "input_dev_release", LIMEN_ON(USB), limen_key_note_release },
	{ INPUT_CORE, "input_event", LIMEN_ON(USB), NULL, limen_key_discard, limen_key_drops },
};

static struct limen_subsystem limen_usb = {
	.owner = THIS_MODULE,
	.kinds = LIMEN_ON(USB),
	.hooks = hooks,
	.hook_count = ARRAY_SIZE(hooks),
	.start = start,
	.stop = stop,
};
module_limen_subsystem(limen_usb);

MODULE_DESCRIPTION("Limen's hooks for USB transfers, and for keys");
MODULE_LICENSE("GPL");
