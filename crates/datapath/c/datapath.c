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
#include "recall.h"
#include "refusal.h"
#include "routes.h"

/* What no policy can allow. Returns 0 or the reason. */
INLINE int guard(struct context *c)
{
	struct packet *p = c->packet;
	bool is_arp = p->words[WORD_KIND] == ETHERTYPE_ARP << 8;

	if (unlikely(c->header->flags & HEADER_UNFILTERED)) {
		/* With no rule to escape, fragments may come in any order. */
	} else if (unlikely(p->words[WORD_OFFSET])) {
		if (!adopt_first_fragment(c))
			return REASON_FRAGMENT;
	} else if (unlikely(p->more_fragments)) {
		forget_fragment(c);
	}
	if (DIRECTION == TO_DEVICE || !(is_ip(p) || is_arp))
		return 0;
	if (unlikely(c->header->flags & HEADER_EXEMPT))
		return is_spoofing(p, element(&limen_ports, interface_of(c->frame))) ? REASON_ADDRESS : 0;
	if (!may_use_source(c))
		return REASON_ADDRESS;
	if (unlikely(is_arp || begins(p, KIND_UDP4, 0xffff, DHCP_SERVER_PORT) ||
		     begins(p, KIND_ICMPV6, 0xff000000, 136u << 24)) &&
	    !speaks_for_itself(c))
		return REASON_ADDRESS;
	if (unlikely(c->header->flags & HEADER_ROUTES) && begins(p, KIND_ICMPV6, 0xff000000, ROUTER_ADVERTISEMENT << 24) &&
	    offers_own_routes(c))
		p->words[WORD_FLAGS] |= FLAG_OWN_ROUTES;
	return 0;
}

OUTLINE bool refuse(struct context *c, __u32 reason)
{
	struct guards *guards = cell_at(c, CELL_GUARDS);
	struct answers *answers = reason == REASON_QUERY ? memory_page(c, PAGE_ANSWERS) : NULL;
	bool monitor = c->header->flags & HEADER_MONITOR;
	__u64 index = reason - REASON_MALFORMED;

	opaque(index);
	if (guards)
		__sync_fetch_and_add(&guards->packets[index & 7], 1);
	c->packet->outcome = (struct outcome){ .reason = reason, .monitor = monitor };
	if (answers)
		report(c, &answers->refusals, c->header->generation, REFUSALS_PER_TICK);
	else
		report(c, &c->device->budget, c->header->generation, EVENTS_PER_TICK);
	return monitor;
}

INLINE bool is_query(const struct packet *p)
{
	return DIRECTION == FROM_DEVICE && (p->words[WORD_TRANSPORT] & 0xffff) == DNS_PORT &&
	       (carries(p, PROTOCOL_UDP) || carries(p, PROTOCOL_TCP));
}

INLINE bool is_allowed(struct context *c)
{
	struct packet *p = c->packet;
	const bool quick = true;
	__u32 fault = p->fault;

	/* Before anything that it vouches for is read. */
	p->stamp = current_stamp(c);
	if (unlikely(fault) && c->header->flags & HEADER_UNFILTERED) {
		p->outcome = (struct outcome){ .reason = REASON_ALLOWED };
		return true;
	}
	if (!fault)
		fault = guard(c);
	if (unlikely(fault))
		return refuse(c, fault);
	place_in_connection(c);
	describe_peer(c);
	p->verdict = p->varies = 0;
	REPEAT(apply_layer, c->header->layers);
	if (p->outcome.reason != REASON_ALLOWED)
		return false;

	p->breaks_seal = unlikely(is_query(p)) && c->header->flags & HEADER_SEALED && !keeps_seal(c);
	if (DIRECTION == FROM_DEVICE && unlikely(p->breaks_seal) && resets_server(p) && !(c->header->flags & HEADER_MONITOR))
		p->words[WORD_TRANSPORT + 3] |= TCP_RESET << 16;
	/* A refused query too, so that its refusal is a reply. */
	track(c);
	if (DIRECTION == FROM_DEVICE && unlikely(p->breaks_seal) && !refuse(c, REASON_QUERY))
		return false;
	if (unlikely(p->more_fragments) && !p->words[WORD_OFFSET])
		note_fragment(c);
	if (unlikely(is_query(p)) && carries(p, PROTOCOL_UDP))
		note_query(c);
	p->is_answer = p->words[WORD_TRANSPORT] >> 16 == DNS_PORT && (p->words[WORD_KIND] & 0xff) == PROTOCOL_UDP;
	return true;
}

enum judgement { NO_POLICY, DROPPED, ALLOWED };

/* Global, as APART makes a function. A device without tables has a policy all the same. */
__attribute__((noinline)) int judge(hook_context *frame)
{
	struct context context;

	if (!open_device(&context, frame))
		return context.device ? DROPPED : NO_POLICY;
	return is_allowed(&context) ? ALLOWED : DROPPED;
}

