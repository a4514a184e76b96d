// SPDX-License-Identifier: GPL-2.0
/* Pools of slots: a magazine on each processor, over a depot. */

#include <linux/smp.h>

#include "dma.h"

/* Smaller slots would be too many to keep track of in a huge page. */
#define LEAST_HUGE_SLOT SZ_2K
/* So every quick magazine is used to its end. */
#define MOST_BATCH_BYTES (LIMEN_MOST_BATCH * PAGE_SIZE)

#define each_pool(pool, device) for (pool = (device)->pools; pool < (device)->pools + LIMEN_POOLS; pool++)

static void deposit(struct limen_pool *pool, struct limen_slot *slot)
{
	slot->next = pool->depot;
	pool->depot = slot;
	slot->region->slots_in_depot++;
	pool->slots_in_depot++;
}

static struct limen_pool *pool_for(struct limen_device *device, u32 size, enum dma_data_direction direction)
{
	return &device->pools[direction * LIMEN_SIZES + fls((size - 1) / LIMEN_LEAST_SLOT)];
}

/* With interrupts off. */
static struct limen_magazine *magazine_for(struct limen_device *device, struct limen_pool *pool)
{
	if (pool->quick_magazine && limen_is_quick())
		return this_cpu_ptr(pool->quick_magazine);
	return &this_cpu_ptr(device->local)->magazines[pool->index];
}

static void add_lent(struct limen_device *device, struct limen_slot *slot)
{
	device->lent[(device->oldest_lent + device->lent_count++) % LIMEN_MOST_LENT] = slot;
}

/* The oldest of the lent slots. If the stack still holds that, it goes to the back instead. */
static __always_inline struct limen_slot *collect(struct limen_device *device)
{
	struct limen_slot *slot = device->lent[device->oldest_lent++ % LIMEN_MOST_LENT];

	device->lent_count--;
	if (page_ref_count(virt_to_page(slot->memory)) == 1)
		return slot;
	add_lent(device, slot);
	return NULL;
}

static noinline void refill(struct limen_device *device, struct limen_pool *pool, struct limen_magazine *magazine)
{
	struct limen_slot *returned;

	spin_lock(&pool->lock);
	for (u32 looks = pool == device->lender ? min(2 * pool->batch, device->lent_count) : 0; looks; looks--) {
		returned = collect(device);
		if (returned)
			magazine->slots[magazine->count++] = returned;
	}
	for (; magazine->count < pool->batch && pool->slots_in_depot; pool->slots_in_depot--) {
		struct limen_slot *slot = pool->depot;

		pool->depot = slot->next;
		slot->region->slots_in_depot--;
		magazine->slots[magazine->count++] = slot;
	}
	spin_unlock(&pool->lock);
}

static noinline void spill(struct limen_pool *pool, struct limen_magazine *magazine, u32 kept)
{
	spin_lock(&pool->lock);
	while (magazine->count > kept)
		deposit(pool, magazine->slots[--magazine->count]);
	spin_unlock(&pool->lock);
}

static __always_inline struct limen_slot *take_idle(struct limen_device *device, struct limen_pool *pool)
{
	struct limen_magazine *magazine;
	struct limen_slot *slot;
	unsigned long flags;

	local_irq_save(flags);
	magazine = magazine_for(device, pool);
	if (!magazine->count)
		refill(device, pool, magazine);
	slot = magazine->count ? magazine->slots[--magazine->count] : NULL;
	local_irq_restore(flags);
	return slot;
}

static bool grow_by(struct limen_device *device, struct limen_pool *pool, size_t size)
{
	struct limen_shape shape = { size, pool->direction, pool, size > LIMEN_GRANULE };
	struct limen_region *region = NULL;
	unsigned long flags;

	if (atomic_long_add_return(size, &device->pool_bytes) <= (long)device->settings.cap_mib * SZ_1M)
		region = limen_region_create(device, shape, GFP_ATOMIC);
	if (!region) {
		atomic_long_sub(size, &device->pool_bytes);
		return false;
	}
	spin_lock_irqsave(&pool->lock, flags);
	list_add(&region->link, &pool->regions);
	for (u32 i = 0; i < region->slot_count; i++)
		deposit(pool, &region->slots[i]);
	spin_unlock_irqrestore(&pool->lock, flags);
	return true;
}

