/*
 * controller STEP...: a Bluetooth controller on /dev/vhci, with one peer and
 * room for two packets. A step is `signal:HEX`, a signalling frame from the
 * peer, or `command:HEX`, which the host is made to send. It prints what the
 * host sends from then on: `signal CODE IDENTIFIER` or `command OPCODE`.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#define HCIDEVUP _IOW('H', 201, int)
#define PEER 0x66, 0x55, 0x44, 0x33, 0x22, 0x11
#define HANDLE 0x2a, 0x00
#define SEND(to, ...) put(to, (unsigned char[]){ __VA_ARGS__ }, sizeof((unsigned char[]){ __VA_ARGS__ }))

/* The host keeps its order, so all else has come once a last command and a last echo have. */
#define LAST_COMMAND 0x01, 0x05, 0x14, 2, HANDLE
enum { LAST_OPCODE = 0x1405, LAST_ECHO = 0x109ff };

static int controller, is_printing;

static void put(int to, const void *packet, size_t size)
{
	if (write(to, packet, size) < 0)
		err(1, "write");
}

static void complete(int opcode)
{
	unsigned char event[258] = { 0x04, 0x0e, 255, 1, opcode, opcode >> 8 };

	if (opcode == 0x1005)
		memcpy(event + 7, "\xff\x00\x40\x02\x00\x02\x00", 7);
	if (opcode == 0x1009)
		memset(event + 7, 0x10, 6);
	put(controller, event, sizeof(event));
}

static void serve_until(int awaited)
{
	unsigned char packet[512];
	int seen = 0;

	while (seen != awaited) {
		if (read(controller, packet, sizeof(packet)) < 0)
			err(1, "read");
		if (packet[0] == 0x01) {
			seen = packet[1] | packet[2] << 8;
			complete(seen);
			if (is_printing && seen != awaited)
				printf("command %04x\n", seen);
		} else if (packet[0] == 0x02) {
			seen = 0x10000 | packet[9] << 8 | packet[10];
			SEND(controller, 0x04, 0x13, 5, 1, HANDLE, 1, 0);
			if (is_printing && seen != awaited)
				printf("signal %02x %02x\n", packet[9], packet[10]);
		}
	}
}

static size_t unhex(const char *text, unsigned char *bytes)
{
	size_t size = 0;

	while (sscanf(text + 2 * size, "%2hhx", bytes + size) == 1)
		size++;
	return size;
}

static void signal_from_peer(const char *text)
{
	unsigned char packet[255] = { 0x02, 0x2a, 0x20, [7] = 1 };

	packet[5] = unhex(text, packet + 9);
	packet[3] = packet[5] + 4;
	put(controller, packet, 5 + packet[3]);
}

static void settle(int host)
{
	signal_from_peer("08ff0000");
	serve_until(LAST_ECHO);
	SEND(host, LAST_COMMAND);
	serve_until(LAST_OPCODE);
}

static int bring_up(void)
{
	unsigned short address[3] = { AF_BLUETOOTH }, created[2];
	int host = socket(AF_BLUETOOTH, SOCK_RAW, 1);

	controller = open("/dev/vhci", O_RDWR);
	SEND(controller, 0xff, 0x00);
	if (read(controller, created, sizeof(created)) < 0)
		err(1, "vhci");
	address[1] = created[1];
	if (bind(host, (void *)address, sizeof(address)))
		err(1, "bind");
	if (!fork()) {
		close(controller);
		ioctl(host, HCIDEVUP, address[1]);
		SEND(host, LAST_COMMAND);
		_exit(0);
	}
	serve_until(LAST_OPCODE);
	return host;
}

int main(int count, char **steps)
{
	unsigned char command[255] = { 0x01 };
	int host;

	alarm(40);
	host = bring_up();
	SEND(controller, 0x04, 0x04, 10, PEER, 0, 0, 0, 1);
	serve_until(0x0409);
	SEND(controller, 0x04, 0x03, 11, 0, HANDLE, PEER, 1, 0);
	serve_until(0x041b);
	SEND(controller, 0x04, 0x0b, 11, 0, HANDLE, 0, 0, 0, 0, 0, 0, 0, 0);
	settle(host);

	is_printing = 1;
	while (*++steps) {
		if (!strncmp(*steps, "signal:", 7)) {
			signal_from_peer(*steps + 7);
		} else {
			put(host, command, 1 + unhex(*steps + 8, command + 1));
			SEND(host, LAST_COMMAND);
			serve_until(LAST_OPCODE);
		}
		settle(host);
	}
	return 0;
}
