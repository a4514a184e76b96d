/*
 * usbfs NODE bulk-only|uas read|write: takes one of QEMU's drives from its
 * driver, and prints its first block or fills that with W.
 * usbfs NODE sound BYTE: plays one packet of that byte on QEMU's speaker.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/usbdevice_fs.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int device, pending;

static void call(unsigned long request, void *argument, const char *what)
{
	if (ioctl(device, request, argument) < 0)
		err(1, "%s", what);
}

static void claim(int interface)
{
	call(USBDEVFS_DISCONNECT_CLAIM, &(struct usbdevfs_disconnect_claim){ .interface = interface }, "claim");
}

static void submit(int type, int endpoint, int stream, void *buffer, int size)
{
	struct usbdevfs_urb *urb = calloc(1, sizeof(*urb) + sizeof(urb->iso_frame_desc[0]));

	*urb = (struct usbdevfs_urb){ .type = type, .endpoint = endpoint, .buffer = buffer, .buffer_length = size };
	urb->stream_id = stream;
	if (type == USBDEVFS_URB_TYPE_ISO) {
		urb->flags = USBDEVFS_URB_ISO_ASAP;
		urb->number_of_packets = 1;
		urb->iso_frame_desc[0].length = size;
	}
	call(USBDEVFS_SUBMITURB, urb, "submit");
	pending++;
}

static void finish(void)
{
	for (struct usbdevfs_urb *urb; pending; pending--) {
		call(USBDEVFS_REAPURB, &urb, "reap");
		if (urb->status)
			errx(1, "status %d", urb->status);
	}
}

static void bulk(int endpoint, int stream, void *buffer, int size)
{
	submit(USBDEVFS_URB_TYPE_BULK, endpoint, stream, buffer, size);
}

static void bulk_only(int opcode, int is_read, char *block)
{
	char wrapper[31] = { 'U', 'S', 'B', 'C', [9] = 2, [12] = is_read << 7, [14] = 10, opcode, [23] = 1 };
	char status[13];

	bulk(0x02, 0, wrapper, sizeof(wrapper));
	finish();
	bulk(is_read ? 0x81 : 0x02, 0, block, 512);
	finish();
	bulk(0x81, 0, status, sizeof(status));
	finish();
}

static void uas(int opcode, int is_read, char *block)
{
	struct { unsigned int streams, count; char endpoints[3]; } streams = { 2, 3, { 0x82, 0x83, 0x04 } };
	char unit[32] = { 1, 0, 0, 1, [16] = opcode, [24] = 1 }, status[112];

	call(USBDEVFS_ALLOC_STREAMS, &streams, "streams");
	bulk(0x01, 0, unit, sizeof(unit));
	bulk(0x82, 1, status, sizeof(status));
	bulk(is_read ? 0x83 : 0x04, 1, block, 512);
	finish();
}

int main(int count, char **arguments)
{
	char block[512];
	int is_read;

	alarm(30);
	if (count != 4 || (device = open(arguments[1], O_RDWR)) < 0)
		err(1, "open");
	if (!strcmp(arguments[2], "sound")) {
		claim(1);
		call(USBDEVFS_SETINTERFACE, &(struct usbdevfs_setinterface){ 1, 1 }, "setting");
		submit(USBDEVFS_URB_TYPE_ISO, 0x01, 0, memset(block, atoi(arguments[3]), 192), 192);
		finish();
		return 0;
	}
	is_read = !strcmp(arguments[3], "read");
	claim(0);
	memset(block, 'W', sizeof(block));
	(strcmp(arguments[2], "uas") ? bulk_only : uas)(is_read ? 0x28 : 0x2a, is_read, block);
	return is_read && write(1, block, sizeof(block)) < 0;
}
