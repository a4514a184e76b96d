/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* A proved JIT for classic BPF, to use in place of libpcap's bpf_filter. Link with -llimen_jit. */
#ifndef LIMEN_JIT_H
#define LIMEN_JIT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct bpf_insn;	/* libpcap's, which is laid out as Linux's struct sock_filter */

/* Only its start, so that limen_bpf_filter can be inlined. Never make or copy one. */
struct limen_bpf {
	unsigned (*run)(const unsigned char *, unsigned, unsigned, const struct limen_bpf *);
};

#define LIMEN_BPF_BLIND 1u	/* hide each constant with a random key, against JIT spraying */
#define LIMEN_BPF_INTERPRET 2u	/* make no machine code */

/* Checks and compiles a program, such as bf_insns and bf_len of a struct bpf_program, which may be
 * freed afterwards. Any bytes may be offered.
 *
 * If they are refused it returns NULL, and writes the instruction and the reason to `error`, cut to
 * `size` bytes with a NUL. `error` may be NULL. */
struct limen_bpf *limen_bpf_compile(const struct bpf_insn *program, size_t count, unsigned flags,
				    char *error, size_t size) __attribute__((warn_unused_result));

/* As bpf_filter: `packet` holds the first `buflen` of the `wirelen` bytes that were sent, and 0
 * rejects it. A load past `buflen` rejects it, and so does a NULL filter, with which bpf_filter
 * would accept it. Any number of threads may run one filter. */
unsigned limen_bpf_filter(const struct limen_bpf *filter, const unsigned char *packet,
			  unsigned wirelen, unsigned buflen);

/* A call through the library would take as long as a short filter does. */
#ifdef __clang__
__attribute__((no_sanitize("function", "cfi-icall")))
#endif
extern __inline __attribute__((gnu_inline))
unsigned limen_bpf_filter(const struct limen_bpf *filter, const unsigned char *packet,
			  unsigned wirelen, unsigned buflen)
{
	return filter ? filter->run(packet, wirelen, packet ? buflen : 0, filter) : 0;
}

/* NULL if the filter is machine code. Otherwise why the interpreter runs it, until it is freed. */
const char *limen_bpf_why_interpreted(const struct limen_bpf *filter);

/* NULL is ignored. */
void limen_bpf_free(struct limen_bpf *filter);

#ifdef __cplusplus
}
#endif

#endif
