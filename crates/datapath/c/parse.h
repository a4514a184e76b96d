/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* From bytes to words. Each function returns 0, or the reason to drop the frame. */
#pragma once

#include "packet.h"

/* A quoted packet is the start of one that an ICMP error is about. */
enum extent { WHOLE, QUOTED };

static long skip_ipv4_option(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *option = bytes_at(p, p->at);

	if (p->at >= p->transport || option[0] == 0)
		return 1;
	if (option[0] == 1) {
		p->at++;
		return 0;
	}
	if (p->at + 2 > p->transport || option[1] < 2 || p->at + option[1] > p->transport)
		p->least = REASON_MALFORMED;
	else if (option[0] == 131 || option[0] == 137)
		p->least = REASON_SOURCE_ROUTE;
	p->at += option[1];
	return p->least != 0;
}

INLINE int parse_ipv4(struct context *c, __u32 at, enum extent extent)
{
	struct packet *p = c->packet;
	const __u8 *ip = header_at(p, at);
	__u32 first = word_at(ip, 0), second = word_at(ip, 4);
	__u32 header = (first >> 24 & 15) * 4, length = first & 0xffff;

	if (first >> 28 != 4 || header < 20 || at + header > p->loaded)
		return REASON_MALFORMED;
	/* A segmented packet of more than 64 KiB has no room for its length. */
	if (unlikely(!length) && segment_size(c->frame))
		length = p->end - at;
	if (length < header || (extent == WHOLE && at + length > p->end))
		return REASON_MALFORMED;

	p->words[WORD_KIND] = ETHERTYPE_IPV4 << 8 | ip[9];
	p->words[WORD_IP] = first;
	p->words[WORD_IP + 1] = second;
	p->words[WORD_IP + 2] = word_at(ip, 8);
	map_ipv4(p->words + WORD_SOURCE, word_at(ip, 12));
	map_ipv4(p->words + WORD_DESTINATION, word_at(ip, 16));
	p->transport = at + header;
	p->payload_end = at + length;
	if (unlikely(second & 0x3fff)) {
		p->words[WORD_OFFSET] = second & 0x1fff;
		p->more_fragments = second & 0x2000;
		p->fragment_id = second >> 16;
		p->fragment_tag = ip[9];
		p->fragment_headers = p->transport;
	}
	if (unlikely(header > 20)) {
		p->at = at + 20;
		p->least = 0;
		loop(40, skip_ipv4_option, c, 0);
		return p->least;
	}
	return 0;
}

INLINE __u32 extension_flag(__u32 protocol)
{
	switch (protocol) {
	case 0: return FLAG_HOP_BY_HOP;
	case 43: return FLAG_ROUTING;
	case 44: return FLAG_FRAGMENT;
	case 51: return FLAG_AUTHENTICATION;
	case 60: return FLAG_DESTINATION_OPTIONS;
	default: return 0;
	}
}

static long skip_extension(__u32 count, struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *header = header_at(p, p->transport);
	__u32 flag = extension_flag(p->words[WORD_KIND] & 0xff);
	__u32 length = flag == FLAG_FRAGMENT ? 8 : flag == FLAG_AUTHENTICATION ? (header[1] + 2) * 4 : (header[1] + 1) * 8;

	if (!flag || p->words[WORD_OFFSET])
		return 1;
	p->transport += length;
	if (count >= MAX_EXTENSIONS || p->transport > p->loaded || p->transport > p->payload_end ||
	    (flag & p->words[WORD_FLAGS] & FLAG_FRAGMENT))
		p->least = REASON_MALFORMED;
	else if (flag == FLAG_ROUTING && header[3])
		p->least = REASON_SOURCE_ROUTE;
	if (p->least)
		return 1;
	if (flag == FLAG_FRAGMENT) {
		p->words[WORD_OFFSET] = read16(header + 2) >> 3;
		p->more_fragments = header[3] & 1;
		p->fragment_id = word_at(header, 4);
		p->fragment_tag = 0x100;
		p->fragment_headers = p->transport;
	}
	p->words[WORD_FLAGS] |= flag;
	p->words[WORD_KIND] = ETHERTYPE_IPV6 << 8 | header[0];
	return 0;
}

