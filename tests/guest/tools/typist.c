/*
 * typist EVENTS PAUSE_MS USAGE...: types on the gadget's keyboard, and prints
 * how many presses the host's input device EVENTS gave.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int keyboard, events, presses;

/* A write waits until the host has fetched the one before. */
static void report(int usage)
{
	struct input_event event;

	if (write(keyboard, (char[8]){ [2] = usage }, 8) != 8)
		err(1, "write");
	while (read(events, &event, sizeof(event)) > 0)
		presses += event.type == EV_KEY && event.value == 1;
}

int main(int count, char **arguments)
{
	alarm(30);
	events = open(arguments[1], O_RDONLY | O_NONBLOCK);
	keyboard = open("/dev/hidg0", O_WRONLY);
	if (events < 0 || keyboard < 0)
		err(1, "open");
	/* usbhid ignores a keyboard that has just been opened. */
	usleep(200000);
	for (int i = 3; i < count; i++) {
		report(atoi(arguments[i]));
		report(0);
		usleep(1000 * atoi(arguments[2]));
	}
	report(0);
	report(0);
	printf("%d\n", presses);
	return 0;
}
