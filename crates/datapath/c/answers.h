/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Learns from a DNS answer: aliases, and the addresses behind a policy's names. */
#pragma once

#include "names.h"

#define DNS_A 1
#define DNS_CNAME 5
#define DNS_AAAA 28
#define DNS_SVCB 64
#define DNS_HTTPS 65
#define HINT_IPV4 4
#define HINT_IPV6 6

INLINE __u32 expiry(const struct packet *p, __u32 ttl)
{
	return p->tick + (ttl < BINDING_TICKS ? BINDING_TICKS : ttl < LONGEST_TICKS ? ttl : LONGEST_TICKS);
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

static long add_aliased_name(__u32 index, struct context *c)
{
	struct packet *p = c->packet;

	if (p->dns.chain.count < MAX_NAMES)
		add_name(&p->dns.chain, name_at(&p->found_names, index));
	return 0;
}

/* Makes the name that was read last an alias for the names in p->dns.chain, besides those that it stood for. */
OUTLINE void note_alias(struct context *c, __u32 ttl)
{
	struct packet *p = c->packet;
	struct known_name *alias;

	recall_alias(c);
	loop(p->found_names.count, add_aliased_name, c, 0);
	alias = p->dns.links && p->dns.chain.count ? known_name_at(c, p->dns.known) : NULL;
	if (!alias)
		return;
	spin_lock(&c->device->lock);
	write_known_name(alias, p, expiry(p, ttl));
	copy_names(&alias->names, &p->dns.chain);
	spin_unlock(&c->device->lock);
}

/* Takes the question, and then looks at one record a turn for the next CNAME. Servers need not send them in order. */
static long follow_chain(__u32 turn, struct context *c)
{
	struct packet *p = c->packet;
	const struct dns_record *record = &p->dns.records[p->index % MAX_RECORDS];
	__u32 name;

	if (turn && (p->index++ >= p->dns.count || p->dns.links >= MAX_CHAIN))
		return 1;
	if (turn && (record->type != DNS_CNAME || record->owner != p->dns.target))
		return 0;
	if (!read_name(c, turn ? record->data : p->dns.start + 12))
		return 1;
	note_alias(c, record->ttl);
	name = look_up_name(c) & 0xffff;
	if (name != NAME_NONE && p->dns.chain.count < MAX_NAMES)
		add_name(&p->dns.chain, name);
	p->dns.target = p->dns.hash;
	p->dns.links++;
	p->index = 0;
	return 0;
}

/* Takes one address of a hint, which then is one more record, or else the next parameter's heading. */
static long read_hint(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;
	const __u8 *heading = bytes_at(p, p->scan.next);
	__u32 size = p->dns.hint.type == DNS_A ? 4 : 16, key = read16(heading), length = read16(heading + 2);

	if (p->dns.count >= MAX_RECORDS)
		return 1;
	if (p->dns.hint.type && p->dns.hint.data + size <= p->scan.next) {
		p->dns.records[p->dns.count++ % MAX_RECORDS] = p->dns.hint;
		p->dns.hint.data += size;
		return 0;
	}
	if (p->scan.next + 4 + length > p->scan.stop)
		return 1;
	p->dns.hint.type = key == HINT_IPV4 ? DNS_A : key == HINT_IPV6 ? DNS_AAAA : 0;
	p->dns.hint.data = p->scan.next + 4;
	p->scan.next += 4 + length;
	return 0;
}

/* In an SVCB or HTTPS record (RFC 9460), the target is an alias and the hints are addresses. */
static long read_service(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	const struct dns_record *record = &p->dns.records[index % MAX_RECORDS];

	if ((record->type != DNS_SVCB && record->type != DNS_HTTPS) || record->owner != p->dns.target)
		return 0;
	p->scan.stop = record->data + read16(bytes_at(p, record->data - 2));
	p->scan.next = read_name(c, record->data + 2);
	if (!p->scan.next || p->scan.next > p->scan.stop)
		return 0;
	if (p->dns.length > 1)
		note_alias(c, record->ttl);
	p->dns.hint = (struct dns_record){ .owner = record->owner, .ttl = record->ttl };
	loop(MAX_RECORDS + MAX_ANSWER / 4, read_hint, c, 0);
	return 0;
}

/* Binds the next name of the chain. One that loses its cell to another CPU takes another turn. */
static long bind_name(__u32 unused, struct context *c)
{
	struct packet *p = c->packet;

	p->dns.name = name_at(&p->dns.chain, p->dns.link);
	p->dns.link += try_to_bind(c);
	return p->dns.link >= p->dns.chain.count;
}

/* Keeps the address with the question, which was read last, so that a drop can be reported by name. */
INLINE void note_address(struct context *c)
{
	struct packet *p = c->packet;
	struct known_name *answered = known_name_at(c, p->dns.known);
	__u32 folded = hash_address(p->dns.address);
	__u64 matches = 0, index;

	if (!answered)
		return;
	spin_lock(&c->device->lock);
	write_known_name(answered, p, p->tick);
	p->dns.is_known = 1;
#pragma unroll
	for (int i = 0; i < MAX_TOLD; i++) {
		__u64 difference = (__u64)(answered->addresses[i] ^ folded) - 1;

		opaque(difference);
		matches |= difference >> 63 << i;
	}
	if (answered->told < MAX_TOLD)
		matches &= (1u << answered->told) - 1;
	index = answered->told % MAX_TOLD;
	opaque(index);
	if (!matches && index < MAX_TOLD) {
		answered->addresses[index] = folded;
		answered->told++;
	}
	spin_unlock(&c->device->lock);
}

static long bind_record(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	const struct dns_record *record = &p->dns.records[index % MAX_RECORDS];
	const __u8 *data = bytes_at(p, record->data);

	if (record->owner != p->dns.target)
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
	p->dns.expires = expiry(p, record->ttl);
	note_address(c);
	p->dns.link = 0;
	loop(4 * p->dns.chain.count, bind_name, c, 0);
	return 0;
}

/* Learns from the message at p->dns.start, which is known to be a resolver's answer to the device. */
INLINE void learn_message(struct context *c)
{
	struct packet *p = c->packet;
	__u32 answers = read16(bytes_at(p, p->dns.start + 6));

	p->index = read_question(c, 0x80);
	if (!p->index)
		return;
	p->dns.links = p->dns.count = p->dns.chain.count = 0;
	loop(answers < MAX_RECORDS ? answers : MAX_RECORDS, read_record, c, 0);
	p->index = 0;
	loop(MAX_CHAIN * MAX_RECORDS + 1, follow_chain, c, 0);
	loop(p->dns.count, read_service, c, 0);
	read_name(c, p->dns.start + 12);
	find_known_name(c, MAX_ALIASES, MAX_ANSWERED);
	loop(p->dns.count, bind_record, c, 0);
}