/* A host without a policy passes, unless the interface is closed or it spoofs. Multicast goes out regardless. */
OUTLINE bool admit_stranger(struct context *c)
{
	struct packet *p = c->packet;
	struct port *port = element(&limen_ports, interface_of(c->frame));
	__u32 reason = REASON_CLOSED;

	if (DIRECTION == TO_DEVICE && is_for_group(p)) {
		if (!p->fault && is_question(p))
			note_others_question(c);
		return true;
	}
	if (!port)
		return true;
	if (!port->closed) {
		if (DIRECTION == TO_DEVICE || p->fault || !(port->flags & PORT_GUARDS_ADDRESSES) || !is_spoofing(p, port))
			return true;
		reason = REASON_SPOOFED;
		/* The event names the address that was spoofed. */
		copy_address(p->peer, p->words + WORD_SOURCE);
	}
	__sync_fetch_and_add(&port->refused, 1);
	p->outcome = (struct outcome){ .reason = reason };
	report(c, &port->budget, 0, EVENTS_PER_TICK);
	return false;
}

/* For a replay, which shows the rule that decided. */
OUTLINE void explain_recall(struct context *c)
{
	struct packet *p = c->packet;
	__u64 last = c->header->layers - 1;
	const struct layer *layer = cell_on((struct page *)c->header, CELL_LAYERS + last);

	opaque(last);
	if (layer)
		p->outcome = (struct outcome){ .reason = REASON_ALLOWED, .layer = last, .rule = p->rules[last % MAX_LAYERS] - layer->rules };
}

INLINE bool passes(hook_context *frame, struct packet *p, const struct replay *replay)
{
	struct context context = { .frame = frame, .packet = p }, *c = &context;
	const __u16 *macs = (const __u16 *)(p->data + FRAME_START);
	int fault, judgement;

	p->end = FRAME_START + (replay ? replay->length : frame_length(frame));
	/* The coarse clock moves once a jiffy, and reading the jiffies takes no call. */
	if (replay || unlikely(p->jiffies != jiffies())) {
		p->jiffies = jiffies();
		p->now = replay ? replay->now : coarse_clock();
	}
	p->tick = p->now >> TICK_SHIFT;
	if (recall(c, replay)) {
		if (replay)
			explain_recall(c);
		return true;
	}

	p->outcome.reason = REASON_SKIPPED;
	load_headers(c, replay ? replay->captured : 0);
	if (unlikely(p->loaded < FRAME_START + 14))
		return false;
#pragma unroll
	for (int i = 0; i < 3; i++)
		p->words[WORD_ETHERNET + i] = (__u32)from_be16(macs[2 * i]) << 16 | from_be16(macs[2 * i + 1]);
	p->mac = DIRECTION == FROM_DEVICE ? source_mac(p) : destination_mac(p);

	fault = parse(c);
	p->fault = fault;
	if (DIRECTION == TO_DEVICE && !fault && unlikely(begins(p, KIND_UDP4, 0xffffffff, DHCP_SERVER_PORT << 16 | DHCP_CLIENT_PORT)))
		learn_lease(c);
	face(p, DIRECTION);

	/* These two are no part of `judge`, as the kernel bounds the depth of calls and their stack. */
	if (!p->fault && unlikely(is_icmp_error(p)))
		judge_quote(c);
	p->is_answer = 0;
	judgement = judge(frame);
	if (DIRECTION == TO_DEVICE && unlikely(p->is_answer))
		learn_answer(c);
	return judgement == NO_POLICY ? admit_stranger(c) : judgement == ALLOWED;
}

INLINE enum result filter(hook_context *frame)
{
	struct packet *p = element(&limen_packet, 0);
	struct replay *replay = replaying ? element(&limen_replay, 0) : NULL;
	bool verdict;

	if (!p || (replaying && !replay))
		return DROP;
	verdict = passes(frame, p, replay);
	if (replay)
		replay->outcome = p->outcome;
	if (verdict)
		return PASS;
	return DIRECTION == FROM_DEVICE && !replaying && p->outcome.reason == REASON_QUERY ? make_refusal_apart(frame) : DROP;
}

/* In tc, -1 hands the packet to the next filter, if there is one, and 2 drops it. */
#if defined(HOOK_XDP)
SECTION("xdp.frags") int limen_xdp(hook_context *frame)
{
	enum result result = filter(frame);

	return result == PASS ? XDP_PASS : result == SEND_BACK ? XDP_TX : XDP_DROP;
}
#elif defined(HOOK_INGRESS)
SECTION("classifier") int limen_ingress(hook_context *frame)
{
	enum result result = filter(frame);

	return result == PASS ? -1 : result == SEND_BACK ? redirect(frame->ifindex, 0) : 2;
}
#else
SECTION("classifier") int limen_egress(hook_context *frame) { return filter(frame) == PASS ? -1 : 2; }
#endif

SECTION("license") char licence[] = "Dual MIT/GPL";
