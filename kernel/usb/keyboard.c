// SPDX-License-Identifier: GPL-2.0
/* The layout of each HID interface's reports. */

#include <linux/hashtable.h>
#include <linux/hid.h>
#include <linux/slab.h>

#include "usb.h"

/* The source of a layout, where that is not the id of usbhid's device. */
#define NO_DRIVER (-1LL)

struct known_layout {
	struct hlist_node node;
	const struct usb_device *device;
	u8 interface;
	s64 source;
	bool is_readable;
	struct limen_layout layout;
	/* Followed by the usages. */
	struct limen_input inputs[];
};

static DEFINE_HASHTABLE(layouts, 6);
static DEFINE_SPINLOCK(layouts_lock);

/* What the boot protocol fixes: eight modifiers, a spare byte and six keys. */
static const u8 boot_keyboard[] = {
	0x05, 0x07, 0x19, 0xe0, 0x29, 0xe7, 0x25, 0x01, 0x75, 0x01, 0x95, 0x08, 0x81, 0x02, 0x81, 0x01,
	0x19, 0x00, 0x29, 0xff, 0x26, 0xff, 0x00, 0x75, 0x08, 0x95, 0x06, 0x81, 0x00,
};

static struct known_layout *find(const struct usb_device *device, u8 interface)
{
	struct known_layout *known;

	hash_for_each_possible(layouts, known, node, (unsigned long)device) {
		if (known->device == device && known->interface == interface)
			return known;
	}
	return NULL;
}

static void discard(struct known_layout *known)
{
	hash_del(&known->node);
	kfree(known);
}

static struct known_layout *learn(const struct usb_device *device, u8 interface, s64 source,
				  const u8 *descriptor, size_t size)
{
	struct known_layout *known = find(device, interface);
	struct limen_layout sizes = { 0 };
	bool is_readable = limen_layout_parse(&sizes, descriptor, size);

	if (known)
		discard(known);
	known = kzalloc(struct_size(known, inputs, sizes.input_count) +
			sizes.usages_count * sizeof(struct limen_usages), GFP_ATOMIC | __GFP_NOWARN);
	if (!known)
		return NULL;
	known->device = device;
	known->interface = interface;
	known->source = source;
	known->layout.inputs = known->inputs;
	known->layout.usages = (void *)(known->inputs + sizes.input_count);
	known->is_readable = is_readable && limen_layout_parse(&known->layout, descriptor, size);
	hash_add(layouts, &known->node, (unsigned long)device);
	return known;
}

/*
 * Takes note of a report descriptor that goes by. It is read twice, so not from
 * a buffer that a controller or a process may still be writing to.
 */
void limen_keyboard_learn(const struct urb *urb)
{
	const u8 *setup = urb->setup_packet;
	unsigned long interrupts;
	u8 *copy;

	if (setup[0] != (USB_DIR_IN | USB_RECIP_INTERFACE) || setup[1] != USB_REQ_GET_DESCRIPTOR ||
	    setup[3] != LIMEN_REPORT_DESCRIPTOR || !urb->actual_length)
		return;
	copy = kmalloc(urb->actual_length, GFP_ATOMIC | __GFP_NOWARN);
	if (copy && limen_usb_copy(urb, 0, copy, urb->actual_length)) {
		spin_lock_irqsave(&layouts_lock, interrupts);
		learn(urb->dev, setup[4], NO_DRIVER, copy, urb->actual_length);
		spin_unlock_irqrestore(&layouts_lock, interrupts);
	}
	kfree(copy);
}

/* An interface outlives the transfers on its own endpoints, and so does its driver's data. */
static const struct hid_device *polling_driver(const struct urb *urb, u8 number)
{
	struct usb_interface *interface;
	struct device_driver *driver;

	if (!usb_endpoint_xfer_int(&urb->ep->desc))
		return NULL;
	interface = usb_ifnum_to_if(urb->dev, number);
	driver = interface ? READ_ONCE(interface->dev.driver) : NULL;
	if (!driver || strcmp(driver->name, "usbhid") || usb_get_intfdata(interface) != urb->context)
		return NULL;
	return urb->context;
}

/*
 * The driver's descriptor comes first. It is there for a device that came
 * before the policy, and it has the corrections that a device can call down
 * on itself by its choice of vendor and product.
 */
static const struct known_layout *layout_for(const struct urb *urb,
					     const struct usb_interface_descriptor *interface)
{
	u8 number = interface->bInterfaceNumber;
	const struct hid_device *hid = polling_driver(urb, number);
	const struct known_layout *known = find(urb->dev, number);

	if (hid && hid->rdesc && (!known || known->source != hid->id))
		return learn(urb->dev, number, hid->id, hid->rdesc, hid->rsize);
	if (!known && interface->bInterfaceSubClass == USB_INTERFACE_SUBCLASS_BOOT &&
	    interface->bInterfaceProtocol == USB_INTERFACE_PROTOCOL_KEYBOARD)
		return learn(urb->dev, number, NO_DRIVER, boot_keyboard, sizeof(boot_keyboard));
	return known;
}

static bool is_input_report(const struct urb *urb)
{
	const u8 *setup = urb->setup_packet;

	if (!usb_endpoint_xfer_control(&urb->ep->desc))
		return usb_endpoint_xfer_int(&urb->ep->desc);
	return setup[0] == (USB_DIR_IN | USB_TYPE_CLASS | USB_RECIP_INTERFACE) &&
	       setup[1] == HID_REQ_GET_REPORT && setup[3] == HID_INPUT_REPORT + 1;
}

/* For a transfer that has brought data, without an error. */
void limen_keyboard_describe(struct limen_event *event, const struct urb *urb,
			     const struct usb_interface_descriptor *interface)
{
	struct limen_record *record = event->record;
	const struct known_layout *known;

	if (interface->bInterfaceClass != USB_CLASS_HID || !is_input_report(urb))
		return;
	record->has_report = LIMEN_UNREADABLE;
	record->has_usages = LIMEN_UNREADABLE;
	if (urb->num_sgs || !urb->transfer_buffer)
		return;
	spin_lock(&layouts_lock);
	known = layout_for(urb, interface);
	if (known && known->is_readable)
		event->report = interface->bInterfaceNumber << 8 |
				limen_layout_read(&known->layout, urb->transfer_buffer, record->length, record);
	spin_unlock(&layouts_lock);
}

/* NULL is every device. */
void limen_keyboard_forget(const struct usb_device *device)
{
	struct known_layout *known;
	unsigned long interrupts;
	struct hlist_node *next;
	int bucket;

	spin_lock_irqsave(&layouts_lock, interrupts);
	hash_for_each_safe(layouts, bucket, next, known, node) {
		if (!device || known->device == device)
			discard(known);
	}
	spin_unlock_irqrestore(&layouts_lock, interrupts);
}
