/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* A border router may advertise the prefixes in its policy, and nothing that would make hosts depend on it for more. */
#pragma once

#include "walk.h"

#define ROUTER_ADVERTISEMENT 134u
#define OPTION_SOURCE 1
#define OPTION_PREFIX 3
#define OPTION_NONCE 14
#define OPTION_ROUTE 24
#define OPTION_FLAGS 26

/* Both ends of the prefix, which is at p->index, must be in the same range. */
static long check_end(__u32 is_last, struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *prefix = header_at(p, p->index);
	__u32 length = header_at(p, p->scan.next)[2], range;

#pragma unroll
	for (int i = 0; i < 4; i++) {
		__u32 bits = length < 32u * i ? 0 : length - 32 * i;
		__u32 hosts = bits >= 32 ? 0 : 0xffffffff >> bits;

		p->words[WORD_ADDRESS + i] = (word_at(prefix, 4 * i) & ~hosts) | (hosts & -is_last);
	}
	range = classify(c, identity_of(c)->routes);
	if (range > REF_CELL || (is_last && range != p->least) || is_ipv4(p->words + WORD_ADDRESS))
		p->scan.is_refused = 1;
	p->least = range;
	return 0;
}

static long check_option(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *option = header_at(p, p->scan.next);
	__u32 type = option[0], bytes = option[1] * 8;

	if (p->scan.next == p->payload_end)
		return 1;
	if (!bytes || p->scan.next + bytes > p->payload_end) {
		p->scan.is_refused = 1;
	} else if (type == OPTION_SOURCE) {
		p->scan.is_refused = bytes != 8 || read_mac(option + 2) != p->mac;
	} else if ((type == OPTION_PREFIX && bytes == 32) || (type == OPTION_ROUTE && bytes <= 24)) {
		p->index = p->scan.next + (type == OPTION_PREFIX ? 16 : 8);
		p->scan.is_refused = option[2] > 8 * (p->scan.next + bytes - p->index);
		loop(2, check_end, c, 0);
	} else {
		p->scan.is_refused = type != OPTION_NONCE && type != OPTION_FLAGS;
	}
	p->scan.next += bytes;
	return p->scan.is_refused != 0;
}

/* Whether FLAG_OWN_ROUTES holds. A router lifetime would make the device a default router, and a low hop limit cut hosts off. */
APART(offers_own_routes)
{
	struct packet *p = c->packet;
	__u32 fields = p->words[WORD_TRANSPORT + 1];

	load_all(c);
	p->scan.next = p->transport + 16;
	if (p->words[WORD_FLAGS] || fields & 0xffff || (fields >> 24) - 1 < 63 || p->scan.next > p->payload_end ||
	    p->payload_end > p->loaded)
		return false;
	p->scan.is_refused = 0;
	loop(MAX_FRAME / 8, check_option, c, 0);
	return !p->scan.is_refused;
}
