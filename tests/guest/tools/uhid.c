/*
 * uhid BUS VENDOR PRODUCT [stay|judged]: for each line of input, which is a
 * report descriptor and a report in hexadecimal, makes that device, sends that report,
 * and prints the codes of the keys that reach evdev. With `stay`, the first
 * device is left in place until this is killed. With `judged`, each waits until
 * Limen has taken its keys out.
 *
 * The bus must not probe by itself, so that this knows when a probe has ended.
 * Each input is grabbed, or a chance Ctrl-Alt-Del would reach the console.
 */
#include <err.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/input.h>
#include <linux/uhid.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Printed as a key if there were too many for evdev's buffer. */
#define LOST 0xffff

static int uhid, is_judged;

static size_t unhex(char **text, unsigned char *bytes)
{
	char *digits = strsep(text, " \n");

	for (size_t i = 0; i < strlen(digits) / 2; i++)
		bytes[i] = strtol((char[3]){ digits[2 * i], digits[2 * i + 1] }, NULL, 16);
	return strlen(digits) / 2;
}

static void tell(const struct uhid_event *event)
{
	if (write(uhid, event, sizeof(*event)) < 0)
		err(1, "uhid");
}

static int is_keyless(const char *device)
{
	char pin[64];

	sprintf(pin, "/sys/fs/bpf/limen-1/keyless/%ld", strtol(strrchr(device, '.') + 1, NULL, 16));
	return !access(pin, F_OK);
}

/* Returns the nodes of its inputs, as paths in sysfs. */
static glob_t create(const struct uhid_event *event)
{
	const struct uhid_create2_req *device = &event->u.create2;
	int probe = open("/sys/bus/hid/drivers_probe", O_WRONLY);
	char pattern[200];
	glob_t found;

	tell(event);
	sprintf(pattern, "/sys/bus/hid/devices/%04X:%04X:%04X.*", device->bus, device->vendor, device->product);
	while (glob(pattern, 0, NULL, &found) || (is_judged && !is_keyless(found.gl_pathv[0])) ||
	       dprintf(probe, "%s", basename(found.gl_pathv[0])) < 0)
		usleep(is_judged ? 10000 : 500);
	close(probe);
	sprintf(pattern, "%s/input/*/event*", found.gl_pathv[0]);
	globfree(&found);
	glob(pattern, 0, NULL, &found);
	return found;
}

static int grab(const char *path)
{
	unsigned long types = 1 << EV_KEY;
	struct input_mask only_keys = { .codes_size = sizeof(types), .codes_ptr = (unsigned long)&types };
	char node[64];
	int events;

	sprintf(node, "/dev/input/%s", basename(path));
	events = open(node, O_RDONLY | O_NONBLOCK);
	if (events < 0 || ioctl(events, EVIOCGRAB, 1) || ioctl(events, EVIOCSMASK, &only_keys))
		err(1, "%s", node);
	/* Repeats would fill evdev's buffer while the guest is held up. Not every input has them. */
	ioctl(events, EVIOCSREP, (unsigned int[2]){ 0, 0 });
	return events;
}

/* A key that is only marked as down counts too, since a program can ask for those. */
static void print_keys(int events)
{
	unsigned char down[KEY_CNT / 8] = { 0 };
	struct input_event event;

	while (read(events, &event, sizeof(event)) > 0) {
		if (event.type == EV_SYN && event.code == SYN_DROPPED)
			printf("%d ", LOST);
		if (event.type == EV_KEY && event.value)
			printf("%d ", event.code);
	}
	ioctl(events, EVIOCGKEY(sizeof(down)), down);
	for (int code = 0; code < KEY_CNT; code++) {
		if (down[code / 8] >> code % 8 & 1)
			printf("%d ", code);
	}
	close(events);
}

int main(int count, char **arguments)
{
	static struct uhid_event device = { UHID_CREATE2, { .create2 = { .name = "Pretended keys" } } };
	static struct uhid_event report = { UHID_INPUT2 };
	static char line[1 << 15];

	uhid = open("/dev/uhid", O_RDWR | O_NONBLOCK);
	is_judged = count > 4 && !strcmp(arguments[4], "judged");
	device.u.create2.bus = strtol(arguments[1], NULL, 16);
	device.u.create2.vendor = strtol(arguments[2], NULL, 16);
	device.u.create2.product = strtol(arguments[3], NULL, 16);
	while (fgets(line, sizeof(line), stdin)) {
		struct uhid_event news;
		char *rest = line;
		glob_t inputs;
		int events[64];

		device.u.create2.rd_size = unhex(&rest, device.u.create2.rd_data);
		report.u.input2.size = unhex(&rest, report.u.input2.data);
		inputs = create(&device);
		if (count > 4 && !is_judged)
			pause();
		for (size_t i = 0; i < inputs.gl_pathc; i++)
			events[i] = grab(inputs.gl_pathv[i]);
		tell(&report);
		for (size_t i = 0; i < inputs.gl_pathc; i++)
			print_keys(events[i]);
		putchar('\n');
		globfree(&inputs);
		tell(&(struct uhid_event){ UHID_DESTROY });
		while (read(uhid, &news, sizeof(news)) > 0)
			;
	}
	return 0;
}
