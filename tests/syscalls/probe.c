// SPDX-License-Identifier: MIT OR Apache-2.0
/* Asks the running kernel what a filter does with some calls, none of which is carried out.
 *
 *   probe FILTER CALLS
 *
 * Prints the addresses from which it makes 64-bit and 32-bit calls, then a line for each
 * `struct seccomp_data` in CALLS. A guard filter sends the calls to a tracer that is not there, so
 * allow, log, trace and notify all show as errno 38. */
#define _GNU_SOURCE
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

long call64(const struct seccomp_data *), call32(const struct seccomp_data *);
extern const char after64[], after32[];
__asm__(".text\n"
	"call64: mov (%rdi), %eax; mov 24(%rdi), %rsi; mov 32(%rdi), %rdx; mov 40(%rdi), %r10\n"
	"	mov 48(%rdi), %r8; mov 56(%rdi), %r9; mov 16(%rdi), %rdi; syscall\n"
	"after64: ret\n"
	"call32: push %rbx; push %rbp; mov (%rdi), %eax; mov 16(%rdi), %rbx; mov 24(%rdi), %rcx\n"
	"	mov 32(%rdi), %rdx; mov 40(%rdi), %rsi; mov 56(%rdi), %rbp; mov 48(%rdi), %rdi; int $0x80\n"
	"after32: pop %rbp; pop %rbx; ret\n");

static struct sock_filter instructions[BPF_MAXINSNS];
static struct sock_fprog filter = { .filter = instructions };
static volatile struct { const char *what; int number; } *seen;

/* Under the filter, no call could be trusted to end the process. */
static _Noreturn void report(const char *what, int number)
{
	seen->what = what;
	seen->number = number;
	__builtin_trap();
}

static void trapped(int signal, siginfo_t *info, void *context)
{
	(void)signal, (void)context;
	report("trap", info->si_errno);
}

static void *attempt(void *argument)
{
	const struct seccomp_data *call = argument;
	struct sock_filter tests[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 8),
		BPF_JUMP(BPF_JMP | BPF_JEQ, (uint32_t)(uintptr_t)after64, 2, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ, (uint32_t)(uintptr_t)after32, 1, 0),
		BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
		BPF_STMT(BPF_RET, SECCOMP_RET_TRACE),
	};
	struct sock_fprog guard = { sizeof(tests) / sizeof(tests[0]), tests };

	if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &guard))
		report("unguarded", 0);
	if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
		report("refused", 0);
	report("errno", -(int)(call->arch == AUDIT_ARCH_I386 ? call32(call) : call64(call)));
}

int main(int count, char **arguments)
{
	struct sigaction on_trap = { .sa_sigaction = trapped, .sa_flags = SA_SIGINFO };
	FILE *program = count == 3 ? fopen(arguments[1], "r") : NULL, *calls = program ? fopen(arguments[2], "r") : NULL;
	struct seccomp_data call;
	pthread_t thread;

	seen = mmap(NULL, sizeof(*seen), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (!calls || seen == MAP_FAILED || sigaction(SIGSYS, &on_trap, NULL) || prctl(PR_SET_DUMPABLE, 0))
		return 1;
	filter.len = fread(instructions, sizeof(instructions[0]), BPF_MAXINSNS, program);
	printf("%ju %ju\n", (uintmax_t)(uintptr_t)after64, (uintmax_t)(uintptr_t)after32);
	while (fread(&call, sizeof(call), 1, calls)) {
		seen->what = "kill";
		seen->number = 0;
		if (fork() == 0) {
			if (pthread_create(&thread, NULL, attempt, &call) || pthread_join(thread, NULL))
				report("threadless", 0);
			report("kill-thread", 0);
		}
		if (wait(NULL) < 0)
			return 1;
		printf("%s %d\n", seen->what, seen->number);
	}
	return 0;
}