INLINE int parse_ipv6(struct context *c, __u32 at, enum extent extent)
{
	struct packet *p = c->packet;
	const __u8 *ip = header_at(p, at);
	__u32 first = word_at(ip, 0), second = word_at(ip, 4), length = 40 + (second >> 16);
	__u32 protocol = ip[6];

	if (first >> 28 != 6 || at + 40 > p->loaded)
		return REASON_MALFORMED;
	if (unlikely(length == 40) && segment_size(c->frame))
		length = p->end - at;
	if (extent == WHOLE && at + length > p->end)
		return REASON_MALFORMED;

	p->words[WORD_KIND] = ETHERTYPE_IPV6 << 8 | protocol;
	p->words[WORD_IP] = first;
	p->words[WORD_IP + 1] = second;
#pragma unroll
	for (int i = 0; i < 8; i++)
		p->words[WORD_SOURCE + i] = word_at(ip, 8 + 4 * i);
	p->transport = at + 40;
	p->payload_end = at + length;
	/* Such an address would pass for the IPv4 address that it holds. */
	if (is_ipv4(p->words + WORD_SOURCE) || is_ipv4(p->words + WORD_DESTINATION))
		return REASON_MALFORMED;
	if (protocol == PROTOCOL_TCP || protocol == PROTOCOL_UDP || !extension_flag(protocol))
		return 0;
	load_all(c);
	p->least = 0;
	loop(MAX_EXTENSIONS + 1, skip_extension, c, 0);
	return p->least;
}

/* Counts a GSO or GRO packet as the segments that it is on the wire. */
OUTLINE void count_segments(struct packet *p, __u32 payload, __u32 size)
{
	__u32 headers = payload - p->network, bytes = p->payload_end - payload;

	if (bytes <= size)
		return;
	p->segments = (bytes + size - 1) / size;
	p->bytes = bytes + p->segments * headers;
	if (p->words[WORD_KIND] >> 8 == ETHERTYPE_IPV4)
		p->words[WORD_IP] = (p->words[WORD_IP] & 0xffff0000) | (__u16)(headers + size);
	else
		p->words[WORD_IP + 1] = (p->words[WORD_IP + 1] & 0xffff) | (headers - 40 + size) << 16;
	if (carries(p, PROTOCOL_UDP))
		p->words[WORD_TRANSPORT + 1] = (8 + size) << 16;
}

INLINE int parse_transport(struct context *c, enum extent extent)
{
	struct packet *p = c->packet;
	const __u8 *header = header_at(p, p->transport);
	__u32 kind = p->words[WORD_KIND], protocol = kind & 0xff;
	__u32 room = p->payload_end - p->transport, fixed = 8, length = 8, size;

	p->bytes = p->payload_end - p->network;
	p->words[WORD_TRANSPORT] = word_at(header, 0);
	p->words[WORD_TRANSPORT + 1] = word_at(header, 4);
	if (unlikely(p->words[WORD_OFFSET]))
		return 0;
	if (protocol == PROTOCOL_TCP && extent == QUOTED) {
		/* Only eight bytes need be quoted. What is too big belongs to an open connection. */
		p->words[WORD_TRANSPORT + 2] = 0;
		p->words[WORD_TRANSPORT + 3] = 0x50100000;
		p->words[WORD_TRANSPORT + 4] = 0;
	} else if (protocol == PROTOCOL_TCP) {
		p->words[WORD_TRANSPORT + 2] = word_at(header, 8);
		p->words[WORD_TRANSPORT + 3] = word_at(header, 12);
		p->words[WORD_TRANSPORT + 4] = word_at(header, 16);
		fixed = 20;
		length = (header[12] >> 4) * 4;
	} else if (protocol == PROTOCOL_UDP) {
		__u32 datagram = p->words[WORD_TRANSPORT + 1] >> 16;

		if (unlikely(datagram < 8 || (datagram > room && !p->more_fragments)) && !segment_size(c->frame))
			return REASON_MALFORMED;
	} else if (kind != (ETHERTYPE_IPV4 << 8 | PROTOCOL_ICMP) && kind != (ETHERTYPE_IPV6 << 8 | PROTOCOL_ICMPV6)) {
		fixed = length = 0;
	}
	if (length < fixed || length > room || p->transport + fixed > p->loaded)
		return REASON_MALFORMED;
	/* From here on: how many bytes of headers a later fragment must leave alone. */
	if (unlikely(p->more_fragments))
		p->fragment_headers = p->transport + length - p->fragment_headers;
	size = segment_size(c->frame);
	if (unlikely(size) && extent == WHOLE)
		count_segments(p, p->transport + length, size);
	return 0;
}

