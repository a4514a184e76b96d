// SPDX-License-Identifier: MIT OR Apache-2.0
/*
 * The datapath. It is compiled three times: for XDP and tc ingress, where frames come from
 * devices, and for tc egress, where they go to them. The network crate's model is the same thing in Rust, written
 * on the reference evaluator, and the tests hold the two to the same answers.
 */
#ifdef HOOK_EGRESS
#define DIRECTION TO_DEVICE
#else
#define DIRECTION FROM_DEVICE
#endif

#include "dns.h"
#include "fragments.h"
#include "parse.h"
#include "rules.h"

#define KIND_UDP4 (ETHERTYPE_IPV4 << 8 | PROTOCOL_UDP)
#define KIND_ICMP (ETHERTYPE_IPV4 << 8 | PROTOCOL_ICMP)
#define KIND_ICMPV6 (ETHERTYPE_IPV6 << 8 | PROTOCOL_ICMPV6)

INLINE void face(struct packet *p, const __u32 direction)
{
	p->direction = direction;
	p->names_known = 0;
	copy_address(p->peer, p->words + (direction == FROM_DEVICE ? WORD_DESTINATION : WORD_SOURCE));
}

/* Whether the frame has this kind of header, with these bits in its first word. */
INLINE bool begins(const struct packet *p, __u32 kind, __u32 mask, __u32 bits)
{
	return p->words[WORD_KIND] == kind && (p->words[WORD_TRANSPORT] & mask) == bits && !p->words[WORD_OFFSET];
}

/* Sets FLAG_QUOTE_ALLOWED if the device could have sent the packet that was too big. */
OUTLINE void judge_quote(struct context *c)
{
	struct packet *p = c->packet;
	__u32 bytes = p->bytes;

	load_all(c);
	if (p->payload_end < p->loaded)
		p->loaded = p->payload_end;
	__builtin_memcpy(p->outer_words, p->words, sizeof(p->words));
	if (!parse_ip(c, p->words[WORD_KIND] >> 8, p->transport + 8, QUOTED) && !p->words[WORD_OFFSET] &&
	    same_address(p->words + WORD_SOURCE, p->outer_words + WORD_DESTINATION)) {
		__u64 from = destination_mac(p), to = source_mac(p);

		p->words[WORD_ETHERNET] = to >> 16;
		p->words[WORD_ETHERNET + 1] = to << 16 | from >> 32;
		p->words[WORD_ETHERNET + 2] = from;
		p->outer_words[WORD_FLAGS] |= FLAG_QUOTE_ALLOWED;
		face(p, FROM_DEVICE);
		describe_peer(c);
		loop(c->header->layers, ask_layer, c, 0);
	}
	__builtin_memcpy(p->words, p->outer_words, sizeof(p->words));
	p->bytes = bytes;
	p->more_fragments = 0;
	face(p, TO_DEVICE);
}

/* What no policy can allow. Returns 0 or the reason. */
INLINE int guard(struct context *c)
{
	struct packet *p = c->packet;
	bool is_arp = p->words[WORD_KIND] == ETHERTYPE_ARP << 8;

	if (unlikely(p->words[WORD_OFFSET])) {
		if (!adopt_first_fragment(c))
			return REASON_FRAGMENT;
	} else if (unlikely(p->more_fragments)) {
		forget_fragment(c);
	}
	if (DIRECTION == TO_DEVICE || !(is_ip(p) || is_arp))
		return 0;
	if (!may_use_source(c))
		return REASON_ADDRESS;
	if (unlikely(is_arp || begins(p, KIND_UDP4, 0xffff, DHCP_SERVER_PORT) ||
		     begins(p, KIND_ICMPV6, 0xff000000, 136u << 24)) &&
	    !speaks_for_itself(c))
		return REASON_ADDRESS;
	if (unlikely(c->header->flags & HEADER_LISTED_QUERIES) && (p->words[WORD_TRANSPORT] & 0xffff) == DNS_PORT &&
	    (carries(p, PROTOCOL_UDP) || carries(p, PROTOCOL_TCP)) && !is_listed_query(c))
		return REASON_QUERY;
	return 0;
}

OUTLINE bool refuse(struct context *c, __u32 reason)
{
	struct guards *guards = cell_at(c, CELL_GUARDS);
	bool monitor = c->header->flags & HEADER_MONITOR;
	__u64 index = reason - REASON_MALFORMED;

	opaque(index);
	if (guards)
		__sync_fetch_and_add(&guards->packets[index & 7], 1);
	c->packet->outcome = (struct outcome){ .reason = reason, .monitor = monitor };
	report(c, &c->device->budget, c->header->generation);
	return monitor;
}

