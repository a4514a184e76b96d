// SPDX-License-Identifier: MIT OR Apache-2.0
/*
 * Takes the keys out of a HID device. Each input of its report descriptor that
 * Linux could make a key of becomes a constant, which Linux makes nothing of.
 * Reports keep their layout, so the rest of the device works as before.
 */

#include "helpers.h"

#define MAX_DESCRIPTOR_BYTES 4096

enum item {
	INPUT = 0x80, FEATURE = 0xb0,
	USAGE_PAGE = 0x04, PUSH = 0xa4, POP = 0xb4,
	USAGE = 0x08, USAGE_MINIMUM = 0x18, USAGE_MAXIMUM = 0x28, DELIMITER = 0xa8,
};
#define FIRST_LONG_ITEM 0xf0
#define CONSTANT 1

enum page { DESKTOP = 0x01, CONSUMER = 0x0c };

/* The start of struct hid_bpf_ctx. */
struct context {
	void *device;
	__u32 allocated_size, size;
};

/* A function of the kernel's. The loader puts it in place of a helper with this number, which none has. */
static __u8 *(*const hid_bpf_get_data)(struct context *, __u32, __u64) = (void *)0x7fffffff;

struct descriptor {
	__u8 bytes[MAX_DESCRIPTOR_BYTES];
};

struct parser {
	__u32 size, at, minimum;
	__u16 page;
	/* A stack of four, as Linux has, with its top in the lowest bits. */
	__u64 pushed;
	/* What the usages since the last main item could be. A short one may yet be given another page. */
	bool has_keys, has_short, has_desktop_keys, has_consumer_keys;
};

/* Whether Linux makes no key of this page. */
INLINE bool is_keyless(__u16 page)
{
	switch (page) {
	case 0x02: /* Simulation */
	case 0x06: /* Generic device controls */
	case 0x08: /* LEDs */
	case 0x09: /* Buttons */
	case 0x0b: /* Telephony */
	case 0x0d: /* Digitizers */
	case 0x0f: /* Force feedback */
	case 0x20: /* Sensors */
	case 0x84: /* Power */
	case 0x85: /* Batteries */
	case 0xf1d0: /* FIDO */
	case 0xff00: /* The first for vendors */
		return true;
	default:
		return false;
	}
}

#define MEETS(low, high) (first <= (high) && last >= (low))

/* Linux minds only the low byte of a system control. */
INLINE bool has_desktop_keys(__u16 first, __u16 last)
{
	return last > 0xff || MEETS(0x81, 0x81) || MEETS(0x87, 0x87) || MEETS(0x8a, 0x8d);
}

INLINE bool has_consumer_keys(__u16 first, __u16 last)
{
	return MEETS(0x30, 0x30) || MEETS(0x42, 0x48) || MEETS(0x84, 0x84) || MEETS(0x95, 0x95) || MEETS(0xb1, 0xb1) ||
	       MEETS(0x1a6, 0x1a6) || MEETS(0x202, 0x202) || MEETS(0x209, 0x209) || MEETS(0x21a, 0x21d) ||
	       MEETS(0x21f, 0x21f) || MEETS(0x226, 0x226) || MEETS(0x269, 0x26a);
}

INLINE bool has_keys_on(__u16 page, bool on_desktop, bool on_consumer)
{
	return page == DESKTOP ? on_desktop : page == CONSUMER ? on_consumer : !is_keyless(page);
}

INLINE void add_usages(struct parser *parser, __u32 first, __u32 last, bool is_short)
{
	bool on_desktop = has_desktop_keys(first, last), on_consumer = has_consumer_keys(first, last);

	/* Linux makes thousands of usages of a range that runs backwards. */
	if (first > last || first >> 16 != last >> 16 ||
	    has_keys_on(is_short ? parser->page : last >> 16, on_desktop, on_consumer))
		parser->has_keys = true;
	if (is_short) {
		parser->has_short = true;
		parser->has_desktop_keys |= on_desktop;
		parser->has_consumer_keys |= on_consumer;
	}
}

INLINE __u8 *byte_at(struct descriptor *descriptor, __u64 offset)
{
	opaque(offset);
	return descriptor->bytes + (offset & (MAX_DESCRIPTOR_BYTES - 1));
}

INLINE void end_main_item(struct parser *parser, struct descriptor *descriptor, __u8 prefix)
{
	bool has_keys = parser->has_keys ||
			(parser->has_short && has_keys_on(parser->page, parser->has_desktop_keys, parser->has_consumer_keys));

	/* An input with no data has no room for the flag. */
	if (has_keys && prefix == INPUT)
		*byte_at(descriptor, parser->at) = FEATURE;
	else if (has_keys && (prefix & 0xfc) == INPUT)
		*byte_at(descriptor, parser->at + 1) |= CONSTANT;
	parser->has_keys = parser->has_short = parser->has_desktop_keys = parser->has_consumer_keys = false;
	parser->minimum = 0;
}

/* It is not static, so the verifier follows it once, and not for each state that the parser can be in. */
__attribute__((noinline)) int take_item(struct parser *parser, struct descriptor *descriptor)
{
	__u32 length, value = 0;
	__u8 prefix;

	if (!parser || !descriptor)
		return STOP;
	prefix = *byte_at(descriptor, parser->at);
	length = (prefix & 3) == 3 ? 4 : prefix & 3;
	if (prefix >= FIRST_LONG_ITEM || parser->at + length >= parser->size)
		return STOP;
#pragma unroll
	for (__u32 i = 0; i < 4; i++)
		value |= *byte_at(descriptor, parser->at + 1 + i) << 8 * i;
	value &= (1ULL << 8 * length) - 1;

	switch (prefix & 0xfc) {
	case USAGE_PAGE:
		parser->page = value;
		break;
	case PUSH:
		parser->pushed = parser->pushed << 16 | parser->page;
		break;
	case POP:
		parser->page = parser->pushed;
		parser->pushed >>= 16;
		break;
	case USAGE_MINIMUM:
		parser->minimum = value;
		break;
	case DELIMITER:
		/* Linux passes over some of the items that follow, so their ranges are not what they seem. */
		parser->has_keys = true;
		break;
	case USAGE:
	case USAGE_MAXIMUM:
		add_usages(parser, (prefix & 0xfc) == USAGE ? value : parser->minimum, value, length <= 2);
		break;
	default:
		if (!(prefix & 0x0c))
			end_main_item(parser, descriptor, prefix);
	}
	parser->at += 1 + length;
	return CONTINUE;
}

struct job {
	struct parser parser;
	struct descriptor *descriptor;
};

static long step(__u32 index, struct job *job)
{
	return take_item(&job->parser, job->descriptor) == CONTINUE ? CONTINUE : STOP;
}

/* Gives the descriptor's new size. The section's name only has to be one that the ELF reader knows. */
SECTION("fentry/hid_rdesc_fixup") int remove_keys(__u64 *arguments)
{
	struct context *context = (struct context *)arguments[0];
	struct job job = { .descriptor = (void *)hid_bpf_get_data(context, 0, MAX_DESCRIPTOR_BYTES) };

	job.parser.size = context->size < MAX_DESCRIPTOR_BYTES ? context->size : MAX_DESCRIPTOR_BYTES;
	if (job.descriptor)
		loop(MAX_DESCRIPTOR_BYTES, step, &job, 0);
	/* What was not understood is cut off. A size of 0 would leave it all. */
	return job.parser.at ?: 1;
}
