/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* The maps, the kernel's helpers, and the packet that is being judged. */
#pragma once

#include "kernel.h"

static long (*const map_update)(void *, const void *, const void *, __u64) = (void *)BPF_FUNC_map_update_elem;
static long (*const map_delete)(void *, const void *) = (void *)BPF_FUNC_map_delete_elem;
static long (*const loop)(__u32, void *, void *, __u64) = (void *)BPF_FUNC_loop;
static long (*const spin_lock)(struct bpf_spin_lock *) = (void *)BPF_FUNC_spin_lock;
static long (*const spin_unlock)(struct bpf_spin_lock *) = (void *)BPF_FUNC_spin_unlock;
static __u64 (*const jiffies)(void) = (void *)BPF_FUNC_jiffies64;

#ifdef HOOK_XDP
typedef struct xdp_md hook_context;
static long (*const load_bytes)(hook_context *, __u32, void *, __u32) = (void *)BPF_FUNC_xdp_load_bytes;
static __u64 (*const frame_length)(hook_context *) = (void *)BPF_FUNC_xdp_get_buff_len;
#define segment_size(frame) 0
#define interface_of(frame) ((frame)->ingress_ifindex)
static long (*const store_bytes)(hook_context *, __u32, const void *, __u32, __u64) = (void *)BPF_FUNC_xdp_store_bytes;
#else
typedef struct __sk_buff hook_context;
static long (*const load_bytes)(hook_context *, __u32, void *, __u32) = (void *)BPF_FUNC_skb_load_bytes;
#define frame_length(frame) ((frame)->len)
#define segment_size(frame) ((frame)->gso_size)
#define interface_of(frame) ((frame)->ifindex)
static long (*const store_bytes)(hook_context *, __u32, const void *, __u32, __u64) = (void *)BPF_FUNC_skb_store_bytes;
static long (*const replace_checksum)(hook_context *, __u32, __u64, __u64, __u64) = (void *)BPF_FUNC_l4_csum_replace;
static long (*const redirect)(__u32, __u64) = (void *)BPF_FUNC_redirect;
#endif

#define NO_SLOT 0xffffffff

/* The frame lies two bytes into the buffer, which aligns every header after Ethernet's. */
#define FRAME_START 2

struct dns_record {
	__u64 owner;
	__u32 ttl;
	__u16 type, data;
};

/* What tells one of a device's connections from another. It is laid out as the start of one. */
struct key {
	__u32 peer[4], own[4];
	__u32 ports, protocol;
};

/* Loops keep their state here too, where the verifier does not track it, so they verify at once. */
struct packet {
	/* What a remembered verdict needs comes first, so that it takes few lines of the cache. */
	__u64 now, jiffies, mac;
	union {
		__u16 rules[MAX_LAYERS];
		__u64 verdict;
	};
	struct key key;
	__u32 tick, end;		/* `end` is the frame's */
	__u32 bytes, segments;		/* what limits count */
	__u32 place;			/* the device's, in limen_memories */
	__u32 slot, serial;		/* where the packet's connection is, as page << 8 | entry, or NO_SLOT */
	__u32 is_unknown;		/* it has been looked for, and is not there */

	__u32 direction, fault;
	__u32 loaded;			/* where what is in the buffer ends */
	__u32 network, transport;	/* where those headers start */
	__u32 payload_end, more_fragments;
	__u32 words[WORDS];
	__u32 peer[4];
	struct outcome outcome;
	__u32 fragment_id, fragment_tag, fragment_headers;
	__u32 at, least, index, roots[MAX_ROOTS + 1];
	__u32 binding_cell, binding_expires;
	struct names names __attribute__((aligned(4))), found_names __attribute__((aligned(4)));

	__u32 has_key;
	__u32 is_open, is_new;		/* the policy let that be opened; the packet counts as opening one */
	__u32 stamp, varies;		/* `varies` is not 0 if the verdict may not be remembered */
	__u32 breaks_seal, is_answer;
	struct connection connection;	/* a copy */
	struct {
		__u32 slot, rank, serial, oldest, oldest_expires, oldest_serial, long_lived;
	} room;
	struct {
		__u32 first, size, slot, is_known;
	} peers;
	struct {
		__u32 next, stop, is_refused;
	} scan;				/* over a packet's options or messages */
	__u32 outer_words[WORDS], own_words[WORDS];

