/*
 * listen NODE: asks a device for eight isochronous packets from endpoint 1 of
 * interface 0, and prints how many bytes came and how many of those were not 0.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/usbdevice_fs.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#define PACKETS 8
#define PACKET_BYTES 48

int main(int count, char **arguments)
{
	struct usbdevfs_urb *urb = calloc(1, sizeof(*urb) + PACKETS * sizeof(urb->iso_frame_desc[0]));
	int device = open(arguments[1], O_RDWR), bytes = 0, loud = 0;
	static unsigned char sound[PACKETS * PACKET_BYTES];

	urb->type = USBDEVFS_URB_TYPE_ISO;
	urb->endpoint = 0x81;
	urb->buffer = sound;
	urb->buffer_length = sizeof(sound);
	urb->number_of_packets = PACKETS;
	for (int i = 0; i < PACKETS; i++)
		urb->iso_frame_desc[i].length = PACKET_BYTES;
	if (ioctl(device, USBDEVFS_CLAIMINTERFACE, &(unsigned int){ 0 }))
		err(1, "claim");
	if (ioctl(device, USBDEVFS_SUBMITURB, urb) || ioctl(device, USBDEVFS_REAPURB, &urb))
		err(1, "submit");
	for (int i = 0; i < PACKETS; i++)
		bytes += urb->iso_frame_desc[i].actual_length;
	for (int i = 0; i < sizeof(sound); i++)
		loud += sound[i] != 0;
	printf("%d %d\n", bytes, loud);
	return 0;
}
