/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * Runs each instruction that Processors.lean prints, and compares every register, the flags, the memory
 * and the next address. Returning from a signal loads the state, and the next signal gives it back.
 */
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

typedef unsigned long long word;

#define WINDOW ((void *)0x10000000)
#define CODE ((char *)0x100000000)
#define PAGE 65536
#define UNKNOWN_FLAGS 4

#if defined(__x86_64__)
#define REGISTERS 16
static const int order[] = { REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
			     REG_R8, REG_R9, REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15 };
#define REGISTER(machine, n) (machine)->gregs[order[n]]
#define COUNTER(machine) (machine)->gregs[REG_RIP]
#define FLAGS(machine) (machine)->gregs[REG_EFL]
/* The trap flag stops it after one instruction. */
enum { CARRY = 0, ZERO = 6, OTHER_FLAGS = 0x302 };
#elif defined(__aarch64__)
#define REGISTERS 32
#define REGISTER(machine, n) *((n) == 31 ? &(machine)->sp : &(machine)->regs[(n) % 31])
#define COUNTER(machine) (machine)->pc
#define FLAGS(machine) (machine)->pstate
/* The zeroes around the instruction trap, and so do the pages that a branch can reach. */
enum { CARRY = 29, ZERO = 30, OTHER_FLAGS = 0 };
#endif

static struct state { word registers[REGISTERS], flags, memory[8]; } before, after, expected;
static word stopped_at;
static sigjmp_buf finished;

static void on_signal(int signal, siginfo_t *info, void *context)
{
	mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;

	(void)info;
	if (signal == SIGUSR1) {
		for (int n = 0; n < REGISTERS; n++)
			REGISTER(machine, n) = before.registers[n];
		FLAGS(machine) = (before.flags & 1) << CARRY | before.flags >> 1 << ZERO | OTHER_FLAGS;
		COUNTER(machine) = (word)CODE;
		return;
	}
	for (int n = 0; n < REGISTERS; n++)
		after.registers[n] = REGISTER(machine, n);
	after.flags = (FLAGS(machine) >> CARRY & 1) | (FLAGS(machine) >> ZERO & 1) << 1;
	stopped_at = COUNTER(machine);
	siglongjmp(finished, 1);
}

static void map(void *address, size_t length, int protection)
{
	if (mmap(address, length, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != address) {
		fprintf(stderr, "cannot map %p\n", address);
		exit(2);
	}
}

static void prepare(void)
{
	static char stack[1 << 18];
	static const int signals[] = { SIGUSR1, SIGTRAP, SIGILL, SIGSEGV, SIGBUS, SIGFPE };
	struct sigaction action = { .sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK };

	sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = sizeof stack }, NULL);
	for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
		sigaction(signals[i], &action, NULL);
	map(WINDOW, PAGE, PROT_READ | PROT_WRITE);
	map(CODE, 1 << 28, PROT_NONE);
}

static void read_words(void *words, size_t bytes)
{
	for (size_t i = 0; i < bytes / sizeof(word); i++)
		if (scanf("%llu", (word *)words + i) != 1)
			exit(2);
}

static void run(const word *bytes, size_t length)
{
	mprotect(CODE, PAGE, PROT_READ | PROT_WRITE);
	for (size_t i = 0; i < 16; i++)
		CODE[i] = i < length ? bytes[i] : 0;
	__builtin___clear_cache(CODE, CODE + 16);
	mprotect(CODE, PAGE, PROT_READ | PROT_EXEC);
	memcpy(WINDOW, before.memory, sizeof before.memory);
	if (!sigsetjmp(finished, 1))
		raise(SIGUSR1);
	memcpy(after.memory, WINDOW, sizeof after.memory);
}

int main(void)
{
	word length, bytes[16], next[2];
	unsigned cases = 0, wrong = 0;

	prepare();
	for (; scanf("%llu", &length) == 1 && length < 16; cases++) {
		read_words(bytes, length * sizeof(word));
		read_words(&before, sizeof before);
		read_words(next, sizeof next);
		read_words(&expected, sizeof expected);
		run(bytes, length);
		if (expected.flags == UNKNOWN_FLAGS)
			expected.flags = after.flags;
		if (stopped_at == next[0] * (word)CODE + next[1] && !memcmp(&after, &expected, sizeof after))
			continue;
		fprintf(stderr, "The specification is wrong about line %u:", cases + 1);
		for (size_t i = 0; i < length; i++)
			fprintf(stderr, " %02llx", bytes[i]);
		fprintf(stderr, "\n");
		wrong++;
	}
	printf("%u of %u instructions did as the specification says.\n", cases - wrong, cases);
	return wrong || !cases;
}
