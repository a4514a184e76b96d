/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LIMEN_USB_H
#define LIMEN_USB_H

#include <linux/usb.h>

#include "../limen.h"
#include "../parse/parse.h"

struct gendisk;
struct input_dev;

#define LIMEN_USB_CORE LIMEN_IN(CONFIG_USB, "usbcore")
/* `hid.bluetooth` borrows a member that only PCI functions use, since filters fix the record's layout. */
#define LIMEN_IS_BLUETOOTH removable

static inline bool limen_is_of_type(const struct device *device, const char *type)
{
	return device->type && device->type->name && !strcmp(device->type->name, type);
}

static inline u8 limen_usb_endpoint_address(const struct urb *urb)
{
	return usb_endpoint_num(&urb->ep->desc) | (urb->transfer_flags & URB_DIR_IN ? USB_DIR_IN : 0);
}

static inline const struct usb_host_endpoint *limen_usb_endpoint(const struct usb_host_interface *setting,
								 u8 address)
{
	unsigned int i;

	for (i = 0; setting->endpoint && i < setting->desc.bNumEndpoints; i++) {
		if (setting->endpoint[i].desc.bEndpointAddress == address)
			return &setting->endpoint[i];
	}
	return NULL;
}

static inline void limen_usb_describe_age(struct limen_event *event)
{
	if (!limen_reads(event, has_age))
		return;
	event->record->has_age = LIMEN_PRESENT;
	event->record->age = min_t(u64, jiffies64_to_msecs(jiffies - event->connected), U32_MAX);
}

/* device.c */
bool limen_usb_begin(struct limen_event *event, struct usb_device *device,
		     const struct usb_interface_descriptor *interface);
void limen_usb_describe_interface(struct limen_record *record,
				  const struct usb_interface_descriptor *interface);
typedef bool limen_setting_test(const struct usb_host_interface *setting, unsigned int key);
const struct usb_host_interface *limen_usb_find_setting(const struct usb_device *device,
							limen_setting_test *fits, unsigned int key);
bool limen_usb_has_class(const struct usb_device *device, u8 class);
const struct usb_interface_descriptor *limen_usb_owner_of(const struct urb *urb);
const struct usb_interface_descriptor *limen_usb_interface_of(const struct urb *urb);
bool limen_usb_copy(const struct urb *urb, size_t offset, void *to, size_t size);

/* keyboard.c */
void limen_keyboard_learn(const struct urb *urb);
void limen_keyboard_describe(struct limen_event *event, const struct urb *urb,
			     const struct usb_interface_descriptor *interface);
void limen_keyboard_forget(const struct usb_device *device);

/* input/keys.c, all of which are hooks. */
bool limen_key_drops(void *device, unsigned long second, unsigned long third, unsigned long fourth);
void limen_key_discard(struct input_dev *input, unsigned int type, unsigned int code, int value);
bool limen_key_note_release(void *device, void *unused);

/* readonly.c, of which the first four are hooks. */
bool limen_readonly_note_disk(void *parent, void *disk);
bool limen_readonly_keeps_mark(void *disk, void *is_read_only);
void limen_readonly_mark(struct gendisk *disk, bool is_read_only);
bool limen_readonly_note_answer(void *command, void *unused);
void limen_readonly_refresh(void);
int limen_readonly_init(void);
void limen_readonly_exit(void);

#endif
