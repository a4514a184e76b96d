// SPDX-License-Identifier: MIT OR Apache-2.0
/* Confines itself while a second thread runs. That thread then tries a few calls, and says how each went. */
#include <errno.h>
#include <fcntl.h>
#include <limen-sandbox.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t started;

static void say(const char *what, long result)
{
	printf("%s: %s\n", what, result < 0 ? strerror(errno) : "done");
}

static void *try_calls(void *unused)
{
	pthread_barrier_wait(&started);
	pthread_mutex_lock(&gate);
	say("getpid", getpid());
	say("open", open("/dev/null", O_RDONLY));
	say("socket", socket(AF_INET, SOCK_DGRAM, 0));
	return unused;
}

int main(int count, char **arguments)
{
	char error[200], cut[6];
	pthread_t thread;

	setvbuf(stdout, NULL, _IONBF, 0);
	if (count != 2 || pthread_barrier_init(&started, NULL, 2) || pthread_mutex_lock(&gate) ||
	    pthread_create(&thread, NULL, try_calls, NULL))
		return 1;
	pthread_barrier_wait(&started);
	if (limen_confine("policy syscalls\nallow raed", cut, sizeof(cut)) != LIMEN_BAD_POLICY || strlen(cut) != 5 ||
	    limen_confine(NULL, NULL, 0) != LIMEN_BAD_POLICY)
		return 1;
	if (limen_confine_file(arguments[1], error, sizeof(error)))
		puts(error);
	pthread_mutex_unlock(&gate);
	return pthread_join(thread, NULL);
}
