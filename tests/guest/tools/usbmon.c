/* Writes every bus's traffic to standard output as pcap, until it is killed. */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>

struct event {
	char start[16];
	int64_t seconds;
	int32_t microseconds, status;
	uint32_t length, captured;
	char rest[24];
};

struct request {
	struct event *event;
	void *data;
	size_t room;
};

#define MON_IOCT_RING_SIZE _IO(0x92, 4)
#define MON_IOCX_GETX _IOW(0x92, 10, struct request)
#define LINKTYPE_USB_LINUX_MMAPPED 220

int main(void)
{
	uint32_t header[] = { 0xa1b2c3d4, 0x40002, 0, 0, 1 << 18, LINKTYPE_USB_LINUX_MMAPPED };
	int monitor = open("/dev/usbmon0", O_RDONLY);
	static char data[1 << 18];
	struct event event;

	if (monitor < 0 || ioctl(monitor, MON_IOCT_RING_SIZE, 1200 << 10))
		err(1, "usbmon");
	fwrite(header, sizeof(header), 1, stdout);
	while (!fflush(stdout) && !ioctl(monitor, MON_IOCX_GETX, &(struct request){ &event, data, sizeof(data) })) {
		uint32_t size = sizeof(event) + event.captured;

		fwrite((uint32_t[]){ event.seconds, event.microseconds, size, size }, 16, 1, stdout);
		fwrite(&event, sizeof(event), 1, stdout);
		fwrite(data, event.captured, 1, stdout);
	}
	err(1, "usbmon");
}