	struct {
		__u32 start, end, at, after, label, length, valid, count;
		__u64 hash, text[32];		/* the name that was read last */
		struct {
			__u32 from, length, number;
			__u64 hash;
			__u64 text[40];		/* laid out as a dictionary entry is */
		} entry;			/* that name, or a pattern that would cover it */
		__u64 target;
		__u32 links, link, first_known, known, known_expires, is_known, pending, digest, is_site, is_query;
		struct names chain __attribute__((aligned(4)));
		__u32 address[4], name, expires, victim, victim_address;
		__u64 victim_rank;
		struct dns_record hint, records[MAX_RECORDS];
	} dns;
	struct {
		__u32 type, seconds;
	} dhcp;

	__u8 data[0x1000 + 64] __attribute__((aligned(8)));
};

MAP(limen_devices, HASH, __u64, struct device, MAX_DEVICES, BPF_F_NO_PREALLOC);
MAP(limen_stores, ARRAY_OF_MAPS, __u32, __u32, 3 * MAX_DEVICES, 0);
MAP(limen_memories, ARRAY_OF_MAPS, __u32, __u32, MAX_DEVICES, 0);
/* Room for every device's claims, and for two more each from user space. */
MAP(limen_owners, HASH, struct address, __u64, (MAX_ADDRESSES + 2) * MAX_DEVICES, BPF_F_NO_PREALLOC);
MAP(limen_leases, LRU_HASH, struct address, struct lease, MAX_LEASES, 0);
MAP(limen_ports, HASH, __u32, struct port, 4096, BPF_F_NO_PREALLOC);
MAP(limen_events, ARRAY, __u32, struct event, MAX_EVENTS, 0);
MAP(limen_refusals, ARRAY, __u32, struct refusal, MAX_REFUSALS, 0);
MAP(limen_askers, ARRAY, __u32, struct askers, MAX_ASKERS, 0);
MAP(limen_state, ARRAY, __u32, struct state, 1, 0);
MAP(limen_replay, ARRAY, __u32, struct replay, 1, 0);
MAP(limen_packet, PERCPU_ARRAY, __u32, struct packet, 1, 0);

/* Set when the program is loaded; the verifier removes the branch not taken. */
const volatile __u32 replaying;

/* Each pointer is fetched once, so the rules that judge a packet are all of one policy. */
struct context {
	hook_context *frame;
	struct packet *packet;
	struct device *device;
	void *tables;
	struct header *header;	/* and with it the first page */
};

/*
 * With today's mitigations a call costs as much as a hundred instructions. So a loop that nearly
 * always ends in its first turn takes that turn inline, where `quick` says that it is worth the code.
 */
#define LOOP_BODY(name)							\
	INLINE long name(struct context *c, __u32 index, const bool quick);	\
	static __attribute__((noinline)) long name##_again(__u32 index, struct context *c)	\
	{								\
		return name(c, index, false) ? 1 : 0;			\
	}								\
	static __attribute__((unused)) long name##_further(__u32 index, struct context *c)	\
	{								\
		return name##_again(index + 1, c);			\
	}								\
	INLINE long name(struct context *c, __u32 index, const bool quick)

