/*
 * drain DISK BUFFER: reads a whole disk past the cache, into the pages of a file.
 * How they lie decides how a transfer is split, so runs that share the file compare.
 */
#include <err.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#define BYTES (1 << 20)

int main(int count, char **arguments)
{
	int disk = open(arguments[1], O_RDONLY | O_DIRECT), file = open(arguments[2], O_RDWR | O_CREAT, 0600);
	void *buffer = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
	ssize_t size;

	if (ftruncate(file, BYTES) || buffer == MAP_FAILED)
		err(1, "buffer");
	while ((size = read(disk, buffer, BYTES)) > 0)
		;
	return size < 0;
}
