/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * The way of most packets: one lookup finds the connection, which remembers the rules that allow it. Anything that could
 * change their verdict changes the tables' generation, their epoch, or the connection's state.
 *
 * It reads the frame where it lies, and knows only the plainest headers. Whatever it does not know, or parse.h would
 * call malformed, is left to the walk.
 */
#pragma once

#include "tracking.h"

INLINE __u32 current_stamp(struct context *c)
{
	return c->header->epoch + (c->packet->tick >> RECALL_SHIFT);
}

INLINE void count(struct rule *rule, const struct packet *p)
{
	__sync_fetch_and_add(&rule->packets, p->segments);
	__sync_fetch_and_add(&rule->bytes, p->bytes);
}

/* Fills in the rest of p->key, and what limits count. `length` is the IP packet's, of which `headers` is its header's. */
INLINE bool read_transport(struct context *c, const __u8 *transport, const __u8 *end, __u32 headers, __u32 length)
{
	struct packet *p = c->packet;
	__u32 ports, size = segment_size(c->frame);

	if (transport + 8 > end || FRAME_START + 14 + length > p->end)
		return false;
	ports = word_at(transport, 0);
	p->key.ports = DIRECTION == FROM_DEVICE ? ports : ports << 16 | ports >> 16;
	if (p->key.protocol == PROTOCOL_UDP) {
		__u32 datagram = word_at(transport, 4) >> 16;

		if (datagram < 8 || headers + datagram > length)
			return false;
		headers += 8;
	} else {
		if (p->key.protocol != PROTOCOL_TCP || transport + 20 > end || (transport[13] & TCP_STATE_FLAGS) != TCP_ACK ||
		    transport[12] < 5 << 4)
			return false;
		headers += (transport[12] >> 4) * 4;
		if (headers > length)
			return false;
	}
	p->segments = 1;
	p->bytes = length;
	if (unlikely(size) && length - headers > size) {
		p->segments = (length - headers + size - 1) / size;
		p->bytes = length + (p->segments - 1) * headers;
	}
	return (p->key.ports & 0xffff) != DNS_PORT;
}

/* Fills in p->mac and p->key, if the frame is unicast TCP or UDP with no tag, option, extension or fragment. */
INLINE bool read_key(struct context *c, const struct replay *replay)
{
	struct packet *p = c->packet;
	const __u8 *frame = (void *)(long)c->frame->data, *end = (void *)(long)c->frame->data_end, *ip = frame + 14;
	const __u16 *mac = (const __u16 *)(frame + (DIRECTION == FROM_DEVICE ? 6 : 0));
	__u32 *source = DIRECTION == FROM_DEVICE ? p->key.own : p->key.peer;
	__u32 *destination = DIRECTION == FROM_DEVICE ? p->key.peer : p->key.own;
	__u32 ethertype;

	if (ip + 28 > end || frame[0] & 1 || (replay && replay->captured < replay->length))
		return false;
	p->mac = (__u64)from_be16(mac[0]) << 32 | (__u32)from_be16(mac[1]) << 16 | from_be16(mac[2]);
	ethertype = from_be16(*(const __u16 *)(frame + 12));
	if (ethertype == ETHERTYPE_IPV4) {
		if (ip[0] != 0x45 || word_at(ip, 4) & 0x3fff)
			return false;
		map_ipv4(source, word_at(ip, 12));
		map_ipv4(destination, word_at(ip, 16));
		p->key.protocol = ip[9];
		return read_transport(c, ip + 20, end, 20, word_at(ip, 0) & 0xffff);
	}
	if (ethertype != ETHERTYPE_IPV6 || ip + 48 > end || ip[0] >> 4 != 6)
		return false;
#pragma unroll
	for (int i = 0; i < 4; i++) {
		source[i] = word_at(ip, 8 + 4 * i);
		destination[i] = word_at(ip, 24 + 4 * i);
		barrier();
	}
	p->key.protocol = ip[6];
	return !is_ipv4(source) && read_transport(c, ip + 40, end, 40, 40 + (word_at(ip, 4) >> 16));
}

/* Nearly every device is in the first place that was tried for it, so most packets need no hash table. */
INLINE bool find_tables(struct context *c)
{
	struct packet *p = c->packet;
	const struct device *device;

	if (!open_tables(c, (p->mac * GOLDEN >> 32) % MAX_DEVICES))
		return false;
	if (c->header->owner == (p->mac | (__u64)OWNER_MARK << 32))
		return true;
	device = map_lookup(&limen_devices, &p->mac);
	return device && open_tables(c, device->store / 3);
}

OUTLINE void count_further_layers(struct context *c)
{
	struct packet *p = c->packet;

#pragma unroll
	for (int layer = 1; layer < MAX_LAYERS; layer++) {
		struct rule *rule = p->rules[layer] ? cell_at(c, p->rules[layer]) : NULL;

		if (rule)
			count(rule, p);
	}
}

/* A limit that needs a new window, or has no room, is left to the walk too. */
INLINE bool recall(struct context *c, const struct replay *replay)
{
	struct packet *p = c->packet;
	struct connection *connection;
	struct connections *page;
	struct rule *rule;
	__u32 first, expires;

	p->is_unknown = 0;
	if (!read_key(c, replay) || !find_tables(c))
		return false;
	first = first_slot(&p->key);
	page = memory_page(c, first >> 8);
	if (!page)
		return false;
	connection = probe(p, page, first);
	if (!connection) {
		p->is_unknown = 1;
		return false;
	}
	p->verdict = connection->verdicts[DIRECTION];
	if (!p->verdict || connection->expires <= p->tick || connection->generation != c->header->generation ||
	    connection->stamp != current_stamp(c))
		return false;
	expires = p->tick + lifetime(connection);
	barrier();
	if (p->serial & 1 || connection->serial != p->serial)
		return false;

	if (DIRECTION == FROM_DEVICE && unlikely(c->header->flags & HEADER_EXEMPT) && is_confined(p->key.own))
		return false;
	rule = cell_at(c, p->rules[0]);
	if (!rule)
		return false;
	if (unlikely(rule->limits)) {
		struct limits *limits = cell_at(c, rule->limits);

		if (!limits || has_ended(&limits->packets, p->now) || has_ended(&limits->bytes, p->now) || !charge(limits, p))
			return false;
	}
	count(rule, p);
	if (unlikely(c->header->layers > 1))
		count_further_layers(c);
	if (connection->expires != expires)
		connection->expires = expires;
	return true;
}
