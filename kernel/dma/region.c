// SPDX-License-Identifier: GPL-2.0
/*
 * Regions: pages, zero at first, at one range of a device's addresses. They are
 * counted one by one, so that the network stack can hold any of them.
 */

#include <linux/slab.h>

#include "dma.h"

#ifdef LIMEN_HAS_iommu_map_atomic
#define iommu_map(domain, address, physical, size, rights, gfp) \
	iommu_map_atomic(domain, address, physical, size, rights)
#endif

static const int rights[] = {
	[DMA_BIDIRECTIONAL] = IOMMU_CACHE | IOMMU_READ | IOMMU_WRITE,
	[DMA_TO_DEVICE] = IOMMU_CACHE | IOMMU_READ,
	[DMA_FROM_DEVICE] = IOMMU_CACHE | IOMMU_WRITE,
};

static u32 granules(const struct limen_region *region)
{
	return DIV_ROUND_UP(region->size, LIMEN_GRANULE);
}

/* It is aligned to its size, as coherent memory must be. */
static bool take_address(struct limen_device *device, struct limen_region *region)
{
	unsigned long flags, first;

	spin_lock_irqsave(&device->window_lock, flags);
	first = bitmap_find_next_zero_area(device->taken, LIMEN_GRANULES, 0, granules(region),
					   roundup_pow_of_two(granules(region)) - 1);
	if (first < LIMEN_GRANULES)
		bitmap_set(device->taken, first, granules(region));
	spin_unlock_irqrestore(&device->window_lock, flags);
	region->address = first * LIMEN_GRANULE;
	return first < LIMEN_GRANULES;
}

static void give_address(struct limen_device *device, struct limen_region *region)
{
	unsigned long flags;

	spin_lock_irqsave(&device->window_lock, flags);
	bitmap_clear(device->taken, region->address / LIMEN_GRANULE, granules(region));
	spin_unlock_irqrestore(&device->window_lock, flags);
}

static void publish(struct limen_device *device, struct limen_region *region, struct limen_region *entry)
{
	for (u32 i = 0; i < granules(region); i++)
		rcu_assign_pointer(device->regions[region->address / LIMEN_GRANULE + i], entry);
}

/* A run of pages is contiguous. */
static bool add_run(struct limen_device *device, struct limen_region *region, u32 offset, u32 size, gfp_t gfp)
{
	u32 order = get_order(size);
	struct page *first = alloc_pages_node(dev_to_node(&device->pci->dev), gfp | __GFP_ZERO, order);

	if (!first)
		return false;
	split_page(first, order);
	for (u32 i = 0; i < 1 << order; i++) {
		if (i < size >> PAGE_SHIFT)
			region->pages[(offset >> PAGE_SHIFT) + i] = first + i;
		else
			put_page(first + i);
	}
	return !iommu_map(device->domain, region->address + offset, page_to_phys(first), size,
			  rights[region->slots->direction], gfp);
}

static void free_region(struct rcu_head *rcu)
{
	struct limen_region *region = container_of(rcu, struct limen_region, rcu);

	for (u32 i = 0; region->pages && i < region->size >> PAGE_SHIFT && region->pages[i]; i++)
		put_page(region->pages[i]);
	kfree(region);
}

/* The IOTLB is flushed before the pages or the address can be used again. */
static void retire(struct limen_device *device, struct limen_region *region, size_t mapped)
{
	if (mapped) {
		this_cpu_inc(device->local->unmaps);
		if (WARN_ONCE(iommu_unmap(device->domain, region->address, mapped) != mapped,
			      "limen_dma: pages stay mapped, so they are never freed"))
			return;
	}
	give_address(device, region);
	call_rcu(&region->rcu, free_region);
}

