/*
 * The workloads of allocators.rs, on DPDK's mempool with its largest cache for each thread. For each
 * workload's number that it reads, it prints the nanoseconds for one buffer.
 */
#define _GNU_SOURCE
#include <err.h>
#include <pthread.h>
#include <rte_eal.h>
#include <rte_mempool.h>
#include <semaphore.h>
#include <time.h>

enum { BYTES = 2048, BUFFERS = 1 << 17, BURST = 32, RING = 512, HANDED_OVER = 1024, PLACES = 1024 };

#define OPAQUE(memory) asm volatile("" : : "r"(memory) : "memory")

static struct rte_mempool *pool;
static void *held[HANDED_OVER];
static sem_t filled, emptied;
static double freeing;
static bool frees_bursts;

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1e9 + time.tv_nsec;
}

static __rte_always_inline void take(void **buffers, int count)
{
	if (rte_mempool_get_bulk(pool, buffers, count))
		errx(1, "the pool is empty");
	for (int i = 0; i < count; i++)
		*(char *)buffers[i] = 1;
}

static __rte_always_inline double bursts(int size, int at_once)
{
	double start = now();

	for (int round = 0; round < BUFFERS / size; round++) {
		for (int i = 0; i < size; i += at_once)
			take(held + i, at_once);
		OPAQUE(held);
		for (int i = 0; i < size; i += at_once)
			rte_mempool_put_bulk(pool, held + i, at_once);
	}
	return now() - start;
}

static double ring(void)
{
	double time;

	take(held, RING);
	time = -now();
	for (unsigned int i = 0; i < BUFFERS; i++) {
		rte_mempool_put(pool, held[i % RING]);
		take(held + i % RING, 1);
	}
	time += now();
	rte_mempool_put_bulk(pool, held, RING);
	return time;
}

static double mixed_bursts(void)
{
	uint16_t places[PLACES];
	void *burst[BURST];
	double time;

	for (uint32_t i = 0, state = 1; i < PLACES; i++)
		places[i] = (state = state * 1664525 + 1013904223) >> 16;
	take(held, RING);
	time = -now();
	for (unsigned int done = 0; done < BUFFERS; done += BURST) {
		const uint16_t *place = places + done % PLACES;

		take(burst, BURST);
		for (int i = 0; i < BURST; i++)
			RTE_SWAP(burst[i], held[place[i] % RING]);
		OPAQUE(burst);
		rte_mempool_put_bulk(pool, burst, BURST);
	}
	time += now();
	rte_mempool_put_bulk(pool, held, RING);
	return time;
}

static void *free_for_ever(void *unused)
{
	if (rte_thread_register())
		errx(1, "the second thread has no cache");
	while (!sem_wait(&filled)) {
		freeing = -now();
		if (frees_bursts) {
			for (int i = 0; i < HANDED_OVER; i += BURST)
				rte_mempool_put_bulk(pool, held + i, BURST);
		} else {
			for (int i = 0; i < HANDED_OVER; i++)
				rte_mempool_put(pool, held[i]);
		}
		freeing += now();
		sem_post(&emptied);
	}
	return NULL;
}

static __rte_always_inline double across(int at_once)
{
	double total = 0;

	frees_bursts = at_once == BURST;
	for (int round = 0; round < BUFFERS / HANDED_OVER / 8; round++) {
		double start = now();

		for (int i = 0; i < HANDED_OVER; i += at_once)
			take(held + i, at_once);
		total += now() - start;
		sem_post(&filled);
		sem_wait(&emptied);
		total += freeing;
	}
	return total * 8;
}

static double run(int workload)
{
	switch (workload) {
	case 0: return bursts(1, 1);
	case 1: return bursts(BURST, 1);
	case 2: return ring();
	case 3: return across(1);
	case 4: return bursts(BURST, BURST);
	case 5: return mixed_bursts();
	default: return across(BURST);
	}
}

int main(void)
{
	char *options[] = { "mempool", "--no-huge", "--no-pci", "--no-shconf", "--no-telemetry", "-m", "128",
			    "-l", "0", "--log-level", "1" };
	cpu_set_t processors;
	pthread_t other;
	int workload;

	/* DPDK pins its thread, and the other allocators' are free. */
	sched_getaffinity(0, sizeof(processors), &processors);
	if (rte_eal_init(RTE_DIM(options), options) < 0)
		errx(1, "DPDK does not start");
	sched_setaffinity(0, sizeof(processors), &processors);
	pool = rte_mempool_create("pool", 4095, BYTES, RTE_MEMPOOL_CACHE_MAX_SIZE, 0, NULL, NULL, NULL, NULL,
				  SOCKET_ID_ANY, RTE_MEMPOOL_F_NO_IOVA_CONTIG);
	if (!pool || sem_init(&filled, 0, 0) || sem_init(&emptied, 0, 0) ||
	    pthread_create(&other, NULL, free_for_ever, NULL))
		errx(1, "there is no pool");
	while (scanf("%d", &workload) == 1) {
		printf("%f\n", run(workload) / BUFFERS);
		fflush(stdout);
	}
	return 0;
}
