// SPDX-License-Identifier: MIT OR Apache-2.0
/* timer FILTER NUMBER ARG0 ARG1 [COPIES]: prints the nanoseconds that a call takes. An empty FILTER is none. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

#define ROUNDS 50000

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(int count, char **arguments)
{
	static struct sock_filter instructions[BPF_MAXINSNS];
	struct sock_fprog filter = { .filter = instructions };
	FILE *file = count >= 5 ? fopen(arguments[1], "r") : NULL;
	long call[3];
	double start;
	char line[32];

	if (!file)
		return 1;
	filter.len = fread(instructions, sizeof(instructions[0]), BPF_MAXINSNS, file);
	for (int i = 0; i < 3; i++)
		call[i] = strtol(arguments[2 + i], NULL, 0);
	for (int left = count > 5 ? atoi(arguments[5]) : 1; filter.len && left > 0; left--)
		if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
			return 1;
	start = now();
	for (int i = 0; i < ROUNDS; i++)
		syscall(call[0], call[1], call[2], 0, 0, 0, 0);
	/* stdio would make calls that some of the filters forbid. */
	_exit(write(1, line, snprintf(line, sizeof(line), "%f\n", (now() - start) / ROUNDS)) < 0);
}
