// SPDX-License-Identifier: GPL-2.0
/*
 * Keys, as drivers hand them to the input layer. Whatever made a key, be it a
 * vendor's driver or a Bluetooth keyboard, it passes here.
 *
 * An input handler's filter would not do: it is passed over once a program has
 * grabbed the device, and a key that it stops still shows in EVIOCGKEY.
 */

#include <linux/input.h>

#include "../usb/usb.h"

/* For each key, its place on the keyboard page. Media keys and buttons have none. */
static const u8 usages[] = {
	[KEY_A] = 0x04, [KEY_B] = 0x05, [KEY_C] = 0x06, [KEY_D] = 0x07, [KEY_E] = 0x08, [KEY_F] = 0x09,
	[KEY_G] = 0x0a, [KEY_H] = 0x0b, [KEY_I] = 0x0c, [KEY_J] = 0x0d, [KEY_K] = 0x0e, [KEY_L] = 0x0f,
	[KEY_M] = 0x10, [KEY_N] = 0x11, [KEY_O] = 0x12, [KEY_P] = 0x13, [KEY_Q] = 0x14, [KEY_R] = 0x15,
	[KEY_S] = 0x16, [KEY_T] = 0x17, [KEY_U] = 0x18, [KEY_V] = 0x19, [KEY_W] = 0x1a, [KEY_X] = 0x1b,
	[KEY_Y] = 0x1c, [KEY_Z] = 0x1d, [KEY_1] = 0x1e, [KEY_2] = 0x1f, [KEY_3] = 0x20, [KEY_4] = 0x21,
	[KEY_5] = 0x22, [KEY_6] = 0x23, [KEY_7] = 0x24, [KEY_8] = 0x25, [KEY_9] = 0x26, [KEY_0] = 0x27,
	[KEY_ENTER] = 0x28, [KEY_ESC] = 0x29, [KEY_BACKSPACE] = 0x2a, [KEY_TAB] = 0x2b,
	[KEY_SPACE] = 0x2c, [KEY_MINUS] = 0x2d, [KEY_EQUAL] = 0x2e, [KEY_LEFTBRACE] = 0x2f,
	[KEY_RIGHTBRACE] = 0x30, [KEY_BACKSLASH] = 0x31, [KEY_SEMICOLON] = 0x33,
	[KEY_APOSTROPHE] = 0x34, [KEY_GRAVE] = 0x35, [KEY_COMMA] = 0x36, [KEY_DOT] = 0x37,
	[KEY_SLASH] = 0x38, [KEY_CAPSLOCK] = 0x39, [KEY_F1] = 0x3a, [KEY_F2] = 0x3b, [KEY_F3] = 0x3c,
	[KEY_F4] = 0x3d, [KEY_F5] = 0x3e, [KEY_F6] = 0x3f, [KEY_F7] = 0x40, [KEY_F8] = 0x41,
	[KEY_F9] = 0x42, [KEY_F10] = 0x43, [KEY_F11] = 0x44, [KEY_F12] = 0x45, [KEY_SYSRQ] = 0x46,
	[KEY_SCROLLLOCK] = 0x47, [KEY_PAUSE] = 0x48, [KEY_INSERT] = 0x49, [KEY_HOME] = 0x4a,
	[KEY_PAGEUP] = 0x4b, [KEY_DELETE] = 0x4c, [KEY_END] = 0x4d, [KEY_PAGEDOWN] = 0x4e,
	[KEY_RIGHT] = 0x4f, [KEY_LEFT] = 0x50, [KEY_DOWN] = 0x51, [KEY_UP] = 0x52, [KEY_NUMLOCK] = 0x53,
	[KEY_KPSLASH] = 0x54, [KEY_KPASTERISK] = 0x55, [KEY_KPMINUS] = 0x56, [KEY_KPPLUS] = 0x57,
	[KEY_KPENTER] = 0x58, [KEY_KP1] = 0x59, [KEY_KP2] = 0x5a, [KEY_KP3] = 0x5b, [KEY_KP4] = 0x5c,
	[KEY_KP5] = 0x5d, [KEY_KP6] = 0x5e, [KEY_KP7] = 0x5f, [KEY_KP8] = 0x60, [KEY_KP9] = 0x61,
	[KEY_KP0] = 0x62, [KEY_KPDOT] = 0x63, [KEY_102ND] = 0x64, [KEY_COMPOSE] = 0x65,
	[KEY_POWER] = 0x66, [KEY_KPEQUAL] = 0x67, [KEY_F13] = 0x68, [KEY_F14] = 0x69, [KEY_F15] = 0x6a,
	[KEY_F16] = 0x6b, [KEY_F17] = 0x6c, [KEY_F18] = 0x6d, [KEY_F19] = 0x6e, [KEY_F20] = 0x6f,
	[KEY_F21] = 0x70, [KEY_F22] = 0x71, [KEY_F23] = 0x72, [KEY_F24] = 0x73, [KEY_OPEN] = 0x74,
	[KEY_HELP] = 0x75, [KEY_PROPS] = 0x76, [KEY_FRONT] = 0x77, [KEY_STOP] = 0x78,
	[KEY_AGAIN] = 0x79, [KEY_UNDO] = 0x7a, [KEY_CUT] = 0x7b, [KEY_COPY] = 0x7c, [KEY_PASTE] = 0x7d,
	[KEY_FIND] = 0x7e, [KEY_KPCOMMA] = 0x85, [KEY_RO] = 0x87, [KEY_KATAKANAHIRAGANA] = 0x88,
	[KEY_YEN] = 0x89, [KEY_HENKAN] = 0x8a, [KEY_MUHENKAN] = 0x8b, [KEY_KPJPCOMMA] = 0x8c,
	[KEY_HANGEUL] = 0x90, [KEY_HANJA] = 0x91, [KEY_KATAKANA] = 0x92, [KEY_HIRAGANA] = 0x93,
	[KEY_ZENKAKUHANKAKU] = 0x94, [KEY_KPLEFTPAREN] = 0xb6, [KEY_KPRIGHTPAREN] = 0xb7,
	[KEY_LEFTCTRL] = 0xe0, [KEY_LEFTSHIFT] = 0xe1, [KEY_LEFTALT] = 0xe2, [KEY_LEFTMETA] = 0xe3,
	[KEY_RIGHTCTRL] = 0xe4, [KEY_RIGHTSHIFT] = 0xe5, [KEY_RIGHTALT] = 0xe6, [KEY_RIGHTMETA] = 0xe7,
};