/* Gives how many bytes it has mapped. */
static size_t map_region(struct limen_device *device, struct limen_region *region, struct limen_shape shape, gfp_t gfp)
{
	size_t run = shape.is_contiguous ? region->size : PAGE_SIZE, mapped = 0;

	if (shape.in_place)
		return iommu_map(device->domain, region->address, virt_to_phys(shape.in_place), region->size,
				 rights[DMA_TO_DEVICE], gfp) ? 0 : region->size;
	while (mapped < region->size && add_run(device, region, mapped, run, gfp))
		mapped += run;
	return mapped;
}

static void place_slots(struct limen_region *region)
{
	struct limen_pool *pool = region->pool;

	region->slots_origin = (unsigned long)region->slots - (region->address >> region->slot_shift) * sizeof(*region->slots);
	for (u32 i = 0; i < region->slot_count; i++) {
		struct limen_slot *slot = &region->slots[i];
		u32 offset = i << region->slot_shift;

		slot->region = region;
		slot->address = region->address + offset;
		slot->direction = region->slots->direction;
		if (!pool || !pool->quick_magazine)
			continue;
		slot->quick_address = slot->address;
		slot->memory = page_address(region->pages[offset >> PAGE_SHIFT]) + offset_in_page(offset);
		slot->magazine = pool->quick_magazine;
	}
}

struct limen_region *limen_region_create(struct limen_device *device, struct limen_shape shape, gfp_t gfp)
{
	size_t size = PAGE_ALIGN(shape.size), slot_size = shape.pool ? shape.pool->slot_size : LIMEN_WINDOW, mapped;
	size_t slots = DIV_ROUND_UP(size, slot_size), pages = shape.in_place ? 0 : size >> PAGE_SHIFT;
	struct limen_region *region;

	if (!size || size > LIMEN_WINDOW)
		return NULL;
	gfp |= __GFP_NOWARN | __GFP_NOMEMALLOC;
	region = kzalloc(struct_size(region, slots, slots) + pages * sizeof(struct page *), gfp);
	if (!region)
		return NULL;
	region->pages = pages ? (struct page **)&region->slots[slots] : NULL;
	region->pool = shape.pool;
	region->size = size;
	region->slot_shift = ilog2(slot_size);
	region->slot_count = slots;
	region->slots->direction = shape.direction;
	if (!take_address(device, region)) {
		kfree(region);
		return NULL;
	}
	mapped = map_region(device, region, shape, gfp);
	if (mapped < size) {
		retire(device, region, mapped);
		return NULL;
	}
	place_slots(region);
	this_cpu_inc(device->local->maps);
	if (!region->pool)
		atomic_long_add(size, &device->other_bytes);
	publish(device, region, region);
	return region;
}

void limen_region_destroy(struct limen_device *device, struct limen_region *region)
{
	if (!region->pool)
		atomic_long_sub(region->size, &device->other_bytes);
	publish(device, region, NULL);
	retire(device, region, region->size);
}

/* As much of a slot's buffer from here on as is in one page. */
static void *piece(struct limen_slot *slot, u32 at, u32 *size)
{
	u32 offset = limen_slot_offset(slot) + at;

	*size = min_t(u32, *size, PAGE_SIZE - offset_in_page(offset));
	return page_address(slot->region->pages[offset >> PAGE_SHIFT]) + offset_in_page(offset);
}

void limen_slot_fill(struct limen_device *device, struct limen_slot *slot, u32 at, const void *from, u32 size)
{
	for (u32 done = 0, part; (part = size - done); done += part) {
		void *to = piece(slot, at + done, &part);

		memcpy(to, from + done, part);
	}
	this_cpu_add(device->local->bytes_copied_to_device, size);
}

void limen_slot_read(struct limen_device *device, struct limen_slot *slot, u32 at, void *to, u32 size)
{
	this_cpu_add(device->local->bytes_copied_from_device, size);
	if (slot->memory) {
		memcpy(to, slot->memory + slot->padding + at, size);
		return;
	}
	for (u32 done = 0, part; (part = size - done); done += part) {
		void *from = piece(slot, at + done, &part);

		memcpy(to + done, from, part);
	}
}
