// SPDX-License-Identifier: GPL-2.0
/*
 * The DMA API, for a protected device. A driver may pass on an address or a
 * length that it had from the device, so both are held to what was mapped.
 */

#include "dma.h"

/* As with swiotlb, this keeps a disk's requests small enough to copy in atomic context. */
#define BEST_MOST_BYTES SZ_256K
/* From here on, mapping whole pages and flushing the IOTLB afterwards costs less than copying them. */
#define LEAST_IN_PLACE SZ_64K

/* A copy cannot stand in for registers, or for memory that is shared with no syncs. */
#if defined(DMA_ATTR_REQUIRE_COHERENT)
#define UNSERVED_ATTRIBUTES (DMA_ATTR_MMIO | DMA_ATTR_REQUIRE_COHERENT)
#elif defined(DMA_ATTR_MMIO)
#define UNSERVED_ATTRIBUTES DMA_ATTR_MMIO
#else
#define UNSERVED_ATTRIBUTES 0
#endif

#ifdef LIMEN_HAS_map_phys
#define UNMAP unmap_phys
#else
#define UNMAP unmap_page
#endif

static struct limen_device *owner(struct device *dev)
{
	return container_of(dev->dma_ops, struct limen_device, ops);
}

/* Under RCU, or with softirqs held off. The slot may be idle. */
static __always_inline bool slot_at(struct limen_device *device, dma_addr_t address, struct limen_slot **slot)
{
	struct limen_region *region = limen_region_at(device, address);

	if (!region)
		return false;
	*slot = (struct limen_slot *)region->slots_origin + (address >> region->slot_shift);
	/* Otherwise GCC works it out twice. */
	OPTIMIZER_HIDE_VAR(*slot);
	return true;
}

/*
 * What the device leaves unwritten must stay as the driver had it. No copy
 * back can tell which bytes those are, so even a slot that is only for the
 * device to write starts as a copy, as in swiotlb.
 */
static __always_inline bool needs_filling(const struct limen_device *device, enum dma_data_direction direction)
{
	return direction != device->blank_direction;
}

static struct limen_slot *take_region(struct limen_device *device, struct limen_shape shape)
{
	struct limen_region *region = limen_region_create(device, shape, GFP_ATOMIC);

	return region ? region->slots : NULL;
}

/* What no pool can serve falls back to a region of its own, which is as safe, and slower. */
static noinline dma_addr_t map_any(struct device *dev, void *original, size_t size, enum dma_data_direction direction)
{
	/* NVMe needs a buffer to keep its place in a page. */
	u32 kept_bits = dma_get_min_align_mask(dev), padding = virt_to_phys(original) & kept_bits;
	bool can_stay = direction == DMA_TO_DEVICE && size && !padding && PAGE_ALIGNED((size_t)original | size);
	size_t room = max_t(size_t, padding + size, kept_bits + 1);
	struct limen_device *device = owner(dev);
	struct limen_slot *slot = NULL;

	if (!can_stay || size < LEAST_IN_PLACE)
		slot = limen_slot_take(device, room, direction);
	if (!slot) {
		slot = take_region(device, can_stay ? (struct limen_shape){ size, direction, .in_place = original } :
						      (struct limen_shape){ room, direction });
		if (!slot) {
			this_cpu_inc(device->local->failures);
			return DMA_MAPPING_ERROR;
		}
		if (can_stay)
			this_cpu_add(device->local->bytes_not_copied, size);
		else
			this_cpu_inc(device->local->fallbacks);
	}
	slot->padding = padding;
	slot->size = size;
	if (slot->region->pages && needs_filling(device, direction))
		limen_slot_fill(device, slot, 0, original, size);
	/* Pairs with the load in sync(). */
	smp_store_release(&slot->original, original);
	return slot->address + padding;
}

static noinline notrace dma_addr_t fill_whole(struct limen_slot *slot, void *original, size_t size)
{
	memcpy(slot->memory, original, size);
	return slot->quick_address;
}

/* A card's usual buffer fits a page, and a slot is waiting for it on this processor. */
static __always_inline dma_addr_t map(struct device *dev, void *original, size_t size, enum dma_data_direction direction)
{
	struct limen_device *device = owner(dev);
	struct limen_magazine *magazine;
	struct limen_slot *slot;

	if (unlikely(size - 1 >= PAGE_SIZE || to_pci_dev(dev)->dma_parms.min_align_mask || !limen_is_quick()))
		return map_any(dev, original, size, direction);
	magazine = this_cpu_ptr(device->quick_magazines[(size - 1) / LIMEN_LEAST_SLOT][direction]);
	if (unlikely(!magazine->count))
		return map_any(dev, original, size, direction);
	slot = magazine->slots[--magazine->count];
	slot->extent = size;
	smp_store_release(&slot->original, original);
	if (!needs_filling(device, direction))
		return slot->quick_address;
	magazine->bytes_filled += size;
	return fill_whole(slot, original, size);
}

