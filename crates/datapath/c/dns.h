/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * Follows a device's DNS queries over UDP, and reads each answer on its way out. The names are
 * bound before the device has the answer, so its first packet is never early.
 */
#pragma once

#include "bindings.h"
#include "walk.h"

#define DNS_PORT 53
#define DNS_A 1
#define DNS_CNAME 5
#define DNS_AAAA 28
#define FNV_BASIS 0xcbf29ce484222325
#define FNV_PRIME 0x100000001b3

static long read_name_byte(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *bytes = bytes_at(p, p->dns.at);
	__u32 byte = bytes[0];
	__u64 length = p->dns.length;

	if (p->dns.valid || p->dns.at >= p->dns.end || length >= 255)
		return 1;
	if (p->dns.label) {
		p->dns.label--;
		byte += byte - 'A' < 26 ? 'a' - 'A' : 0;
	} else if (byte >= 0xc0) {
		if (!p->dns.after)
			p->dns.after = p->dns.at + 2;
		if (p->dns.at + 2 > p->dns.end)
			return 1;
		p->dns.at = p->dns.start + (read16(bytes) & 0x3fff);
		return 0;
	} else if (byte > 63) {
		return 1;
	} else {
		p->dns.label = byte;
		p->dns.valid = !byte;
	}
	opaque(length);
	((__u8 *)p->dns.text)[8 + (length & 0xff)] = byte;
	p->dns.length++;
	p->dns.hash = (p->dns.hash ^ byte) * FNV_PRIME;
	p->dns.at++;
	return 0;
}

/* Reads a name in lower case, and returns where it ends, or 0. Pointers that loop run out of turns. */
OUTLINE __u32 read_name(struct context *c, __u32 at)
{
	struct packet *p = c->packet;

	__builtin_memset(p->dns.text, 0, sizeof(p->dns.text));
	p->dns.at = at;
	p->dns.after = p->dns.label = p->dns.length = p->dns.valid = 0;
	p->dns.hash = FNV_BASIS;
	loop(384, read_name_byte, c, 0);
	return !p->dns.valid ? 0 : p->dns.after ? p->dns.after : p->dns.at;
}

/* The number of the name that was read last, if the policy has it. */
OUTLINE __u32 look_up_name(struct context *c)
{
	struct packet *p = c->packet;
	__u64 difference = 0;
	__u32 first, name = NAME_NONE;

	p->words[WORD_NAME] = (p->dns.hash ^ c->header->seed) * 0x9e3779b97f4a7c15 >> 32;
	first = classify(c, c->header->dictionary);
	if (first > REF_CELL)
		return NAME_NONE;
#pragma unroll
	for (__u32 i = 0; i < 5; i++) {
		const union cell *cell;

		if (64 * i >= 8 + p->dns.length)
			break;
		cell = cell_at(c, first + i);
		if (!cell)
			return NAME_NONE;
		if (!i)
			name = cell->words[0];
#pragma unroll
		for (int word = !i; word < 8; word++)
			difference |= cell->words[word] ^ p->dns.text[8 * i + word];
	}
	return difference ? NAME_NONE : name;
}

/* Reads the one question of a standard query or response. Returns where it ends, or 0. */
OUTLINE __u32 read_question(struct context *c, __u32 flags)
{
	struct packet *p = c->packet;
	const __u8 *header = header_at(p, p->transport + 8);
	__u32 end = p->transport + (p->words[WORD_TRANSPORT + 1] >> 16), after;

	load_all(c);
	end = end < p->payload_end ? end : p->payload_end;
	p->dns.start = p->transport + 8;
	p->dns.end = end < p->loaded ? end : p->loaded;
	if (p->dns.start + 12 > p->dns.end || (header[2] & 0xf8) != flags || read16(header + 4) != 1)
		return 0;
	after = read_name(c, p->dns.start + 12);
	return after && after + 4 <= p->dns.end ? after + 4 : 0;
}

/* What a query and its answer have in common: name, identifier, the device's port, the server. */
INLINE __u64 exchange_digest(struct packet *p, __u32 port)
{
	__u64 digest = p->dns.hash;

	digest = (digest ^ (read16(header_at(p, p->dns.start)) << 16 | port)) * FNV_PRIME;
#pragma unroll
	for (int i = 0; i < 4; i++)
		digest = (digest ^ p->peer[i]) * FNV_PRIME;
	return digest;
}

INLINE bool peer_is_resolver(struct context *c)
{
	copy_address(c->packet->words + WORD_ADDRESS, c->packet->peer);
	return classify(c, c->header->resolvers) == 0;
}

