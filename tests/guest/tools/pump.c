/*
 * TCP whose every byte is checked. With no argument it serves. `pump ADDRESS ROUNDS SENT FETCHED` sends so
 * many bytes and then fetches so many, in each round. With one more argument, neither end checks.
 */
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A prime, so that a segment out of place does not fit. */
#define PERIOD 65521

static char pattern[PERIOD], buffer[PERIOD];
static struct {
	long rounds, sent, fetched, checks;
} plan;

static void move(int stream, long bytes, int sends)
{
	for (long done = 0, part; done < bytes; done += part) {
		long at = done % PERIOD, most = bytes - done < PERIOD - at ? bytes - done : PERIOD - at;

		part = sends ? write(stream, pattern + at, most) : read(stream, buffer, most);
		if (part <= 0)
			err(1, "after %ld bytes", done);
		if (!sends && plan.checks && memcmp(buffer, pattern + at, part))
			errx(1, "changed after %ld bytes", done);
	}
}

static void converse(int stream, int is_client)
{
	setsockopt(stream, IPPROTO_TCP, TCP_NODELAY, &(int){ 1 }, sizeof(int));
	for (long round = 0; round < plan.rounds; round++) {
		move(stream, plan.sent, is_client);
		move(stream, plan.fetched, !is_client);
	}
	/* The server's word that all was well. */
	move(stream, 1, !is_client);
	close(stream);
}

int main(int count, char **arguments)
{
	struct sockaddr_in6 address = { AF_INET6, htons(9) };
	int stream = socket(AF_INET6, SOCK_STREAM, 0);

	for (unsigned int at = 0, state = 1; at < PERIOD; at++)
		pattern[at] = (state = state * 1664525 + 1013904223) >> 24;
	if (count == 1) {
		if (bind(stream, (void *)&address, sizeof(address)) || listen(stream, 1))
			err(1, "listen");
		for (;;) {
			int client = accept(stream, NULL, NULL);

			if (recv(client, &plan, sizeof(plan), MSG_WAITALL) == sizeof(plan))
				converse(client, 0);
		}
	}
	if (count < 5 || inet_pton(AF_INET6, arguments[1], &address.sin6_addr) != 1)
		errx(2, "usage: pump [ADDRESS ROUNDS SENT FETCHED [unchecked]]");
	plan = (typeof(plan)){ atol(arguments[2]), atol(arguments[3]), atol(arguments[4]), count == 5 };
	if (connect(stream, (void *)&address, sizeof(address)) || write(stream, &plan, sizeof(plan)) < 0)
		err(1, "connect");
	converse(stream, 1);
	return 0;
}