INLINE bool judge(struct context *c, int fault)
{
	struct packet *p = c->packet;
	const bool quick = true;

	if (!fault)
		fault = guard(c);
	if (unlikely(fault))
		return refuse(c, fault);
	if (DIRECTION == TO_DEVICE && !p->more_fragments &&
	    unlikely(begins(p, KIND_ICMP, 0xffff0000, 3 << 24 | 4 << 16) || begins(p, KIND_ICMPV6, 0xff000000, 2 << 24)))
		judge_quote(c);
	describe_peer(c);
	REPEAT(apply_layer, c->header->layers);
	if (p->outcome.reason != REASON_ALLOWED)
		return false;

	if (unlikely(p->more_fragments) && !p->words[WORD_OFFSET])
		note_fragment(c);
	if (DIRECTION == FROM_DEVICE && unlikely((p->words[WORD_TRANSPORT] & 0xffff) == DNS_PORT) && carries(p, PROTOCOL_UDP))
		note_query(c);
	if (DIRECTION == TO_DEVICE && unlikely(p->words[WORD_TRANSPORT] >> 16 == DNS_PORT) && carries(p, PROTOCOL_UDP))
		learn_answer(c);
	return true;
}

/* Keeps a device from escaping by a new MAC address, and a host's address from being claimed by a device. */
OUTLINE bool is_spoofing(struct packet *p, const struct port *port)
{
	bool is_arp = p->words[WORD_KIND] == ETHERTYPE_ARP << 8;

	if (!is_ip(p) && !is_arp)
		return false;
	if (source_is_confined(p))
		return true;
	if (is_arp || begins(p, KIND_ICMPV6, 0xff000000, 135u << 24) || begins(p, KIND_ICMPV6, 0xff000000, 136u << 24))
		observe_source(p);
	/* A forged DHCPACK would move an address. */
	return port->flags & PORT_LOCAL_SERVERS && begins(p, KIND_UDP4, 0xffff, DHCP_CLIENT_PORT) &&
	       is_dhcp_server(port, p->words[WORD_SOURCE + 3]);
}

/* A host without a policy passes, unless the interface is closed or it spoofs. Multicast goes out regardless. */
OUTLINE bool admit_stranger(struct context *c, int fault)
{
	struct packet *p = c->packet;
	struct port *port = element(&limen_ports, interface_of(c->frame));
	__u32 reason = REASON_CLOSED;

	if (!port || (DIRECTION == TO_DEVICE && p->mac >> 40 & 1))
		return true;
	if (!port->closed) {
		if (DIRECTION == TO_DEVICE || fault || !(port->flags & PORT_GUARDS_ADDRESSES) || !is_spoofing(p, port))
			return true;
		reason = REASON_SPOOFED;
		/* The event names the address that was spoofed. */
		copy_address(p->peer, p->words + WORD_SOURCE);
	}
	__sync_fetch_and_add(&port->refused, 1);
	p->outcome = (struct outcome){ .reason = reason };
	report(c, &port->budget, 0);
	return false;
}

INLINE bool passes(hook_context *frame, struct packet *p, const struct replay *replay)
{
	struct context context = { .frame = frame, .packet = p }, *c = &context;
	const __u16 *macs = (const __u16 *)(p->data + FRAME_START);
	int fault;

	p->end = FRAME_START + (replay ? replay->length : frame_length(frame));
	/* The coarse clock moves once a jiffy, and reading the jiffies takes no call. */
	if (replay || unlikely(p->jiffies != jiffies())) {
		p->jiffies = jiffies();
		p->now = replay ? replay->now : coarse_clock();
	}
	p->tick = p->now >> TICK_SHIFT;
	p->outcome.reason = REASON_SKIPPED;
	load_headers(c, replay ? replay->captured : 0);
	if (unlikely(p->loaded < FRAME_START + 14))
		return false;
#pragma unroll
	for (int i = 0; i < 3; i++)
		p->words[WORD_ETHERNET + i] = (__u32)from_be16(macs[2 * i]) << 16 | from_be16(macs[2 * i + 1]);
	p->mac = DIRECTION == FROM_DEVICE ? source_mac(p) : destination_mac(p);

	fault = parse(c);
	if (DIRECTION == TO_DEVICE && !fault && unlikely(begins(p, KIND_UDP4, 0xffffffff, DHCP_SERVER_PORT << 16 | DHCP_CLIENT_PORT)))
		learn_lease(c);
	face(p, DIRECTION);

	c->device = map_lookup(&limen_devices, &p->mac);
	if (!c->device)
		return admit_stranger(c, fault);
	c->tables = element(&limen_stores, c->device->store);
	if (!c->tables)
		return false;
	c->header = element(c->tables, 0);
	return c->header && judge(c, fault);
}

INLINE bool filter(hook_context *frame)
{
	struct packet *p = element(&limen_packet, 0);
	struct replay *replay = replaying ? element(&limen_replay, 0) : NULL;
	bool verdict;

	if (!p || (replaying && !replay))
		return false;
	verdict = passes(frame, p, replay);
	if (replay)
		replay->outcome = p->outcome;
	return verdict;
}

/* In tc, -1 hands the packet to the next filter, if there is one, and 2 drops it. */
#if defined(HOOK_XDP)
SECTION("xdp.frags") int limen_xdp(hook_context *frame) { return filter(frame) ? XDP_PASS : XDP_DROP; }
#elif defined(HOOK_INGRESS)
SECTION("classifier") int limen_ingress(hook_context *frame) { return filter(frame) ? -1 : 2; }
#else
SECTION("classifier") int limen_egress(hook_context *frame) { return filter(frame) ? -1 : 2; }
#endif

SECTION("license") char licence[] = "Dual MIT/GPL";
