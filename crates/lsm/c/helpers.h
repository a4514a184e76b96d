/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Ways to speak to the compiler and the kernel. */
#pragma once

#include <linux/bpf.h>
#include <linux/errno.h>
#include <stdbool.h>
#include <stddef.h>

#define SECTION(name) __attribute__((section(name), used))
#define INLINE static inline __attribute__((always_inline))
/* Hides a value from the compiler, so that the bound that the verifier needs is kept. */
#define opaque(value) asm volatile("" : "+r"(value))

#define MAP(name, map_type, key_type, value_type, entries, flags)	\
	struct {							\
		int (*type)[BPF_MAP_TYPE_##map_type];			\
		int (*max_entries)[entries];				\
		int (*map_flags)[flags];				\
		key_type *key;						\
		value_type *value;					\
	} name SECTION(".maps")

#define HELPER(name, result, ...) static result (*const name)(__VA_ARGS__) = (void *)BPF_FUNC_##name

HELPER(map_lookup_elem, void *, void *, const void *);
HELPER(map_update_elem, long, void *, const void *, const void *, __u64);
HELPER(map_delete_elem, long, void *, const void *);
HELPER(probe_read_kernel, long, void *, __u32, const void *);
HELPER(probe_read_kernel_str, long, void *, __u32, const void *);
HELPER(probe_read_user, long, void *, __u32, const void *);
HELPER(get_current_task, void *, void);
HELPER(ktime_get_ns, __u64, void);
HELPER(ktime_get_boot_ns, __u64, void);
HELPER(set_retval, long, int);
HELPER(loop, long, __u32, void *, void *, __u64);

/* What a function that loop() calls can return. */
enum { CONTINUE, STOP };

char licence_name[] SECTION("license") = "Dual MIT/GPL";
