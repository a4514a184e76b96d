/*
 * hammer DISK IMAGE [write]: reads the start of a disk in uneven pieces, past
 * the cache. It fails if a byte is not the image's, or if a write succeeds.
 */
#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **arguments)
{
	static _Alignas(4096) char read_back[1 << 17], expected[1 << 17];
	int disk = open(arguments[1], O_RDWR | O_DIRECT), image = open(arguments[2], O_RDONLY);
	off_t at = 0;

	for (ssize_t size = 512; size <= sizeof(expected); at += size, size += 2560) {
		if (pread(disk, read_back, size, at) != size || pread(image, expected, size, at) != size)
			err(1, "read");
		if (memcmp(read_back, expected, size))
			errx(1, "a byte is corrupt");
		if (count > 3 && pwrite(disk, memset(read_back, 0, size), size, at) >= 0)
			errx(1, "a write got through");
	}
	return 0;
}