static noinline bool grow(struct limen_device *device, struct limen_pool *pool)
{
	bool wants_huge = device->settings.huge_pages && pool->slot_size >= LEAST_HUGE_SLOT;

	return (wants_huge && grow_by(device, pool, SZ_2M)) || grow_by(device, pool, LIMEN_GRANULE);
}

struct limen_slot *limen_slot_take(struct limen_device *device, size_t size, enum dma_data_direction direction)
{
	struct limen_slot *slot = NULL;

	if (size && size <= LIMEN_GRANULE) {
		struct limen_pool *pool = pool_for(device, size, direction);

		do
			slot = take_idle(device, pool);
		while (!slot && grow(device, pool));
	}
	return slot;
}

void limen_slot_give(struct limen_device *device, struct limen_slot *slot)
{
	struct limen_pool *pool = slot->region->pool;
	struct limen_magazine *magazine;
	unsigned long flags;

	if (!pool)
		return limen_region_destroy(device, slot->region);
	local_irq_save(flags);
	magazine = magazine_for(device, pool);
	if (magazine->count == 2 * pool->batch)
		spill(pool, magazine, pool->batch);
	magazine->slots[magazine->count++] = slot;
	local_irq_restore(flags);
}

static void reclaim(struct limen_device *device, u32 looks)
{
	while (looks--) {
		struct limen_slot *returned = collect(device);

		if (returned)
			deposit(device->lender, returned);
	}
}

bool limen_slot_lend(struct limen_device *device, struct limen_slot *slot)
{
	unsigned long flags;
	bool has_room;

	spin_lock_irqsave(&device->lender->lock, flags);
	/* While nothing is lent no magazine runs dry, so a full ring is looked at here. */
	if (unlikely(device->lent_count == LIMEN_MOST_LENT))
		reclaim(device, 1);
	has_room = device->lent_count < LIMEN_MOST_LENT;
	if (has_room) {
		get_page(virt_to_page(slot->memory));
		add_lent(device, slot);
	}
	spin_unlock_irqrestore(&device->lender->lock, flags);
	return has_room;
}

/* On each processor, with interrupts off. */
static void empty_magazines(void *argument)
{
	struct limen_device *device = argument;
	struct limen_pool *pool;

	each_pool(pool, device) {
		spill(pool, &this_cpu_ptr(device->local)->magazines[pool->index], 0);
		/* Otherwise this may have interrupted a use of it. */
		if (pool->quick_magazine && !softirq_count())
			spill(pool, this_cpu_ptr(pool->quick_magazine), 0);
	}
}

/* Takes out of the depot the slots of regions that count none there. */
static void drop_released(struct limen_pool *pool)
{
	for (struct limen_slot **link = &pool->depot; *link;) {
		if ((*link)->region->slots_in_depot)
			link = &(*link)->next;
		else
			*link = (*link)->next;
	}
}

static unsigned long release_idle(struct limen_device *device, unsigned long wanted)
{
	struct limen_region *region, *next;
	unsigned long pages = 0;
	struct limen_pool *pool;
	LIST_HEAD(idle);

	each_pool(pool, device) {
		unsigned long before = pages;

		spin_lock_irq(&pool->lock);
		list_for_each_entry_safe(region, next, &pool->regions, link) {
			if (pages >= wanted || region->slots_in_depot < region->slot_count)
				continue;
			pool->slots_in_depot -= region->slot_count;
			region->slots_in_depot = 0;
			list_move(&region->link, &idle);
			pages += region->size >> PAGE_SHIFT;
		}
		if (pages > before)
			drop_released(pool);
		spin_unlock_irq(&pool->lock);
	}
	list_for_each_entry_safe(region, next, &idle, link)
		limen_region_destroy(device, region);
	atomic_long_sub(pages << PAGE_SHIFT, &device->pool_bytes);
	return pages;
}