static void add_key(struct limen_set *set, unsigned int code)
{
	u8 usage = usages[code];

	if (usage && !(set->bits[usage / 8] & BIT(usage % 8))) {
		set->bits[usage / 8] |= BIT(usage % 8);
		set->count++;
	}
}

/* What the keys come through. The walk ends at Bluetooth, whose adapter may itself be on USB. */
struct origin {
	struct usb_device *device;
	const struct usb_interface_descriptor *interface;
	struct device *hid;
};

static struct origin origin_of(const struct input_dev *input)
{
	struct origin origin = { 0 };
	struct device *above;

	for (above = input->dev.parent; above && !origin.device; above = above->parent) {
		if (above->class && !strcmp(above->class->name, "bluetooth"))
			break;
		if (above->bus && !strcmp(above->bus->name, "hid"))
			origin.hid = above;
		else if (limen_is_of_type(above, "usb_interface"))
			origin.interface = &to_usb_interface(above)->cur_altsetting->desc;
		else if (limen_is_of_type(above, "usb_device"))
			origin.device = to_usb_device(above);
	}
	return origin;
}

#define describe_string(record, member, text) do {	\
	if ((text) && *(text)) {			\
		(record)->has_##member = LIMEN_PRESENT;	\
		limen_set_text((record)->member, text);	\
	}						\
} while (0)

/* A keyboard that is not on USB has a vendor, a product and a name all the same. */
static void describe_identity(struct limen_record *record, const struct input_dev *input)
{
	const struct usb_device_descriptor descriptor = {
		.idVendor = cpu_to_le16(input->id.vendor),
		.idProduct = cpu_to_le16(input->id.product),
		.bcdDevice = cpu_to_le16(input->id.version),
	};

	record->has_device = LIMEN_PRESENT;
	memcpy(record->device, &descriptor, sizeof(record->device));
	record->root_hub = false;
	describe_string(record, product, input->name);
	describe_string(record, serial, input->uniq);
}

/* A device's inputs share their state, so that it gains nothing by typing on several in turn. */
static const void *subject_of(const struct input_dev *input)
{
	return input->dev.parent ?: &input->dev;
}

/* False for a keyboard that is built in, and for one that a program makes of other keys through uinput. */
static bool begin(struct limen_event *event, const struct input_dev *input)
{
	bool is_bluetooth = input->id.bustype == BUS_BLUETOOTH;
	struct origin origin = origin_of(input);

	if (origin.device) {
		is_bluetooth = false;
		if (!limen_usb_begin(event, origin.device, origin.interface))
			return false;
	} else {
		event->subject = subject_of(input);
		event->name = dev_name(&input->dev);
		if (!(is_bluetooth || (origin.hid && input->id.bustype == BUS_USB)) || !limen_event_begin(event))
			return false;
		describe_identity(event->record, input);
	}
	event->record->LIMEN_IS_BLUETOOTH = is_bluetooth;
	return true;
}

/* Rules see a key as the completion of an interrupt transfer that has no payload. */
static void describe(struct limen_event *event, const struct input_dev *input, unsigned int code)
{
	struct limen_record *record = event->record;
	unsigned int held;

	limen_event_direction(event, true);
	record->urb_type = 'C';
	record->transfer_type = PIPE_INTERRUPT;
	record->endpoint = USB_DIR_IN;
	record->pipe = (u32)PIPE_INTERRUPT << 30 | USB_DIR_IN;
	record->urb_length = 0;
	record->status = 0;

	record->has_report = LIMEN_PRESENT;
	memset(&record->pressed, 0, sizeof(record->pressed));
	add_key(&record->pressed, code);
	record->keys = record->pressed;
	for_each_set_bit(held, input->key, ARRAY_SIZE(usages))
		add_key(&record->keys, held);
}

/* A release always passes, so that no key sticks. */
bool limen_key_drops(void *device, unsigned long second, unsigned long third, unsigned long fourth)
{
	struct limen_event event = { .kind = LIMEN_KIND_USB, .is_key = true };
	const struct input_dev *input = device;
	unsigned int type = second, code = third;
	int value = fourth;

	if (type != EV_KEY || !value || code >= ARRAY_SIZE(usages) || !usages[code])
		return false;
	/* The input layer ignores these. But it passes on a repeat, which is 2, even of a key that is up. */
	if (!test_bit(code, input->keybit) || (value != 2 && test_bit(code, input->key)))
		return false;
	if (!begin(&event, input))
		return false;
	describe(&event, input, code);
	return limen_event_drops(&event);
}

void limen_key_discard(struct input_dev *input, unsigned int type, unsigned int code, int value)
{
}

bool limen_key_note_release(void *device, void *unused)
{
	const struct input_dev *input = to_input_dev((struct device *)device);

	/* Its parent may have been freed, and is not read. */
	if (input->id.bustype == BUS_BLUETOOTH || input->id.bustype == BUS_USB)
		limen_forget(subject_of(input));
	return false;
}
