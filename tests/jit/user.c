// SPDX-License-Identifier: MIT OR Apache-2.0
/* user [strict]: uses the library as a program that has libpcap would. `strict` first gives up making code. */
#include <errno.h>
#include <limen-jit.h>
#include <linux/seccomp.h>
#include <pcap.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* As systemd's MemoryDenyWriteExecute does. Otherwise, only pages that are both at once are fatal. */
static int restrict_memory(int is_strict)
{
	unsigned forbidden = is_strict ? PROT_EXEC : PROT_EXEC | PROT_WRITE;
	struct bpf_insn rules[] = {
		BPF_STMT(BPF_LD | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_mprotect, 1, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_mmap, 0, 4),
		BPF_STMT(BPF_LD | BPF_ABS, offsetof(struct seccomp_data, args[2])),
		BPF_STMT(BPF_ALU | BPF_AND, forbidden),
		BPF_JUMP(BPF_JMP | BPF_JEQ, forbidden, 0, 1),
		BPF_STMT(BPF_RET, is_strict ? SECCOMP_RET_ERRNO | EPERM : SECCOMP_RET_KILL_PROCESS),
		BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
	};
	struct { unsigned short count; void *start; } filter = { sizeof rules / sizeof *rules, rules };

	return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

int main(int count, char **arguments)
{
	static const unsigned char arp[14] = { [12] = 0x08, 0x06 };
	/* The library's own, which other languages call. */
	__typeof__(limen_bpf_filter) *volatile exported = limen_bpf_filter;
	struct bpf_program program;
	char error[200], brief[8];

	if (pcap_compile(pcap_open_dead(DLT_EN10MB, 96), &program, "arp and len > 50", 1, 0) ||
	    restrict_memory(count > 1 && !strcmp(arguments[1], "strict")))
		return 1;
	for (unsigned flags = 0; flags <= LIMEN_BPF_INTERPRET; flags++) {
		struct limen_bpf *filter = limen_bpf_compile(program.bf_insns, program.bf_len, flags, NULL, 0);
		const char *why = limen_bpf_why_interpreted(filter);

		printf("%u %u %u %u: %s\n", limen_bpf_filter(filter, arp, 60, 14), limen_bpf_filter(filter, arp, 50, 14),
		       limen_bpf_filter(filter, arp, 60, 13), limen_bpf_filter(filter, NULL, 60, 14), why ? why : "native");
		if (exported(filter, arp, 60, 14) != 96 || exported(filter, NULL, 60, 14) || exported(NULL, arp, 60, 14))
			return 1;
		limen_bpf_free(filter);
	}
	program.bf_insns[1].jf = 200;
	if (limen_bpf_compile(program.bf_insns, program.bf_len, 0, error, sizeof error) ||
	    limen_bpf_compile(NULL, 5, 0, brief, sizeof brief) || limen_bpf_filter(NULL, arp, 60, 14))
		return 1;
	limen_bpf_free(NULL);
	printf("%s\n%s\n", error, brief);
	return 0;
}