#define REPEAT(name, turns)						\
	do {								\
		if (!quick)						\
			loop(turns, name##_again, c, 0);		\
		else if (!name(c, 0, true) && unlikely((turns) > 1))	\
			loop((turns) - 1, name##_further, c, 0);	\
	} while (0)

INLINE bool open_tables(struct context *c, __u32 place)
{
	c->packet->place = place;
	c->tables = element(&limen_stores, 3 * place);
	c->header = c->tables ? element(c->tables, 0) : NULL;
	return c->header;
}

/* For the device whose MAC address is in the scratch memory. */
INLINE bool open_device(struct context *c, hook_context *frame)
{
	c->frame = frame;
	c->packet = element(&limen_packet, 0);
	c->device = c->packet ? map_lookup(&limen_devices, &c->packet->mac) : NULL;
	return c->device && open_tables(c, c->device->store / 3);
}

/*
 * The verifier follows a static function anew from every state in which it is called, and a global one only once. A
 * global one can be handed no map, so it finds the device's tables again, and after a swap those are newer than its
 * caller's. It returns 0 if the device has gone.
 */
#define APART(name)								\
	INLINE int name##_within(struct context *c);				\
	__attribute__((noinline)) int name##_apart(hook_context *frame)		\
	{									\
		struct context context;						\
										\
		return open_device(&context, frame) ? name##_within(&context) : 0;	\
	}									\
	INLINE int name(struct context *c)					\
	{									\
		return name##_apart(c->frame);					\
	}									\
	INLINE int name##_within(struct context *c)

INLINE void *cell_on(struct page *page, __u64 index)
{
	opaque(index);
	if (index >= CELLS_PER_PAGE)
		return NULL;
	/* Or the address is worked out before the bound is known. */
	opaque(index);
	return &page->cells[index];
}

INLINE void *cell_at(struct context *c, __u32 index)
{
	struct page *page = (struct page *)c->header;

	if (unlikely(index >= CELLS_PER_PAGE)) {
		page = element(c->tables, index / CELLS_PER_PAGE);
		index %= CELLS_PER_PAGE;
		if (!page)
			return NULL;
	}
	return cell_on(page, index);
}

INLINE const struct identity *identity_of(struct context *c)
{
	return (void *)&((struct page *)c->header)->cells[CELL_IDENTITY];
}

/* NULL if the device has no memory. */
INLINE void *memory_page(struct context *c, __u32 page)
{
	void *memory = c->header->flags & HEADER_REMEMBERS ? element(&limen_memories, c->packet->place) : NULL;

	return memory ? element(memory, page) : NULL;
}

/* A header, at an offset that is a multiple of four. Up to 64 bytes may be read from it. */
INLINE __u8 *header_at(struct packet *p, __u64 offset)
{
	opaque(offset);
	return p->data + (offset & 0xffc);
}

INLINE __u32 word_at(const __u8 *header, int offset)
{
	return from_be32(*(const __u32 *)(header + offset));
}

INLINE __u8 *bytes_at(struct packet *p, __u64 offset)
{
	opaque(offset);
	return p->data + (offset & 0xfff);
}

INLINE __u32 read16(const __u8 *bytes)
{
	return bytes[0] << 8 | bytes[1];
}

INLINE __u32 read32(const __u8 *bytes)
{
	return read16(bytes) << 16 | read16(bytes + 2);
}

INLINE __u64 read_mac(const __u8 *bytes)
{
	return (__u64)read16(bytes) << 32 | read32(bytes + 2);
}

/* A word at a time. The compiler would load them all first, and the stack is small. */
#define COPY(to, from, bytes)								\
	_Pragma("unroll") for (__u32 word_ = 0; word_ < (bytes) / 4; word_++) {		\
		((__u32 *)(to))[word_] = ((const __u32 *)(from))[word_];		\
		barrier();								\
	}

INLINE void copy_address(__u32 *to, const __u32 *from)
{
	to[0] = from[0], to[1] = from[1], to[2] = from[2], to[3] = from[3];
}

INLINE bool same_address(const __u32 *a, const __u32 *b)
{
	return a[3] == b[3] && !((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]));
}

INLINE __u32 hash_address(const __u32 *address)
{
	__u64 high = (__u64)address[0] << 32 | address[1], low = (__u64)address[2] << 32 | address[3];

	return ((high * GOLDEN) ^ low) * GOLDEN >> 32;
}

INLINE void map_ipv4(__u32 *to, __u32 address)
{
	to[0] = 0, to[1] = 0, to[2] = 0xffff, to[3] = address;
}

INLINE bool is_ipv4(const __u32 *address)
{
	return !(address[0] | address[1] | (address[2] ^ 0xffff));
}

INLINE bool is_ip(const struct packet *p)
{
	__u32 ethertype = p->words[WORD_KIND] >> 8;

	return ethertype == ETHERTYPE_IPV4 || ethertype == ETHERTYPE_IPV6;
}

/* Whether the frame itself holds this protocol's header, which a later fragment does not. */
INLINE bool carries(const struct packet *p, __u32 protocol)
{
	return (p->words[WORD_KIND] & 0xff) == protocol && !p->words[WORD_OFFSET];
}

/* Whether the frame has this kind of header, with these bits in its first word. */
INLINE bool begins(const struct packet *p, __u32 kind, __u32 mask, __u32 bits)
{
	return p->words[WORD_KIND] == kind && (p->words[WORD_TRANSPORT] & mask) == bits && !p->words[WORD_OFFSET];
}

INLINE bool is_icmp(const struct packet *p)
{
	return p->words[WORD_KIND] == KIND_ICMP || p->words[WORD_KIND] == KIND_ICMPV6;
}

INLINE __u32 tcp_flags(const struct packet *p)
{
	return p->words[WORD_TRANSPORT + 3] >> 16 & 0xff;
}

INLINE bool is_for_group(const struct packet *p)
{
	return p->words[WORD_ETHERNET] >> 24 & 1;
}

INLINE void face(struct packet *p, const __u32 direction)
{
	p->direction = direction;
	if (direction == FROM_DEVICE)
		copy_address(p->peer, p->words + WORD_DESTINATION);
	else
		copy_address(p->peer, p->words + WORD_SOURCE);
}

INLINE __u64 destination_mac(const struct packet *p)
{
	return (__u64)p->words[WORD_ETHERNET] << 16 | p->words[WORD_ETHERNET + 1] >> 16;
}

INLINE __u64 source_mac(const struct packet *p)
{
	return (__u64)(p->words[WORD_ETHERNET + 1] & 0xffff) << 32 | p->words[WORD_ETHERNET + 2];
}

INLINE void swap_macs(struct packet *p)
{
	__u64 from = destination_mac(p), to = source_mac(p);

	p->words[WORD_ETHERNET] = to >> 16;
	p->words[WORD_ETHERNET + 1] = to << 16 | from >> 32;
	p->words[WORD_ETHERNET + 2] = from;
}

/* Copies as much of the frame as the buffer holds. */
OUTLINE void load_all(struct context *c)
{
	struct packet *p = c->packet;
	__u64 length = p->end - FRAME_START;

	if (replaying) {
		struct replay *replay = element(&limen_replay, 0);

		length = replay ? replay->captured : 0;
	}
	if (length > MAX_FRAME)
		length = MAX_FRAME;
	/* Written as one less, since older verifiers do not learn from "not zero". */
	length -= 1;
	opaque(length);
	if (length >= MAX_FRAME || load_bytes(c->frame, 0, p->data + FRAME_START, length + 1))
		length = -1;
	p->loaded = FRAME_START + length + 1;
}

/* Takes the bytes from `from` to `to` straight out of the frame, if they are there. */
INLINE bool copy_directly(struct context *c, __u32 captured, const __u32 from, const __u32 to)
{
	const __u8 *frame = (void *)(long)c->frame->data;
	__u8 *buffer = c->packet->data + FRAME_START;

	if (frame + to > (__u8 *)(long)c->frame->data_end || (replaying && captured < to))
		return false;
	if (!from)
		*(__u16 *)buffer = *(const __u16 *)frame;
#pragma unroll
	for (__u32 at = from ? from : 2; at < to; at += 4)
		*(__u32 *)(buffer + at) = *(const __u32 *)(frame + at);
	c->packet->loaded = FRAME_START + to;
	return true;
}

/* Loads at least the headers, except for IPv6's extensions. Plain packets need no helper. */
INLINE void load_headers(struct context *c, __u32 captured)
{
	const __u8 *frame = c->packet->data + FRAME_START;

	if (copy_directly(c, captured, 0, 14 + 20 + 8)) {
		__u32 ethertype = from_be16(*(const __u16 *)(frame + 12));

		if (ethertype == ETHERTYPE_IPV4 && frame[14] == 0x45 &&
		    (frame[23] != PROTOCOL_TCP || copy_directly(c, captured, 14 + 20 + 8, 14 + 20 + 20)))
			return;
		if (ethertype == ETHERTYPE_IPV6 && copy_directly(c, captured, 14 + 20 + 8, 14 + 40 + 20))
			return;
	}
	load_all(c);
}
