// SPDX-License-Identifier: MIT OR Apache-2.0
/*
 * packets EXPRESSION CAPTURE...: prints a line for each round, with the nanoseconds that a packet takes in
 * libpcap, the JIT, the blinded JIT and the proved interpreter, and then in one link of a chain, for the JIT
 * and for the kernel. The kernel runs classic BPF only on a packet's way to a socket, so a chain of copies
 * of the program makes its share large enough to measure.
 */
#include <limen-jit.h>
#include <pcap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>

#define ROUNDS 41
#define LINKS 48

static struct { unsigned char *bytes; unsigned length; } packets[1 << 14];
static size_t count;

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return time.tv_sec * 1e9 + time.tv_nsec;
}

#define TIME(passes, work) ({								\
	double start = now();								\
	for (int pass = 0; pass < (passes); pass++)					\
		for (size_t i = 0; i < count; i++) {					\
			const unsigned char *bytes = packets[i].bytes;			\
			unsigned length = packets[i].length;				\
			work;								\
		}									\
	(now() - start) / (passes) / count;						\
})

static void keep(unsigned char *unused, const struct pcap_pkthdr *header, const unsigned char *bytes)
{
	(void)unused;
	if (count < sizeof packets / sizeof *packets) {
		packets[count].bytes = memcpy(malloc(header->caplen), bytes, header->caplen);
		packets[count++].length = header->caplen;
	}
}

static struct limen_bpf *compiled(struct bpf_program program, unsigned flags)
{
	struct limen_bpf *filter = limen_bpf_compile(program.bf_insns, program.bf_len, flags, NULL, 0);

	if (!filter || (flags != LIMEN_BPF_INTERPRET && limen_bpf_why_interpreted(filter)))
		exit(1);
	return filter;
}

/* Each return goes on to the next copy, and the end rejects the packet. */
static struct bpf_program chain(struct bpf_program one, unsigned links)
{
	struct bpf_program all = { links * one.bf_len + 1, calloc(links * one.bf_len + 1, sizeof *one.bf_insns) };

	for (unsigned at = 0; at < all.bf_len - 1; at++) {
		struct bpf_insn next = BPF_STMT(BPF_JMP | BPF_JA, one.bf_len - 1 - at % one.bf_len);

		all.bf_insns[at] = BPF_CLASS(one.bf_insns[at % one.bf_len].code) == BPF_RET ? next : one.bf_insns[at % one.bf_len];
	}
	all.bf_insns[all.bf_len - 1].code = BPF_RET;
	return all;
}

/* The end to send to. */
static int filtered_socket(struct bpf_program program)
{
	struct { unsigned short count; void *start; } filter = { program.bf_len, program.bf_insns };
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) || setsockopt(ends[1], SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter))
		perror("socket"), exit(1);
	return ends[0];
}

int main(int total, char **arguments)
{
	char error[PCAP_ERRBUF_SIZE];
	struct bpf_program program;

	if (total < 3 || pcap_compile(pcap_open_dead(DLT_EN10MB, 65535), &program, arguments[1], 1, 0))
		return 1;
	for (int i = 2; i < total; i++)
		pcap_loop(pcap_open_offline(arguments[i], error), -1, keep, NULL);

	struct bpf_program chains[] = { chain(program, 1), chain(program, 1 + LINKS) };
	struct limen_bpf *ours[] = { compiled(program, 0), compiled(program, LIMEN_BPF_BLIND), compiled(program, LIMEN_BPF_INTERPRET),
				     compiled(chains[0], 0), compiled(chains[1], 0) };
	int sockets[] = { filtered_socket(chains[0]), filtered_socket(chains[1]) };

	for (int round = 0; round < ROUNDS; round++) {
		double libpcap = TIME(40, bpf_filter(program.bf_insns, bytes, length, length)), limen[5], kernel[2];

		for (int which = 0; which < 5; which++)
			limen[which] = TIME(which == 2 ? 1 : which == 4 ? 4 : 40, limen_bpf_filter(ours[which], bytes, length, length));
		for (int which = 0; which < 2; which++)
			kernel[which] = TIME(2, if (send(sockets[which], bytes, length, 0) < 0) exit(1));
		printf("%f %f %f %f %f %f\n", libpcap, limen[0], limen[1], limen[2], (limen[4] - limen[3]) / LINKS, (kernel[1] - kernel[0]) / LINKS);
	}
	return 0;
}
