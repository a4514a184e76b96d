/*
 * pretend DIRECTORY: is a USB device on vhci-hcd until it is killed.
 *
 * The directory has its `descriptors`, its strings `1` to `3`, and a `report`
 * descriptor. Whatever is written to the pipe `input` is one interrupt
 * transfer. Its microphone hears only 0x55, and it answers each bulk-only
 * command with zeroes. What it gets in bulk goes to standard output, in hexadecimal.
 */
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SUBMIT = 1, UNLINK, SUBMITTED, UNLINKED };
enum { CONTROL, ISOCHRONOUS, BULK, INTERRUPT };
#define HIGH_SPEED 3

/* All in network order. */
struct header {
	uint32_t command, sequence, device, is_in, endpoint;
	uint32_t flags_or_status, length, frame, packets, errors;
	uint8_t setup[8];
};

struct packet {
	uint32_t offset, length, actual, status;
};

static int host;
static uint8_t descriptors[4096], data[1 << 17];
static size_t descriptors_size;
static uint32_t waiting_poll;

static size_t load(const char *name, uint8_t *into, size_t room)
{
	FILE *file = fopen(name, "r");
	size_t size = file ? fread(into, 1, room, file) : 0;

	if (file)
		fclose(file);
	return size;
}

static void take(void *into, size_t size)
{
	if (size && recv(host, into, size, MSG_WAITALL) != size)
		errx(0, "the host has let go");
}

static void give(const void *from, size_t size)
{
	if (size && write(host, from, size) != size)
		err(1, "write");
}

static void answer(uint32_t command, uint32_t sequence, int status, size_t length, uint32_t packets)
{
	struct header header = { htonl(command), sequence, 0, 0, 0, htonl(status), htonl(length), 0, htonl(packets) };

	give(&header, sizeof(header));
}

static int type_of(uint8_t address)
{
	for (size_t at = 0; at < descriptors_size && descriptors[at]; at += descriptors[at]) {
		if (descriptors[at + 1] == 5 && descriptors[at + 2] == address)
			return descriptors[at + 3] & 3;
	}
	return CONTROL;
}

/* These return the length of what they put in `data`, or -1 to stall. */
static int descriptor(uint8_t type, uint8_t index)
{
	uint8_t text[126];
	size_t size;

	switch (type) {
	case 1:
		return memcpy(data, descriptors, 18), 18;
	case 2:
		return memcpy(data, descriptors + 18, descriptors_size - 18), descriptors_size - 18;
	case 3:
		size = load((char[]){ '0' + index, 0 }, text, sizeof(text));
		memcpy(data, (uint8_t[]){ index ? 2 + 2 * size : 4, 3, 9, 4 }, 4);
		for (size_t i = 0; i < size; i++)
			memcpy(data + 2 + 2 * i, (uint8_t[]){ text[i], 0 }, 2);
		return data[0];
	case 0x22:
		return load("report", data, 4096);
	}
	return -1;
}

static int bulk(int is_in, size_t length)
{
	static uint8_t status[13] = "USBS";

	if (is_in && length == sizeof(status))
		memcpy(data, status, sizeof(status));
	if (!is_in && length == 31)
		memcpy(status + 4, data + 4, 4);
	for (size_t i = 0; !is_in && i < length; i++)
		printf(i + 1 < length ? "%02x" : "%02x\n", data[i]);
	return length;
}

static void isochronous(const struct header *request, size_t length)
{
	static struct packet packets[1024];
	uint32_t count = ntohl(request->packets) % 1024;

	take(packets, count * sizeof(*packets));
	for (uint32_t i = 0; i < count; i++)
		packets[i] = (struct packet){ packets[i].offset, packets[i].length, packets[i].length, 0 };
	answer(SUBMITTED, request->sequence, 0, length, count);
	give(memset(data, 0x55, length), request->is_in ? length : 0);
	give(packets, count * sizeof(*packets));
}

static void serve(void)
{
	struct header request;
	int length, size, type;

	take(&request, sizeof(request));
	if (ntohl(request.command) == UNLINK) {
		size = request.flags_or_status == waiting_poll;
		waiting_poll = size ? 0 : waiting_poll;
		return answer(UNLINKED, request.sequence, size ? -ECONNRESET : 0, 0, 0);
	}
	size = length = ntohl(request.length) % sizeof(data);
	memset(data, 0, length);
	take(data, request.is_in ? 0 : length);
	type = type_of(ntohl(request.endpoint) | (request.is_in ? 0x80 : 0));
	if (type == ISOCHRONOUS)
		return isochronous(&request, length);
	if (type == INTERRUPT && request.is_in) {
		waiting_poll = request.sequence;
		return;
	}
	if (type == BULK)
		size = bulk(request.is_in, length);
	else if (type == CONTROL && request.is_in && request.setup[1] == 6)
		size = descriptor(request.setup[3], request.setup[2]);
	size = size < length ? size : length;
	answer(SUBMITTED, request.sequence, size < 0 ? -EPIPE : 0, size < 0 ? 0 : size, 0);
	give(data, request.is_in && size > 0 ? size : 0);
}

int main(int count, char **arguments)
{
	int pair[2], input, attach = open("/sys/devices/platform/vhci_hcd.0/attach", O_WRONLY), port = 0;

	if (attach < 0 || chdir(arguments[1]) || socketpair(AF_UNIX, SOCK_STREAM, 0, pair))
		err(1, "start");
	setlinebuf(stdout);
	descriptors_size = load("descriptors", descriptors, sizeof(descriptors));
	mkfifo("input", 0600);
	input = open("input", O_RDWR);
	host = pair[0];
	while (dprintf(attach, "%d %d 1 %d", port, pair[1], HIGH_SPEED) < 0) {
		if (++port == 8)
			err(1, "attach");
	}
	for (;;) {
		struct pollfd both[] = { { host, POLLIN }, { input, waiting_poll ? POLLIN : 0 } };
		ssize_t size;

		poll(both, 2, -1);
		if (both[0].revents) {
			serve();
		} else if (both[1].revents && (size = read(input, data, 64)) > 0) {
			answer(SUBMITTED, waiting_poll, 0, size, 0);
			give(data, size);
			waiting_poll = 0;
		}
	}
}
