/*
 * remote: is a Bluetooth remote control, as BlueZ makes one through uinput,
 * and presses 1 ten times a second until it is killed.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <sys/ioctl.h>
#include <unistd.h>

int main(void)
{
	const struct uinput_setup setup = { { BUS_BLUETOOTH, 0x1209, 6 }, "Headset (AVRCP)" };
	const struct input_event press[] = {
		{ .type = EV_KEY, .code = KEY_1, .value = 1 }, { .type = EV_SYN },
		{ .type = EV_KEY, .code = KEY_1 }, { .type = EV_SYN },
	};
	int uinput = open("/dev/uinput", O_WRONLY);

	if (ioctl(uinput, UI_SET_EVBIT, EV_KEY) || ioctl(uinput, UI_SET_KEYBIT, KEY_1) ||
	    ioctl(uinput, UI_DEV_SETUP, &setup) || ioctl(uinput, UI_DEV_CREATE))
		err(1, "uinput");
	while (write(uinput, press, sizeof(press)) > 0)
		usleep(100000);
	err(1, "press");
}
