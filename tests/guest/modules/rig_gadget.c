// SPDX-License-Identifier: GPL-2.0
/*
 * A gadget with one interface and no endpoints, which claims as many as its
 * parameter says. Linux's trancevibrator driver takes it either way.
 */
#include <linux/module.h>
#include <linux/usb/gadget.h>

static u8 claimed_endpoints;
module_param(claimed_endpoints, byte, 0);

static struct usb_request *reply;

static void complete_reply(struct usb_ep *endpoint, struct usb_request *request)
{
}

static int setup(struct usb_gadget *gadget, const struct usb_ctrlrequest *request)
{
	const u8 descriptors[][18] = {
		[USB_DT_DEVICE] = { 18, 1, 0, 2, 0, 0, 0, 64, 0x49, 0x0b, 0x4f, 0x06, 0, 1, 0, 0, 0, 1 },
		[USB_DT_CONFIG] = { 9, 2, 18, 0, 1, 1, 0, 0x80, 50, 9, 4, 0, 0, claimed_endpoints, 0xff },
	};
	u8 type = le16_to_cpu(request->wValue) >> 8;

	if (request->bRequest == USB_REQ_GET_DESCRIPTOR && type < ARRAY_SIZE(descriptors))
		memcpy(reply->buf, descriptors[type], 18);
	else if (request->bRequest != USB_REQ_SET_CONFIGURATION)
		return -EOPNOTSUPP;
	reply->length = min_t(u16, le16_to_cpu(request->wLength), 18);
	return usb_ep_queue(gadget->ep0, reply, GFP_ATOMIC);
}

static int bind(struct usb_gadget *gadget, struct usb_gadget_driver *driver)
{
	static u8 buffer[18];

	reply = usb_ep_alloc_request(gadget->ep0, GFP_KERNEL);
	if (!reply)
		return -ENOMEM;
	reply->buf = buffer;
	reply->complete = complete_reply;
	return 0;
}

static void unbind(struct usb_gadget *gadget)
{
	usb_ep_free_request(gadget->ep0, reply);
}

static void nothing(struct usb_gadget *gadget)
{
}

static struct usb_gadget_driver rig_gadget = {
	.function = "rig_gadget",
	.max_speed = USB_SPEED_HIGH,
	.bind = bind,
	.unbind = unbind,
	.setup = setup,
	.disconnect = nothing,
	.reset = nothing,
	.driver.name = "rig_gadget",
};
module_driver(rig_gadget, usb_gadget_register_driver, usb_gadget_unregister_driver);

MODULE_DESCRIPTION("A gadget that miscounts its endpoints, for Limen's tests");
MODULE_LICENSE("GPL");