#ifdef LIMEN_HAS_map_phys
static notrace dma_addr_t map_phys(struct device *dev, phys_addr_t physical, size_t size,
				   enum dma_data_direction direction, unsigned long attributes)
{
	return attributes & UNSERVED_ATTRIBUTES ? DMA_MAPPING_ERROR : map(dev, phys_to_virt(physical), size, direction);
}
#else
static notrace dma_addr_t map_page(struct device *dev, struct page *page, unsigned long offset, size_t size,
				   enum dma_data_direction direction, unsigned long attributes)
{
	return map(dev, page_address(page) + offset, size, direction);
}
#endif

static void end_mapping(struct limen_device *device, struct limen_slot *slot, void *original, size_t size,
			unsigned long attributes)
{
	if (slot->direction != DMA_TO_DEVICE && !(attributes & DMA_ATTR_SKIP_CPU_SYNC))
		limen_slot_read(device, slot, 0, original, min_t(size_t, size, slot->size));
	limen_slot_give(device, slot);
}

static noinline void unmap_any(struct limen_device *device, dma_addr_t address, size_t size, unsigned long attributes)
{
	struct limen_slot *slot;
	void *original = NULL;

	rcu_read_lock();
	if (slot_at(device, address, &slot) && address == slot->address + slot->padding)
		original = xchg(&slot->original, NULL);
	if (original)
		end_mapping(device, slot, original, size, attributes);
	rcu_read_unlock();
}

static __always_inline bool quick_slot_at(struct limen_device *device, dma_addr_t address, struct limen_slot **slot)
{
	return limen_is_quick() && slot_at(device, address, slot) && (*slot)->quick_address == address;
}

/* Likewise, this processor has room for the usual slot, and nothing takes it from there before this returns. */
static notrace void unmap(struct device *dev, dma_addr_t address, size_t size, enum dma_data_direction direction,
			  unsigned long attributes)
{
	struct limen_device *device = owner(dev);
	struct limen_magazine *magazine;
	struct limen_slot *slot;
	void *original;

	if (unlikely(!quick_slot_at(device, address, &slot)))
		return unmap_any(device, address, size, attributes);
	magazine = this_cpu_ptr(slot->magazine);
	if (unlikely(magazine->count == ARRAY_SIZE(magazine->slots)))
		return unmap_any(device, address, size, attributes);
	magazine->slots[magazine->count] = slot;
	original = xchg(&slot->original, NULL);
	if (unlikely(!original))
		return;
	magazine->count++;
	if (slot->direction == DMA_TO_DEVICE || attributes & DMA_ATTR_SKIP_CPU_SYNC)
		return;
	size = min_t(size_t, size, slot->size);
	magazine->bytes_read += size;
	memcpy(original, slot->memory, size);
}

static notrace void unmap_or_lend(struct device *dev, dma_addr_t address, size_t size, enum dma_data_direction direction,
				  unsigned long attributes)
{
	struct limen_device *device = owner(dev);
	struct limen_slot *slot;
	void *original;

	if (direction == DMA_TO_DEVICE)
		return unmap(dev, address, size, direction, attributes);
	limen_receive_forget(device);
	if (unlikely(attributes & DMA_ATTR_SKIP_CPU_SYNC || !quick_slot_at(device, address, &slot)))
		return unmap_any(device, address, size, attributes);
	original = xchg(&slot->original, NULL);
	if (original && !limen_receive_begin(device, slot, original))
		end_mapping(device, slot, original, size, attributes);
}

/* While the device has no driver. */
void limen_mapping_choose(struct limen_device *device)
{
	device->ops.UNMAP = device->lends ? unmap_or_lend : unmap;
}

/* A driver on page_pool keeps its pages mapped, so each frame costs it only this, for the frame's own bytes. */
static void sync(struct limen_device *device, dma_addr_t address, size_t size, enum dma_data_direction way)
{
	struct limen_slot *slot;
	void *original;
	u32 at;

	rcu_read_lock();
	original = slot_at(device, address, &slot) ? smp_load_acquire(&slot->original) : NULL;
	at = original ? address - slot->address - slot->padding : 0;
	if (original && at < slot->size && slot->region->pages) {
		size = min_t(size_t, size, slot->size - at);
		if (way == DMA_TO_DEVICE)
			limen_slot_fill(device, slot, at, original + at, size);
		else if (slot->direction != DMA_TO_DEVICE)
			limen_slot_read(device, slot, at, original + at, size);
	}
	rcu_read_unlock();
}

