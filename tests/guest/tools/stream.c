/* With no argument, swallows TCP at 192.0.2.2. With one, sends it that many times 64 KiB. */
#include <arpa/inet.h>
#include <err.h>
#include <stdlib.h>
#include <unistd.h>

static char buffer[1 << 16];

static void swallow(int stream)
{
	while (read(stream, buffer, sizeof(buffer)) > 0)
		;
	close(stream);
}

int main(int count, char **arguments)
{
	struct sockaddr_in address = { AF_INET, htons(9), { inet_addr("192.0.2.2") } };
	int stream = socket(AF_INET, SOCK_STREAM, 0);

	if (count == 1) {
		if (bind(stream, (void *)&address, sizeof(address)) || listen(stream, 1))
			err(1, "listen");
		for (;;)
			swallow(accept(stream, NULL, NULL));
	}
	if (connect(stream, (void *)&address, sizeof(address)))
		err(1, "connect");
	for (int left = atoi(arguments[1]); left; left--) {
		if (write(stream, buffer, sizeof(buffer)) < 0)
			err(1, "write");
	}
	shutdown(stream, SHUT_WR);
	swallow(stream);
	return 0;
}
