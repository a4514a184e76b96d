/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* What each of the programs needs: ways to speak to the compiler and the kernel, and the protocols' numbers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "layout.h"

#define SECTION(name) __attribute__((section(name), used))
#define INLINE static inline __attribute__((always_inline))
#define OUTLINE static __attribute__((noinline, unused))
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define barrier() asm volatile("" ::: "memory")
/* Hides a value from the compiler, so that the bound that the verifier needs is kept. */
#define opaque(value) asm volatile("" : "+r"(value))

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define from_be16 __builtin_bswap16
#define from_be32 __builtin_bswap32
#else
#define from_be16
#define from_be32
#endif

static void *(*const map_lookup)(void *, const void *) = (void *)BPF_FUNC_map_lookup_elem;
static __u64 (*const coarse_clock)(void) = (void *)BPF_FUNC_ktime_get_coarse_ns;

#define ETHERTYPE_IPV4 0x0800
#define ETHERTYPE_ARP 0x0806
#define ETHERTYPE_IPV6 0x86dd
#define PROTOCOL_ICMP 1
#define PROTOCOL_TCP 6
#define PROTOCOL_UDP 17
#define PROTOCOL_ICMPV6 58
#define KIND_UDP4 (ETHERTYPE_IPV4 << 8 | PROTOCOL_UDP)
#define KIND_ICMP (ETHERTYPE_IPV4 << 8 | PROTOCOL_ICMP)
#define KIND_ICMPV6 (ETHERTYPE_IPV6 << 8 | PROTOCOL_ICMPV6)
#define DNS_PORT 53
#define DHCP_SERVER_PORT 67
#define DHCP_CLIENT_PORT 68
#define TCP_FIN 0x01
#define TCP_SYN 0x02
#define TCP_RESET 0x04
#define TCP_ACK 0x10
#define TCP_URGENT 0x20
#define TCP_STATE_FLAGS (TCP_FIN | TCP_SYN | TCP_RESET | TCP_ACK)
#define GOLDEN 0x9e3779b97f4a7c15

#define MAP(name, map_type, key_type, value_type, entries, flags)	\
	struct {							\
		int (*type)[BPF_MAP_TYPE_##map_type];			\
		int (*max_entries)[entries];				\
		int (*map_flags)[flags];				\
		key_type *key;						\
		value_type *value;					\
	} name SECTION(".maps")

INLINE void *element(void *array, __u32 index)
{
	return map_lookup(array, &index);
}
