/*
 * steps NODE STEP...: drives a device with the bulk endpoints 0x81 and 0x02, and prints y or n for each transfer that did or did not
 * get through. The transfers are `send`, `fetch`, `ask-device` and `ask-interface`. The other steps are
 * `configuration=N`, `setting=N` and `reset`.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/usb/ch9.h>
#include <linux/usbdevice_fs.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>

static int device;
static char buffer[512];

static void call(unsigned long request, void *argument, const char *step)
{
	if (ioctl(device, request, argument) < 0)
		err(1, "%s", step);
}

static void transfer(unsigned long request, void *argument, const char *step)
{
	int moved = ioctl(device, request, argument);

	if (moved < 0 && errno != EPERM)
		err(1, "%s", step);
	putchar(moved > 0 ? 'y' : 'n');
}

static void bulk(unsigned int endpoint, const char *step)
{
	transfer(USBDEVFS_BULK, &(struct usbdevfs_bulktransfer){ endpoint, sizeof(buffer), 5000, buffer }, step);
}

static void ask(int recipient, const char *step)
{
	struct usbdevfs_ctrltransfer status = { USB_DIR_IN | recipient, USB_REQ_GET_STATUS, 0, 0, 2, 5000, buffer };

	transfer(USBDEVFS_CONTROL, &status, step);
}

int main(int count, char **arguments)
{
	unsigned int number;

	if (count < 3 || (device = open(arguments[1], O_RDWR)) < 0)
		err(1, "open");
	for (char **step = arguments + 2; *step; step++) {
		if (!strcmp(*step, "send"))
			bulk(0x02, *step);
		else if (!strcmp(*step, "fetch"))
			bulk(0x81, *step);
		else if (!strcmp(*step, "ask-device"))
			ask(USB_RECIP_DEVICE, *step);
		else if (!strcmp(*step, "ask-interface"))
			ask(USB_RECIP_INTERFACE, *step);
		else if (!strcmp(*step, "reset"))
			call(USBDEVFS_RESET, NULL, *step);
		else if (sscanf(*step, "configuration=%u", &number) == 1)
			call(USBDEVFS_SETCONFIGURATION, &number, *step);
		else if (sscanf(*step, "setting=%u", &number) == 1)
			call(USBDEVFS_SETINTERFACE, &(struct usbdevfs_setinterface){ 0, number }, *step);
		else
			errx(2, "no such step: %s", *step);
	}
	return 0;
}
