// SPDX-License-Identifier: MIT OR Apache-2.0
/*
 * runner code|libpcap|kernel FILE: runs each program in FILE on its inputs, which lie against guard
 * pages, and compares what it returns. runner.rs writes the file.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef ORACLES
#include <pcap/bpf.h>
#endif

#define ROOM (2 << 16)
#define GUARD (1 << 16)
/* The calling conventions promise nothing of the upper half of a 32-bit argument. */
#define JUNK 0xdeadbeef00000000

struct bytes {
	const uint8_t *start;
	uint32_t length;
};

static const uint32_t *next;

static struct bytes take_bytes(void)
{
	struct bytes bytes = { (const uint8_t *)(next + 1), *next };

	next += 1 + (bytes.length + 3) / 4;
	return bytes;
}

static int by_code(struct bytes code, struct bytes input, uint32_t wire, uint32_t expected)
{
	uint32_t (*function)(const uint8_t *, uint64_t, uint64_t) = (void *)code.start;

	return function(input.start, JUNK | wire, JUNK | input.length) == expected;
}

#ifdef ORACLES
static int by_libpcap(struct bytes program, struct bytes input, uint32_t wire, uint32_t expected)
{
	return bpf_filter((const struct bpf_insn *)program.start, input.start, wire, input.length) == expected;
}

/* A socket shows only whether a filter gave 0, so the returns are changed to test their values. */
static int by_kernel(struct bytes program, struct bytes input, uint32_t wire, uint32_t expected)
{
	static struct bpf_insn changed[4096];
	const struct bpf_insn tail[] = {
		BPF_JUMP(BPF_JMP | BPF_JEQ, expected, 0, 1), BPF_STMT(BPF_RET, expected != 0), BPF_STMT(BPF_RET, expected == 0),
	};
	uint32_t count = program.length / 8;
	struct { unsigned short count; void *start; } filter = { count + 3, changed };
	int ends[2], arrived;
	char byte;

	memcpy(changed, program.start, program.length);
	memcpy(changed + count, tail, sizeof tail);
	for (uint32_t at = 0; at < count; at++)
		if (changed[at].code == BPF_RET)
			changed[at].k = tail[changed[at].k == expected ? 1 : 2].k;
		else if (changed[at].code == (BPF_RET | BPF_A))
			changed[at] = (struct bpf_insn)BPF_STMT(BPF_JMP | BPF_JA, count - at - 1);
	if (wire != input.length || socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) ||
	    setsockopt(ends[1], SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter) ||
	    send(ends[0], input.start, input.length, 0) < 0)
		return 0;
	arrived = recv(ends[1], &byte, 1, MSG_DONTWAIT) >= 0;
	close(ends[0]);
	close(ends[1]);
	return arrived == (expected != 0);
}
#endif

int main(int count, char **arguments)
{
	int (*agrees)(struct bytes, struct bytes, uint32_t, uint32_t) = by_code;
	int file = count == 3 ? open(arguments[2], O_RDONLY) : -1;
	size_t length = lseek(file, 0, SEEK_END), programs = 0;
	uint8_t *room = (uint8_t *)mmap(NULL, ROOM + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + GUARD;

	next = mmap(NULL, length, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, 0);
	if (next == MAP_FAILED || mprotect(room, ROOM, PROT_READ | PROT_WRITE))
		return perror("runner"), 2;
#ifdef ORACLES
	if (strcmp(arguments[1], "code"))
		agrees = strcmp(arguments[1], "kernel") ? by_libpcap : by_kernel;
#endif
	for (const uint32_t *end = next + length / 4; next < end; programs++) {
		struct bytes program = take_bytes();

		for (uint32_t inputs = *next++, index = 0; index < inputs; index++) {
			struct bytes input = take_bytes();
			uint32_t wire = *next++, expected = *next++;
			uint8_t *places[] = { room, room + ROOM - input.length };

			for (int place = 0; place < 2; place++) {
				struct bytes placed = { memcpy(places[place], input.start, input.length), input.length };

				if (!agrees(program, placed, wire, expected))
					return printf("program %zu does not give %#x on input %u\n", programs, expected, index), 1;
			}
		}
	}
	printf("%zu\n", programs);
	return 0;
}
