/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Reads DNS names, and finds them among a policy's names and patterns and among the names that a device was told. */
#pragma once

#include "bindings.h"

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
	((__u8 *)p->dns.text)[length & 0xff] = byte;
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

/* Reads the one question of a standard query or response, from p->dns.start. Returns where it ends, or 0. */
OUTLINE __u32 read_question(struct context *c, __u32 flags)
{
	struct packet *p = c->packet;
	const __u8 *header = bytes_at(p, p->dns.start);
	__u32 after;

	if (p->dns.start + 12 > p->dns.end || (header[2] & 0xf8) != flags || read16(header + 4) != 1)
		return 0;
	after = read_name(c, p->dns.start + 12);
	return after && after + 4 <= p->dns.end ? after + 4 : 0;
}

/* Makes the UDP payload the message that is read. */
INLINE void open_datagram(struct context *c)
{
	struct packet *p = c->packet;
	__u32 end = p->transport + (p->words[WORD_TRANSPORT + 1] >> 16);

	load_all(c);
	end = end < p->payload_end ? end : p->payload_end;
	p->dns.start = p->transport + 8;
	p->dns.end = end < p->loaded ? end : p->loaded;
}

/* RESOLVER_*, or more for any other host. */
INLINE __u32 resolver_class(struct context *c)
{
	copy_address(c->packet->words + WORD_ADDRESS, c->packet->peer);
	return classify(c, c->header->resolvers);
}

INLINE __u32 text_byte(const struct packet *p, __u64 at)
{
	opaque(at);
	return ((const __u8 *)p->dns.text)[at & 0xff];
}

INLINE void spell(struct packet *p, __u32 byte)
{
	__u64 length = p->dns.entry.length++;

	opaque(length);
	((__u8 *)p->dns.entry.text)[8 + (length & 0xff)] = byte;
	p->dns.entry.hash = (p->dns.entry.hash ^ byte) * FNV_PRIME;
}

static long spell_byte(__u32 index, struct context *c)
{
	spell(c->packet, text_byte(c->packet, c->packet->dns.entry.from + index));
	return 0;
}

/* What the dictionary has for p->dns.entry, or NAME_NONE. */
INLINE __u32 find_entry(struct context *c)
{
	struct packet *p = c->packet;
	__u64 difference = 0;
	__u32 first, name = NAME_NONE;

	p->words[WORD_NAME] = (p->dns.entry.hash ^ c->header->seed) * GOLDEN >> 32;
	first = classify(c, c->header->dictionary);
	if (first > REF_CELL)
		return NAME_NONE;
#pragma unroll
	for (__u32 i = 0; i < 5; i++) {
		const union cell *cell;

		if (64 * i >= 8 + p->dns.entry.length)
			break;
		cell = cell_at(c, first + i);
		if (!cell)
			return NAME_NONE;
		if (!i)
			name = cell->words[0];
#pragma unroll
		for (int word = !i; word < 8; word++) {
			difference |= cell->words[word] ^ p->dns.entry.text[8 * i + word];
			opaque(difference);
			barrier();
		}
	}
	return difference ? NAME_NONE : name;
}

/* Tries the name itself, and then a star in place of one more label each turn. */
static long try_entry(__u32 labels, struct context *c)
{
	struct packet *p = c->packet;
	__u32 from = p->dns.entry.from, label = text_byte(p, from);

	if (!label)
		return 1;
	if (!labels || p->dns.length - from <= identity_of(c)->longest_parent) {
		__builtin_memset(p->dns.entry.text, 0, sizeof(p->dns.entry.text));
		p->dns.entry.length = 0;
		p->dns.entry.hash = FNV_BASIS;
		if (labels) {
			spell(p, 1);
			spell(p, '*');
		}
		loop(p->dns.length - from, spell_byte, c, 0);
		p->dns.entry.number = find_entry(c);
	}
	p->dns.entry.from += 1 + label;
	return p->dns.entry.number != NAME_NONE;
}

/* For the name that was read last: the number of the policy's name or pattern that is closest to it, and NAME_LOCAL. */
INLINE __u32 look_up_name(struct context *c)
{
	struct packet *p = c->packet;

	p->dns.entry.from = p->dns.entry.number = 0;
	loop(128, try_entry, c, 0);
	return p->dns.entry.number;
}

/* The aliases, and after them the names that were answered. */
INLINE struct known_name *known_name_at(struct context *c, __u64 index)
{
	struct known_name *aliases;
	struct answers *answers;

	opaque(index);
	if (index < MAX_ALIASES) {
		aliases = memory_page(c, PAGE_ALIASES);
		if (!aliases)
			return NULL;
		opaque(aliases);
		return aliases + index;
	}
	index -= MAX_ALIASES;
	answers = memory_page(c, PAGE_ANSWERS);
	opaque(index);
	if (!answers || index >= MAX_ANSWERED)
		return NULL;
	opaque(answers);
	return answers->names + index;
}

INLINE bool has_text(const struct known_name *known, const struct packet *p)
{
	__u64 difference = 0;

	if (known->hash != p->dns.hash)
		return false;
#pragma unroll
	for (int i = 0; i < 32; i++) {
		difference |= known->text[i] ^ p->dns.text[i];
		opaque(difference);
		barrier();
	}
	return !difference;
}

static long probe_for_known_name(__u32 turn, struct context *c)
{
	struct packet *p = c->packet;
	const struct known_name *known = known_name_at(c, p->dns.first_known + turn);

	if (!known)
		return 1;
	p->dns.is_known = has_text(known, p);
	if (p->dns.is_known || !turn || known->expires < p->dns.known_expires) {
		p->dns.known = p->dns.first_known + turn;
		p->dns.known_expires = known->expires;
	}
	return p->dns.is_known || !known->expires;
}

/* The place of the name that was read last, if p->dns.is_known, or else the one that expires first. */
INLINE struct known_name *find_known_name(struct context *c, const __u32 first, const __u32 count)
{
	struct packet *p = c->packet;

	p->dns.first_known = p->dns.known = first;
	p->dns.is_known = 0;
	loop(count, probe_for_known_name, c, 0);
	return known_name_at(c, p->dns.known);
}

/* The caller holds the device's lock. */
INLINE void write_known_name(struct known_name *known, const struct packet *p, __u32 expires)
{
	if (!p->dns.is_known || known->hash != p->dns.hash) {
		known->expires = known->told = 0;
		known->hash = p->dns.hash;
		__builtin_memcpy(known->text, p->dns.text, sizeof(known->text));
	}
	if (known->expires < expires)
		known->expires = expires;
}

/* Leaves in p->found_names what the name that was read last is an alias for. */
OUTLINE void recall_alias(struct context *c)
{
	struct packet *p = c->packet;
	const struct known_name *alias = find_known_name(c, 0, MAX_ALIASES);

	p->found_names.count = 0;
	if (!alias || !p->dns.is_known)
		return;
	spin_lock(&c->device->lock);
	if (alias->hash == p->dns.hash && alias->expires > p->tick)
		copy_names(&p->found_names, &alias->names);
	spin_unlock(&c->device->lock);
}
