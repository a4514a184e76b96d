// SPDX-License-Identifier: MIT OR Apache-2.0
/*
 * Counts each flow on a port, and copies out a few of its frames: the first ones, those that open or close it, and
 * then ever fewer, down to one a second. Each sample stands for the frames since the last.
 *
 * It is the filter of a packet socket, so it sees every host whatever enforces its policy, and it decides nothing.
 */
#include "kernel.h"

#define PACKET_OUTGOING 4
#define SECOND 1000000000ull
#define IDLE_SECONDS 5
#define HEADER_BYTES 160
#define MESSAGE_BYTES 1518
#define FLOW_PAIRS 8192
#define BUDGETS 4096
#define SAMPLES_OF_A_HOST 200
#define SAMPLES_OF_A_PORT 4000

/* bpf/sampler.rs reads this. */
struct sample {
	__u64 time, bytes;
	__u32 packets, length;
	__u32 is_outgoing, unused;
	__u8 frame[MESSAGE_BYTES];
};

/* One direction of a flow. */
struct flow {
	__u64 key, sampled_at, bytes;
	__u32 packets, total;		/* since the last sample; since it was last idle */
};

struct pair {
	struct flow ways[2];
};

struct allowance {
	__u32 second, used;
};

MAP(limen_flows, ARRAY, __u32, struct pair, FLOW_PAIRS, 0);
/* The first half is for hosts, and the second for ports. */
MAP(limen_budgets, ARRAY, __u32, struct allowance, 2 * BUDGETS, 0);
MAP(limen_sample, PERCPU_ARRAY, __u32, struct sample, 1, 0);
struct {
	int (*type)[BPF_MAP_TYPE_RINGBUF];
	int (*max_entries)[1 << 20];
} limen_samples SECTION(".maps");

static long (*const load_bytes)(struct __sk_buff *, __u32, void *, __u32) = (void *)BPF_FUNC_skb_load_bytes;
static long (*const output)(void *, void *, __u64, __u64) = (void *)BPF_FUNC_ringbuf_output;

INLINE __u64 mix(__u64 key, __u64 more)
{
	key = (key ^ more) * GOLDEN;
	return key ^ key >> 32;
}

INLINE bool spend(__u32 index, __u32 second, const __u32 most)
{
	struct allowance *allowance = element(&limen_budgets, index);

	if (!allowance)
		return false;
	if (allowance->second != second)
		*allowance = (struct allowance){ .second = second };
	return allowance->used++ < most;
}

/* DNS, SSDP and mDNS, whose messages are read. */
INLINE bool has_message(__u16 port)
{
	return port == 53 || port == 1900 || port == 5353;
}

SECTION("socket") int limen_sampler(struct __sk_buff *frame)
{
	/* The frame lies two bytes in, which aligns the headers after Ethernet's. */
	union {
		__u8 bytes[72];
		__u16 halves[36];
		__u32 words[18];
		__u64 longs[9];
	} head = {};
	__u32 length = frame->len, ports = 0, protocol = 0, flags = 0, second;
	bool is_outgoing = frame->pkt_type == PACKET_OUTGOING, is_message = false;
	__u64 key, host, size, now;
	struct sample *sample;
	struct flow *flow;
	struct pair *pair;

	if (length >= 70 ? load_bytes(frame, 0, head.bytes + 2, 70) :
	    length >= 54 ? load_bytes(frame, 0, head.bytes + 2, 54) :
	    length >= 42 ? load_bytes(frame, 0, head.bytes + 2, 42) : load_bytes(frame, 0, head.bytes + 2, 14))
		return 0;
	/* A bridge floods these to every port, and they were seen where they came in. */
	if (is_outgoing && head.bytes[2] & 1 && frame->ingress_ifindex)
		return 0;

	key = mix(mix(is_outgoing, head.longs[0]), head.longs[1]);
	if (from_be16(head.halves[7]) == ETHERTYPE_IPV4) {
		protocol = head.bytes[25];
		key = mix(key, (__u64)head.words[7] << 32 | head.words[8]);
		if (head.bytes[16] == 0x45 && !(from_be16(head.halves[11]) & 0x1fff))
			ports = from_be32(head.words[9]), flags = head.bytes[49];
	} else if (from_be16(head.halves[7]) == ETHERTYPE_IPV6) {
		protocol = head.bytes[22];
		key = mix(mix(mix(mix(key, head.longs[3]), head.longs[4]), head.longs[5]), head.longs[6]);
		ports = from_be32(head.words[14]), flags = head.bytes[69];
	}
	if (protocol == PROTOCOL_TCP || protocol == PROTOCOL_UDP)
		is_message = has_message(ports) || has_message(ports >> 16);
	else
		ports &= protocol == PROTOCOL_ICMP || protocol == PROTOCOL_ICMPV6 ? 0xffff0000 : 0;
	key = mix(key, (__u64)protocol << 32 | ports);

	pair = element(&limen_flows, key % FLOW_PAIRS);
	if (!pair)
		return 0;
	flow = &pair->ways[0];
	if (flow->key != key && (pair->ways[1].key == key || pair->ways[1].sampled_at < flow->sampled_at))
		flow = &pair->ways[1];
	now = coarse_clock();
	if (flow->key != key)
		*flow = (struct flow){ .key = key };
	else if (now - flow->sampled_at > IDLE_SECONDS * SECOND)
		flow->total = 0;
	size = frame->gso_segs ?: 1;
	flow->packets += size;
	flow->total += size;
	flow->bytes += length - 14;
	if (protocol == PROTOCOL_TCP && flags & (TCP_SYN | TCP_FIN | TCP_RESET))
		flow->total = 1;
	if (!is_message && flow->packets <= flow->total / 5 && now - flow->sampled_at < SECOND)
		return 0;

	flow->sampled_at = now;
	second = now / SECOND;
	host = is_outgoing ? (__u64)head.halves[1] << 32 | head.words[1] : (__u64)head.halves[6] << 32 | head.words[2];
	sample = element(&limen_sample, 0);
	if (!sample || !spend(mix(is_message, host << 1) % BUDGETS, second, SAMPLES_OF_A_HOST) ||
	    !spend(BUDGETS + frame->ifindex % BUDGETS, second, SAMPLES_OF_A_PORT))
		return 0;
	sample->time = now;
	sample->bytes = flow->bytes;
	sample->packets = flow->packets;
	sample->length = length;
	sample->is_outgoing = is_outgoing;

	size = is_message ? MESSAGE_BYTES : HEADER_BYTES;
	/* Written as one less, since older verifiers do not learn from "not zero". */
	size = (length < size ? length : size) - 1;
	opaque(size);
	if (size < MESSAGE_BYTES && !load_bytes(frame, 0, sample->frame, size + 1) &&
	    !output(&limen_samples, sample, offsetof(struct sample, frame) + size + 1, BPF_RB_NO_WAKEUP))
		flow->packets = flow->bytes = 0;
	return 0;
}

SECTION("license") char licence[] = "Dual MIT/GPL";
