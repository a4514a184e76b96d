// SPDX-License-Identifier: MIT OR Apache-2.0
/* The design of Feraudo et al., as their paper describes it: one hash lookup, a clock read and a locked counter. */
#include <linux/bpf.h>

#define SECTION(name) __attribute__((section(name), used))

static void *(*const map_lookup)(void *, const void *) = (void *)BPF_FUNC_map_lookup_elem;
static __u64 (*const read_clock)(void) = (void *)BPF_FUNC_ktime_get_ns;
static long (*const spin_lock)(struct bpf_spin_lock *) = (void *)BPF_FUNC_spin_lock;
static long (*const spin_unlock)(struct bpf_spin_lock *) = (void *)BPF_FUNC_spin_unlock;

/* In the order of the wire. */
struct flow {
	__u8 addresses[8], port[2], protocol, unused;
};

struct counter {
	struct bpf_spin_lock lock;
	__u64 until, packets, bytes, most_packets, most_bytes;
};

struct {
	int (*type)[BPF_MAP_TYPE_HASH];
	int (*max_entries)[4096];
	struct flow *key;
	struct counter *value;
} flows SECTION(".maps");

SECTION("classifier") int paper(struct __sk_buff *skb)
{
	const __u8 *frame = (void *)(long)skb->data;
	struct flow flow = {};
	struct counter *counter;
	__u64 now;
	int over;

	if (frame + 42 > (__u8 *)(long)skb->data_end || frame[12] != 8 || frame[13] != 0)
		return -1;
	__builtin_memcpy(flow.addresses, frame + 26, 8);
	__builtin_memcpy(flow.port, frame + 36, 2);
	flow.protocol = frame[23];
	counter = map_lookup(&flows, &flow);
	if (!counter)
		return 2;
	now = read_clock();
	spin_lock(&counter->lock);
	if (now >= counter->until) {
		counter->until = now + 60000000000;
		counter->packets = counter->bytes = 0;
	}
	counter->packets++;
	counter->bytes += skb->len;
	over = (counter->most_packets && counter->packets > counter->most_packets) ||
	       (counter->most_bytes && counter->bytes > counter->most_bytes);
	spin_unlock(&counter->lock);
	return over ? 2 : -1;
}

SECTION("license") char licence[] = "Dual MIT/GPL";