#ifdef LIMEN_HAS_shrinker_alloc
#define owner_of(shrinker) ((struct limen_device *)(shrinker)->private_data)
#else
#define owner_of(shrinker) container_of(shrinker, struct limen_device, own_shrinker)
#endif

static unsigned long count_idle(struct shrinker *shrinker, struct shrink_control *control)
{
	struct limen_device *device = owner_of(shrinker);
	unsigned long bytes = READ_ONCE(device->lent_count) * SZ_2K;
	struct limen_pool *pool;

	each_pool(pool, device)
		bytes += (unsigned long)READ_ONCE(pool->slots_in_depot) * pool->slot_size;
	return bytes >> PAGE_SHIFT;
}

static unsigned long shrink(struct shrinker *shrinker, struct shrink_control *control)
{
	struct limen_device *device = owner_of(shrinker);
	unsigned long pages = release_idle(device, control->nr_to_scan);

	if (pages < control->nr_to_scan) {
		spin_lock_irq(&device->lender->lock);
		reclaim(device, device->lent_count);
		spin_unlock_irq(&device->lender->lock);
		on_each_cpu(empty_magazines, device, true);
		pages += release_idle(device, control->nr_to_scan - pages);
	}
	return pages ?: SHRINK_STOP;
}

int limen_pools_start(struct limen_device *device)
{
	struct limen_pool *pool;

	device->lender = pool_for(device, LIMEN_FRAME_BYTES, DMA_FROM_DEVICE);
	each_pool(pool, device) {
		spin_lock_init(&pool->lock);
		INIT_LIST_HEAD(&pool->regions);
		pool->index = pool - device->pools;
		pool->direction = pool->index / LIMEN_SIZES;
		pool->slot_size = LIMEN_LEAST_SLOT << pool->index % LIMEN_SIZES;
		pool->batch = min_t(u32, MOST_BATCH_BYTES / pool->slot_size, LIMEN_MOST_BATCH);
		if (pool->slot_size <= PAGE_SIZE)
			pool->quick_magazine =
				&device->local->quick_magazines[pool->direction * LIMEN_QUICK_SIZES + pool->index % LIMEN_SIZES];
	}
	for (int direction = 0; direction < DMA_NONE; direction++) {
		for (u32 size = 0; size < PAGE_SIZE; size += LIMEN_LEAST_SLOT)
			device->quick_magazines[size / LIMEN_LEAST_SLOT][direction] =
				pool_for(device, size + 1, direction)->quick_magazine;
	}
#ifdef LIMEN_HAS_shrinker_alloc
	device->shrinker = shrinker_alloc(0, "limen-dma:%s", pci_name(device->pci));
	if (!device->shrinker)
		return -ENOMEM;
	device->shrinker->count_objects = count_idle;
	device->shrinker->scan_objects = shrink;
	device->shrinker->private_data = device;
	shrinker_register(device->shrinker);
	return 0;
#else
	device->shrinker = &device->own_shrinker;
	*device->shrinker = (struct shrinker){ .count_objects = count_idle, .scan_objects = shrink, .seeks = DEFAULT_SEEKS };
	return register_shrinker(device->shrinker, "limen-dma:%s", pci_name(device->pci));
#endif
}

/* A page that the network stack holds lives on, where the device no longer reaches it. */
void limen_pools_stop(struct limen_device *device)
{
	struct limen_region *region, *next;
	struct limen_pool *pool;

#ifdef LIMEN_HAS_shrinker_alloc
	shrinker_free(device->shrinker);
#else
	unregister_shrinker(device->shrinker);
#endif
	each_pool(pool, device) {
		list_for_each_entry_safe(region, next, &pool->regions, link)
			limen_region_destroy(device, region);
	}
}