/* This is also how a driver takes a short frame, such as an acknowledgement, out of a buffer that it keeps. */
static notrace void sync_for_cpu(struct device *dev, dma_addr_t address, size_t size, enum dma_data_direction direction)
{
	struct limen_device *device = owner(dev);
	struct limen_slot *slot;
	void *original;

	if (direction == DMA_TO_DEVICE)
		return;
	limen_receive_forget(device);
	if (!quick_slot_at(device, address, &slot))
		return sync(device, address, size, DMA_FROM_DEVICE);
	original = smp_load_acquire(&slot->original);
	if (unlikely(!original || slot->direction == DMA_TO_DEVICE || slot->padding))
		return sync(device, address, size, DMA_FROM_DEVICE);
	size = min_t(size_t, size, slot->size);
	this_cpu_add(device->local->bytes_copied_from_device, size);
	memcpy(original, slot->memory, size);
}

static void sync_for_device(struct device *dev, dma_addr_t address, size_t size, enum dma_data_direction direction)
{
	if (direction != DMA_FROM_DEVICE)
		sync(owner(dev), address, size, DMA_TO_DEVICE);
}

static void unmap_list(struct device *dev, struct scatterlist *list, int count, enum dma_data_direction direction,
		       unsigned long attributes)
{
	struct scatterlist *part;
	int i;

	for_each_sg(list, part, count, i)
		unmap(dev, sg_dma_address(part), sg_dma_len(part), direction, attributes);
}

static int map_list(struct device *dev, struct scatterlist *list, int count, enum dma_data_direction direction,
		    unsigned long attributes)
{
	struct scatterlist *part;
	int i;

	if (attributes & UNSERVED_ATTRIBUTES)
		return -EIO;
	for_each_sg(list, part, count, i) {
		sg_dma_address(part) = map(dev, sg_virt(part), part->length, direction);
		sg_dma_len(part) = part->length;
		if (sg_dma_address(part) == DMA_MAPPING_ERROR) {
			unmap_list(dev, list, i, direction, DMA_ATTR_SKIP_CPU_SYNC);
			return -ENOMEM;
		}
	}
	return count;
}

static void sync_list_for_cpu(struct device *dev, struct scatterlist *list, int count,
			      enum dma_data_direction direction)
{
	struct scatterlist *part;
	int i;

	for_each_sg(list, part, count, i)
		sync_for_cpu(dev, sg_dma_address(part), sg_dma_len(part), direction);
}

static void sync_list_for_device(struct device *dev, struct scatterlist *list, int count,
				 enum dma_data_direction direction)
{
	struct scatterlist *part;
	int i;

	for_each_sg(list, part, count, i)
		sync_for_device(dev, sg_dma_address(part), sg_dma_len(part), direction);
}

static void *alloc_coherent(struct device *dev, size_t size, dma_addr_t *address, gfp_t gfp,
			    unsigned long attributes)
{
	struct limen_shape shape = { size, DMA_BIDIRECTIONAL, .is_contiguous = true };
	struct limen_region *region = limen_region_create(owner(dev), shape, gfp & ~(__GFP_COMP | __GFP_ZERO));

	if (!region) {
		this_cpu_inc(owner(dev)->local->failures);
		return NULL;
	}
	*address = region->address;
	return page_address(region->pages[0]);
}

static void free_coherent(struct device *dev, size_t size, void *memory, dma_addr_t address,
			  unsigned long attributes)
{
	struct limen_region *region;

	rcu_read_lock();
	region = limen_region_at(owner(dev), address);
	if (region && !region->pool && region->pages && page_address(region->pages[0]) == memory)
		limen_region_destroy(owner(dev), region);
	rcu_read_unlock();
}

static int is_supported(struct device *dev, u64 mask)
{
	return mask >= LIMEN_WINDOW - 1;
}

static size_t most_bytes(struct device *dev)
{
	return BEST_MOST_BYTES;
}

/* What is not here fails, rather than hand the device any other memory. */
const struct dma_map_ops limen_mapping_ops = {
	.alloc = alloc_coherent,
	.free = free_coherent,
#ifdef LIMEN_HAS_map_phys
	.map_phys = map_phys,
#else
	.map_page = map_page,
#endif
	.UNMAP = unmap,
	.map_sg = map_list,
	.unmap_sg = unmap_list,
	.sync_single_for_cpu = sync_for_cpu,
	.sync_single_for_device = sync_for_device,
	.sync_sg_for_cpu = sync_list_for_cpu,
	.sync_sg_for_device = sync_list_for_device,
	.dma_supported = is_supported,
	.max_mapping_size = most_bytes,
};
