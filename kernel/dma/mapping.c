// SPDX-License-Identifier: GPL-2.0
/*
 * The DMA API, for a protected device. A driver may pass on an address or a
 * length that it had from the device, so both are held to what was mapped.
 */

#include "dma.h"

/* As with swiotlb, this keeps a disk's requests small enough to copy in atomic context. */
#define BEST_MOST_BYTES SZ_256K

static struct limen_device *owner(struct device *dev)
{
	return container_of(dev->dma_ops, struct limen_device, ops);
}

/* Under RCU. Gives how far into the slot's buffer the address is, and cuts the size to what follows. */
static __always_inline struct limen_slot *find(struct limen_device *device, dma_addr_t address, u32 *at, size_t *size)
{
	struct limen_region *region = limen_region_at(device, address);
	struct limen_slot *slot;
	u32 offset;

	if (!region || !region->slot_count)
		return NULL;
	offset = address - region->address;
	slot = &region->slots[offset >> region->slot_shift];
	/* Pairs with the store in map_page(). */
	if (!smp_load_acquire(&slot->original) || offset - slot->offset >= max(slot->size, 1U))
		return NULL;
	*at = offset - slot->offset;
	*size = min_t(size_t, *size, slot->size - *at);
	return slot;
}

static dma_addr_t map_page(struct device *dev, struct page *page, unsigned long offset, size_t size,
			   enum dma_data_direction direction, unsigned long attributes)
{
	/* NVMe needs a buffer to keep its place in a page. */
	u32 kept_bits = dma_get_min_align_mask(dev), padding = (page_to_phys(page) + offset) & kept_bits;
	struct limen_device *device = owner(dev);
	void *original = page_address(page) + offset;
	struct limen_slot *slot = limen_slot_take(device, max_t(size_t, padding + size, kept_bits + 1), direction);

	if (!slot) {
		this_cpu_inc(device->local->failures);
		return DMA_MAPPING_ERROR;
	}
	slot->offset = ((slot - slot->region->slots) << slot->region->slot_shift) + padding;
	slot->size = size;
	/*
	 * The device never sees what a buffer for it to write held before. A short
	 * read from a disk must not show the last one's bytes, whereas a network
	 * driver passes up only the frame.
	 */
	if (direction != DMA_FROM_DEVICE)
		limen_slot_fill(device, slot, 0, original, size);
	else if (device->pci->class >> 16 != PCI_BASE_CLASS_NETWORK)
		limen_slot_fill(device, slot, 0, NULL, size);
	smp_store_release(&slot->original, original);
	return slot->region->address + slot->offset;
}

static void unmap_page(struct device *dev, dma_addr_t address, size_t size, enum dma_data_direction direction,
		       unsigned long attributes)
{
	struct limen_device *device = owner(dev);
	struct limen_slot *slot;
	void *original;
	u32 at;

	if (direction != DMA_TO_DEVICE)
		limen_receive_forget(device);
	rcu_read_lock();
	slot = find(device, address, &at, &size);
	original = slot && !at ? xchg(&slot->original, NULL) : NULL;
	if (!original)
		goto done;
	if (slot->region->direction != DMA_TO_DEVICE && !(attributes & DMA_ATTR_SKIP_CPU_SYNC)) {
		if (device->lends && limen_receive_begin(device, slot, original))
			goto done;
		limen_slot_read(device, slot, 0, original, size);
	}
	limen_slot_give(device, slot);
done:
	rcu_read_unlock();
}

static void sync(struct limen_device *device, dma_addr_t address, size_t size, enum dma_data_direction way)
{
	struct limen_slot *slot;
	void *original;
	u32 at;

	rcu_read_lock();
	slot = find(device, address, &at, &size);
	original = slot ? READ_ONCE(slot->original) : NULL;
	if (original && way == DMA_FROM_DEVICE && slot->region->direction != DMA_TO_DEVICE)
		limen_slot_read(device, slot, at, original + at, size);
	else if (original && way == DMA_TO_DEVICE && slot->region->direction != DMA_FROM_DEVICE)
		limen_slot_fill(device, slot, at, original + at, size);
	rcu_read_unlock();
}

static void sync_for_cpu(struct device *dev, dma_addr_t address, size_t size, enum dma_data_direction direction)
{
	if (direction == DMA_TO_DEVICE)
		return;
	limen_receive_forget(owner(dev));
	sync(owner(dev), address, size, DMA_FROM_DEVICE);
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
		unmap_page(dev, sg_dma_address(part), sg_dma_len(part), direction, attributes);
}

static int map_list(struct device *dev, struct scatterlist *list, int count, enum dma_data_direction direction,
		    unsigned long attributes)
{
	struct scatterlist *part;
	int i;

	for_each_sg(list, part, count, i) {
		sg_dma_address(part) = map_page(dev, sg_page(part), part->offset, part->length, direction, attributes);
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
	struct limen_shape shape = { size, .direction = DMA_BIDIRECTIONAL, .is_contiguous = true };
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
	if (region && !region->slot_count && page_address(region->pages[0]) == memory)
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
	.map_page = map_page,
	.unmap_page = unmap_page,
	.map_sg = map_list,
	.unmap_sg = unmap_list,
	.sync_single_for_cpu = sync_for_cpu,
	.sync_single_for_device = sync_for_device,
	.sync_sg_for_cpu = sync_list_for_cpu,
	.sync_sg_for_device = sync_list_for_device,
	.dma_supported = is_supported,
	.max_mapping_size = most_bytes,
};