/* Whether this is a plain query for one of the policy's names. It may carry an EDNS record. */
OUTLINE bool is_listed_query(struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *header = header_at(p, p->transport + 8);

	if (!carries(p, PROTOCOL_UDP) || p->more_fragments || p->segments > 1 || !read_question(c, 0))
		return false;
	return !read32(header + 6) && read16(header + 10) <= 1 && look_up_name(c) != NAME_NONE;
}

OUTLINE void note_query(struct context *c)
{
	struct packet *p = c->packet;
	struct device *device = c->device;
	struct query *query;
	__u64 digest;

	if (!peer_is_resolver(c) || !read_question(c, 0))
		return;
	digest = exchange_digest(p, p->words[WORD_TRANSPORT] >> 16);
	spin_lock(&device->lock);
	query = &device->queries[device->next_query++ % MAX_QUERIES];
	query->digest = digest;
	query->expires = p->tick + QUERY_TICKS;
	spin_unlock(&device->lock);
}

static long take_query(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	struct query *query = &c->device->queries[index % MAX_QUERIES];

	if (query->digest != p->dns.target || query->expires <= p->tick)
		return 0;
	query->expires = 0;
	p->least = 1;
	return 1;
}

static long read_record(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	__u32 at = read_name(c, p->index), type, length;
	const __u8 *fields = bytes_at(p, at);
	struct dns_record *record = &p->dns.records[index % MAX_RECORDS];

	length = read16(fields + 8);
	if (!at || at + 10 + length > p->dns.end)
		return 1;
	type = read16(fields);
	if (read16(fields + 2) != 1 || (type == DNS_A && length != 4) || (type == DNS_AAAA && length != 16))
		type = 0;
	*record = (struct dns_record){ p->dns.hash, read32(fields + 4), type, at + 10 };
	p->dns.count++;
	p->index = at + 10 + length;
	return 0;
}

/* Takes the name that was read last as the next on the chain. */
INLINE void extend_chain(struct context *c)
{
	struct packet *p = c->packet;
	__u32 name = look_up_name(c);

	p->dns.target = p->dns.hash;
	p->dns.chain[p->dns.links++ % MAX_CHAIN] = name;
	p->index = 0;
}

/* Looks at one record for the next CNAME. Servers need not send them in order. */
static long follow_chain(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;
	const struct dns_record *record = &p->dns.records[p->index % MAX_RECORDS];

	if (p->index++ >= p->dns.count || p->dns.links >= MAX_CHAIN)
		return 1;
	if (record->type != DNS_CNAME || record->owner != p->dns.target)
		return 0;
	if (!read_name(c, record->data))
		return 1;
	extend_chain(c);
	return 0;
}

/* Binds one name of the chain to one record's address. */
static long bind_record(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	const struct dns_record *record = &p->dns.records[index / MAX_CHAIN % MAX_RECORDS];
	const __u8 *data = bytes_at(p, record->data);
	__u32 ttl = record->ttl;

	p->dns.name = p->dns.chain[index % MAX_CHAIN];
	if (index % MAX_CHAIN >= p->dns.links || p->dns.name == NAME_NONE || record->owner != p->dns.target)
		return 0;
	if (record->type == DNS_A) {
		map_ipv4(p->dns.address, read32(data));
	} else {
#pragma unroll
		for (int i = 0; i < 4; i++)
			p->dns.address[i] = read32(data + 4 * i);
		if (record->type != DNS_AAAA || is_ipv4(p->dns.address))
			return 0;
	}
	p->dns.expires = p->tick + (ttl < BINDING_TICKS ? BINDING_TICKS : ttl < LONGEST_TICKS ? ttl : LONGEST_TICKS);
	loop(4, try_to_bind, c, 0);
	return 0;
}

OUTLINE void learn_answer(struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *header = header_at(p, p->transport + 8);
	__u32 records, answers;

	if (!peer_is_resolver(c))
		return;
	records = read_question(c, 0x80);
	if (!records || header[3] & 0x0f)
		return;
	p->dns.target = exchange_digest(p, p->words[WORD_TRANSPORT] & 0xffff);
	p->least = 0;
	loop(MAX_QUERIES, take_query, c, 0);
	if (!p->least)
		return;

	p->dns.links = p->dns.count = 0;
	extend_chain(c);
	p->index = records;
	answers = read16(header + 6);
	loop(answers < MAX_RECORDS ? answers : MAX_RECORDS, read_record, c, 0);
	p->index = 0;
	loop(MAX_CHAIN * MAX_RECORDS, follow_chain, c, 0);
	loop(MAX_CHAIN * p->dns.count, bind_record, c, 0);
}
