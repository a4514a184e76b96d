// SPDX-License-Identifier: MIT OR Apache-2.0
/* Does a thing in a way that a rule on the usual call does not see. Exits with 0 if that worked.
 *
 *   ways WAY [PATH or PORT]
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <linux/io_uring.h>
#include <linux/openat2.h>
#include <linux/sched.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define RING_SOCKET 45
#define MPTCP 262

static const char *operand;
/* The program is static and not relocated, so a 32-bit call can point here. */
static uint32_t words[6];

static long call32(long number, long first, long second, long third)
{
	long result;

	__asm__ volatile("int $0x80" : "=a"(result) : "a"(number), "b"(first), "c"(second), "d"(third) : "memory");
	return (int)result;
}

static int upper_bits(void)
{
	return syscall(SYS_socket, 0x100000000 | AF_INET, SOCK_DGRAM, 0) >= 0;
}

static int x86_socket(void)
{
	return call32(359, AF_INET, SOCK_DGRAM, 0) >= 0;
}

static int socketcall(void)
{
	words[0] = AF_INET;
	words[1] = SOCK_DGRAM;
	return call32(102, 1, (long)words, 0) >= 0;
}

/* Asks for a segment that is not there, with a version above the choice of call. */
static int ipc(void)
{
	register long flags __asm__("rsi") = 0;
	long result;

	__asm__ volatile("int $0x80" : "=a"(result) : "a"(117), "b"(0x10017), "c"(0x4c494d45), "d"(0), "r"(flags));
	return (int)result == -2;
}

static int io_uring(void)
{
	struct io_uring_params ring = { 0 };
	int descriptor = syscall(SYS_io_uring_setup, 1, &ring);
	char *shared = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, IORING_OFF_SQ_RING);
	struct io_uring_sqe *request = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, IORING_OFF_SQES);

	if (descriptor < 0)
		return 0;
	*request = (struct io_uring_sqe){ .opcode = RING_SOCKET, .fd = AF_INET, .off = SOCK_DGRAM };
	*(volatile unsigned *)(shared + ring.sq_off.tail) = 1;
	return syscall(SYS_io_uring_enter, descriptor, 1, 1, IORING_ENTER_GETEVENTS, 0, 0) == 1 &&
	       ((struct io_uring_cqe *)(shared + ring.cq_off.cqes))->res >= 0;
}

static int clone3(void)
{
	struct clone_args how = { .flags = CLONE_NEWUSER, .exit_signal = SIGCHLD };
	long child = syscall(SYS_clone3, &how, sizeof(how));

	if (child == 0)
		_exit(0);
	return child > 0 && wait(NULL) == child;
}

static int openat2(void)
{
	struct open_how how = { .flags = O_CREAT | O_WRONLY, .mode = 0600 };

	return syscall(SYS_openat2, AT_FDCWD, operand, &how, sizeof(how)) >= 0;
}

static int tmpfile_mode(void)
{
	return open("/tmp", O_TMPFILE | O_WRONLY, 04700) >= 0;
}

static int sched_attributes(void)
{
	uint32_t attributes[12] = { sizeof(attributes), SCHED_IDLE };

	return syscall(SYS_sched_setattr, 0, attributes, 0) == 0;
}

/* With nothing to change, it succeeds before it looks at the path. */
static int mount_attributes(void)
{
	uint64_t attributes[4] = { 0 };

	return syscall(SYS_mount_setattr, AT_FDCWD, operand, 0, attributes, sizeof(attributes)) == 0;
}

static int io_submit(void)
{
	struct iocb request = { .aio_lio_opcode = IOCB_CMD_PWRITE, .aio_buf = (uintptr_t)"x", .aio_nbytes = 1 };
	struct iocb *requests[] = { &request };
	aio_context_t context = 0;

	request.aio_fildes = open(operand, O_CREAT | O_WRONLY, 0600);
	return syscall(SYS_io_setup, 1, &context) == 0 && syscall(SYS_io_submit, context, 1, requests) == 1;
}

static int has_writable_code(void)
{
	FILE *maps = fopen("/proc/self/maps", "r");
	char line[512];

	while (maps && fgets(line, sizeof(line), maps))
		if (strstr(line, " rwx"))
			return 1;
	return 0;
}

static int old_mmap(void)
{
	memcpy(words, (uint32_t[]){ 0, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0 }, sizeof(words));
	call32(90, (long)words, 0, 0);
	return has_writable_code();
}

static int read_implies_exec(void)
{
	personality(READ_IMPLIES_EXEC);
	return mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED && has_writable_code();
}

static struct sockaddr_in loopback(void)
{
	return (struct sockaddr_in){ .sin_family = AF_INET, .sin_port = htons(atoi(operand)), .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
}

static int fast_open(void)
{
	struct sockaddr_in peer = loopback();

	return sendto(socket(AF_INET, SOCK_STREAM, 0), "x", 1, MSG_FASTOPEN, (struct sockaddr *)&peer, sizeof(peer)) == 1;
}

static int mptcp(void)
{
	struct sockaddr_in peer = loopback();

	return connect(socket(AF_INET, SOCK_STREAM, MPTCP), (struct sockaddr *)&peer, sizeof(peer)) == 0;
}

int main(int count, char **arguments)
{
#define WAY(name) { #name, name }
	static const struct { const char *name; int (*attempt)(void); } ways[] = {
		WAY(upper_bits), WAY(x86_socket), WAY(socketcall), WAY(ipc), WAY(io_uring), WAY(clone3), WAY(openat2),
		WAY(tmpfile_mode), WAY(sched_attributes), WAY(mount_attributes), WAY(io_submit), WAY(old_mmap),
		WAY(read_implies_exec), WAY(fast_open), WAY(mptcp),
	};

	operand = count > 2 ? arguments[2] : "";
	for (size_t at = 0; count > 1 && at < sizeof(ways) / sizeof(ways[0]); at++)
		if (!strcmp(arguments[1], ways[at].name))
			return ways[at].attempt() ? 0 : 1;
	return 2;
}
