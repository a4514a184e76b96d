// SPDX-License-Identifier: MIT OR Apache-2.0
/* Opens sockets of many kinds on loopback, says so, and keeps them until it is ended. */
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct addrinfo *resolve(const char *address, const char *port)
{
	struct addrinfo *found, hints = { .ai_flags = AI_NUMERICHOST | AI_NUMERICSERV };

	if (getaddrinfo(address, port, &hints, &found))
		exit(1);
	return found;
}

static int opened(int type, int connects, const char *address, const char *port, int mark, const char *device)
{
	struct addrinfo *to = resolve(address, port);
	int fd = socket(to->ai_family, type, 0);

	if (setsockopt(fd, SOL_SOCKET, SO_MARK, &mark, sizeof mark) ||
	    setsockopt(fd, SOL_SOCKET, SO_BINDTODEVICE, device, strlen(device)) ||
	    (connects ? connect(fd, to->ai_addr, to->ai_addrlen) : bind(fd, to->ai_addr, to->ai_addrlen)) ||
	    (!connects && type == SOCK_STREAM && listen(fd, 8))) {
		perror(address);
		exit(1);
	}
	return fd;
}

int main(void)
{
	static const struct { const char *server, *client, *port; int mark; const char *device; } pairs[] = {
		{ "127.0.0.1", "127.0.0.1", "22", 0, "" },
		{ "127.0.0.2", "127.0.0.2", "80", 0x11, "" },
		{ "0.0.0.0", "127.9.0.1", "443", 0x21, "lo" },
		{ "::1", "::1", "4000", 0x80000000, "" },
		{ "::", "127.0.0.3", "4001", 0, "" },
		{ "fd00::1:5", "fd00::1:5", "8080", 0x10, "lo" },
		{ "127.0.0.1", "::ffff:127.0.0.1", "65535", 7, "" },
	};

	for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
		for (int type = SOCK_STREAM; type <= SOCK_DGRAM; type++) {
			int server = opened(type, 0, pairs[i].server, pairs[i].port, pairs[i].mark, pairs[i].device);

			opened(type, 1, pairs[i].client, pairs[i].port, pairs[i].mark >> 4, "");
			if (type == SOCK_STREAM && accept(server, NULL, NULL) < 0)
				return 1;
		}
	puts("open");
	fflush(stdout);
	return pause();
}
