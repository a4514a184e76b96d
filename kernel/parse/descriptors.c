// SPDX-License-Identifier: GPL-2.0
/* Whether a reply keeps to chapter 9 of the USB specification. The twin of usb/validity.rs. */

#include "parse.h"

enum {
	DEVICE = 1, CONFIGURATION, STRING, INTERFACE, ENDPOINT, QUALIFIER, OTHER_SPEED,
	ASSOCIATION = 11, CAPABILITIES = 15, HID = 0x21,
};

enum { GET_STATUS, GET_DESCRIPTOR = 6, GET_CONFIGURATION = 8, GET_INTERFACE = 10 };

#define CLASS_HID 3
#define NO_CLASS (-1)

struct walk {
	__u8 numbers[32];
	unsigned int interfaces;
	/* Of the last interface. */
	int class;
	__u32 endpoints;
	int endpoints_due;
};

static bool device_is_valid(const __u8 *data, size_t size)
{
	if (data[0] != 18)
		return false;
	if (size > 7 && data[7] != 8 && data[7] != 9 && data[7] != 16 && data[7] != 32 && data[7] != 64)
		return false;
	return size <= 17 || data[17];
}

static bool take_interface(struct walk *walk, const __u8 *data)
{
	__u8 *byte = &walk->numbers[data[2] / 8], bit = 1 << data[2] % 8;

	if (walk->endpoints_due)
		return false;
	walk->interfaces += !(*byte & bit);
	*byte |= bit;
	walk->endpoints = 0;
	walk->endpoints_due = data[4];
	walk->class = data[5];
	return true;
}

static bool take_endpoint(struct walk *walk, __u8 address)
{
	__u32 bit = 1U << ((address & 15) | address >> 7 << 4);

	if (walk->class == NO_CLASS || !(address & 15) || address & 0x70 || walk->endpoints & bit)
		return false;
	walk->endpoints |= bit;
	walk->endpoints_due--;
	return true;
}

static bool take(struct walk *walk, const __u8 *data)
{
	switch (data[1]) {
	case INTERFACE:
		return data[0] >= 9 && take_interface(walk, data);
	case ENDPOINT:
		return data[0] >= 7 && take_endpoint(walk, data[2]);
	case HID:
		return walk->class != CLASS_HID || (data[0] >= 6 && data[5] && data[0] >= 6 + 3 * data[5]);
	case ASSOCIATION:
		return data[0] >= 8;
	}
	return data[1] != DEVICE && data[1] != CONFIGURATION;
}

/* Its header is known to fit. */
static bool configuration_is_valid(const __u8 *data, size_t size)
{
	struct walk walk = { .class = NO_CLASS };
	size_t at;

	for (at = data[0]; at < size; at += data[at]) {
		if (!limen_descriptor_fits(data + at, size - at) || !take(&walk, data + at))
			return false;
	}
	return !walk.endpoints_due && walk.interfaces == data[4];
}

static bool is_chain(const __u8 *data, size_t size, bool is_cut)
{
	size_t at = 0;

	while (limen_descriptor_fits(data + at, size - at))
		at += data[at];
	return at == size || (is_cut && data[at] >= 2);
}

/* A host often asks for only the start of one, to learn its length. */
static bool descriptor_is_valid(__u8 sort, size_t asked, const __u8 *data, size_t size)
{
	static const __u8 least[] = {
		[DEVICE] = 18, [CONFIGURATION] = 9, [STRING] = 2, [QUALIFIER] = 10,
		[OTHER_SPEED] = 9, [CAPABILITIES] = 5,
	};
	bool is_configuration = sort == CONFIGURATION || sort == OTHER_SPEED, is_first_packet;
	size_t total;

	if (sort >= sizeof(least) || !least[sort])
		return true;
	if (!size || data[0] < least[sort])
		return false;
	if (size > 1 && data[1] != sort && !(sort == OTHER_SPEED && data[1] == CONFIGURATION))
		return false;

	total = data[0];
	if (is_configuration || sort == CAPABILITIES)
		total = size >= 4 ? limen_le16(data + 2) : asked > total ? asked : total;
	if (total < data[0])
		return false;
	/* Before the host knows the packet size of endpoint 0, it may get only the first packet. */
	is_first_packet = sort == DEVICE && (size == 8 || size == 16) && size == data[7];
	if (size != limen_least(total, asked) && !is_first_packet)
		return false;

	if (sort == DEVICE)
		return device_is_valid(data, size);
	if (sort == STRING || sort == QUALIFIER)
		return true;
	if (is_configuration && size == total)
		return configuration_is_valid(data, size);
	return is_chain(data, size, size < total);
}

bool limen_reply_is_valid(const __u8 setup[8], const __u8 *data, size_t size)
{
	__u8 type = setup[0], request = setup[1];
	size_t asked = limen_le16(setup + 6);
	struct limen_layout layout = { 0 };

	if (size > asked)
		return false;
	if (!asked)
		return true;
	if (type == 0x80 && request == GET_DESCRIPTOR)
		return descriptor_is_valid(setup[3], asked, data, size);
	if (type == 0x81 && request == GET_DESCRIPTOR && setup[3] == LIMEN_REPORT_DESCRIPTOR)
		return size < asked || limen_layout_parse(&layout, data, size);
	if (type >= 0x80 && type <= 0x82 && request == GET_STATUS)
		return size >= limen_least(asked, 2);
	if ((type == 0x80 && request == GET_CONFIGURATION) || (type == 0x81 && request == GET_INTERFACE))
		return size == 1;
	return true;
}
