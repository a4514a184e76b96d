/*
 * hammer DISK IMAGE [write]: reads the start of a disk in uneven pieces, past
 * the cache. It fails if a byte is not the image's, or if a write succeeds.
 */
#include <err.h>
#include <fcntl.h>
#include <scsi/sg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* As a command, since the disk's write protection would stop write() before any rule. */
static int writes(int disk, void *data, size_t size, off_t at)
{
	unsigned int block = at / 512, blocks = size / 512;
	unsigned char command[10] = { 0x2a, 0, block >> 24, block >> 16, block >> 8, block, 0, blocks >> 8, blocks };
	sg_io_hdr_t request = {
		.interface_id = 'S', .dxfer_direction = SG_DXFER_TO_DEV, .dxferp = data, .dxfer_len = size,
		.cmdp = command, .cmd_len = sizeof(command), .timeout = 60000,
	};

	if (ioctl(disk, SG_IO, &request))
		err(1, "SG_IO");
	return (request.info & SG_INFO_OK_MASK) == SG_INFO_OK;
}

int main(int count, char **arguments)
{
	static _Alignas(4096) char read_back[1 << 17], expected[1 << 17];
	int disk = open(arguments[1], O_RDONLY | O_DIRECT), image = open(arguments[2], O_RDONLY);
	off_t at = 0;

	for (ssize_t size = 512; size <= sizeof(expected); at += size, size += 2560) {
		if (pread(disk, read_back, size, at) != size || pread(image, expected, size, at) != size)
			err(1, "read");
		if (memcmp(read_back, expected, size))
			errx(1, "a byte is corrupt");
		if (count > 3 && writes(disk, memset(read_back, 0, size), size, at))
			errx(1, "a write got through");
	}
	return 0;
}