INLINE int parse_ip(struct context *c, __u32 ethertype, __u32 at, enum extent extent)
{
	struct packet *p = c->packet;
	int fault;

	p->network = at;
	p->words[WORD_FLAGS] = p->words[WORD_OFFSET] = p->more_fragments = 0;
	fault = ethertype == ETHERTYPE_IPV4 ? parse_ipv4(c, at, extent) : parse_ipv6(c, at, extent);
	return fault ? fault : parse_transport(c, extent);
}

/* The ethertype behind any VLAN tags and SNAP header, or 0 for other 802.3 frames; -1 if malformed. */
OUTLINE int skip_tags(struct packet *p, __u32 ethertype)
{
	__u32 at = FRAME_START + 14;
	const __u8 *snap;

#pragma unroll
	for (int tag = 0; tag < MAX_TAGS; tag++) {
		if (ethertype != 0x8100 && ethertype != 0x88a8)
			break;
		ethertype = read16(p->data + at + 2);
		at += 4;
	}
	/* Wi-Fi turns RFC 1042 and 802.1H frames back into plain Ethernet on the way. */
	snap = header_at(p, at);
	if (ethertype < 0x600 && at + 8 <= p->loaded && word_at(snap, 0) == 0xaaaa0300 && !snap[4] &&
	    (snap[5] == 0 || snap[5] == 0xf8)) {
		ethertype = read16(snap + 6);
		at += 8;
	}
	p->network = at;
	if (at > p->loaded || ethertype == 0x8100 || ethertype == 0x88a8)
		return -1;
	return ethertype < 0x600 ? 0 : ethertype;
}

INLINE int parse(struct context *c)
{
	struct packet *p = c->packet;
	int ethertype = from_be16(*(__u16 *)(p->data + FRAME_START + 12));
	const __u8 *arp;

	p->segments = 1;
	p->network = FRAME_START + 14;
	p->words[WORD_KIND] = 0;
	if (unlikely(ethertype != ETHERTYPE_IPV4 && ethertype != ETHERTYPE_IPV6))
		ethertype = skip_tags(p, ethertype);
	if (ethertype == ETHERTYPE_IPV4 || ethertype == ETHERTYPE_IPV6)
		return parse_ip(c, ethertype, p->network, WHOLE);
	if (ethertype < 0)
		return REASON_MALFORMED;

	p->words[WORD_KIND] = ethertype << 8;
	p->words[WORD_FLAGS] = p->words[WORD_OFFSET] = p->more_fragments = 0;
	p->bytes = p->end - p->network;
	if (ethertype != ETHERTYPE_ARP)
		return 0;
	arp = header_at(p, p->network);
	if (p->network + 28 > p->loaded || read32(arp + 2) != (ETHERTYPE_IPV4 << 16 | 6 << 8 | 4))
		return REASON_MALFORMED;
	map_ipv4(p->words + WORD_SOURCE, read32(arp + 14));
	map_ipv4(p->words + WORD_DESTINATION, read32(arp + 24));
	return 0;
}
