/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A protected device has an IOMMU domain of its own. In place of its driver's
 * buffer it gets a slot, in a region of pages that hold nothing else. A pool's
 * regions stay mapped. Only whole pages that it reads are ever mapped in place.
 */
#ifndef LIMEN_DMA_H
#define LIMEN_DMA_H

#include <linux/dma-map-ops.h>
#include <linux/if_vlan.h>
#include <linux/iommu.h>
#include <linux/pci.h>
#include <linux/preempt.h>
#include <linux/shrinker.h>
#include <linux/sizes.h>

#ifdef CONFIG_PREEMPT_RT
#error "limen_dma takes spinlocks with interrupts off, which PREEMPT_RT does not allow"
#endif

/* Addresses are dealt in granules, from a window that a 30-bit device reaches. */
#define LIMEN_WINDOW SZ_1G
#define LIMEN_GRANULE SZ_64K
#define LIMEN_GRANULES (LIMEN_WINDOW / LIMEN_GRANULE)

/* There is a pool for each direction, and each power of two up to a granule. */
#define LIMEN_LEAST_SLOT 256
#define LIMEN_SIZES (const_ilog2(LIMEN_GRANULE / LIMEN_LEAST_SLOT) + 1)
#define LIMEN_QUICK_SIZES (const_ilog2(PAGE_SIZE / LIMEN_LEAST_SLOT) + 1)
#define LIMEN_POOLS (DMA_NONE * LIMEN_SIZES)
#define LIMEN_MOST_BATCH 32
/* Past this, payloads are copied, so a socket that nobody reads cannot drain a pool. */
#define LIMEN_MOST_LENT 4096

/* It has all that the quick map and unmap need, in one line of the cache. */
struct limen_slot {
	/* The driver's buffer, from its map to its unmap. */
	void *original;
	/* The copy of the buffer follows the padding. A size that is stored as the extent has none. */
	union {
		struct {
			u32 size, padding;
		};
		u64 extent;
	};
	/* As the device sees its first byte. */
	u32 address;
	enum dma_data_direction direction;
	/* If it is of a pool and within one page: its address again, its first byte, and its quick magazine. */
	dma_addr_t quick_address;
	u8 *memory;
	struct limen_magazine __percpu *magazine;
	struct limen_region *region;
	/* In its pool's depot. */
	struct limen_slot *next;
} ____cacheline_aligned;

struct limen_region {
	/* NULL if it is for one use. */
	struct limen_pool *pool;
	struct list_head link;
	struct rcu_head rcu;
	/* NULL if they are the driver's. */
	struct page **pages;
	/* Where the slots would start if they went back to address 0, so that a shift of any address indexes them. */
	unsigned long slots_origin;
	u32 address, size;
	/* A region for one use has one slot, which coherent memory leaves idle. */
	u32 slot_shift, slot_count, slots_in_depot;
	struct limen_slot slots[];
};

struct limen_pool {
	spinlock_t lock;
	struct limen_slot *depot;
	struct list_head regions;
	u32 slots_in_depot;
	/* The slots that go between the depot and a magazine at once. */
	u32 batch;
	u32 index, slot_size;
	/* NULL if its slots are larger than a page. */
	struct limen_magazine __percpu *quick_magazine;
	enum dma_data_direction direction;
};

struct limen_magazine {
	size_t count;
	/* What the quick map and unmap have copied. */
	u64 bytes_filled, bytes_read;
	struct limen_slot *slots[2 * LIMEN_MOST_BATCH];
};

/* Each processor's. */
struct limen_local {
	/* The slot of the frame that the driver is about to pass up. */
	struct limen_slot *arriving;
	u64 bytes_copied_to_device, bytes_copied_from_device, bytes_not_copied;
	u64 maps, unmaps, fallbacks, failures;
	/* These are used with interrupts off, and the quick ones where limen_is_quick(). */
	struct limen_magazine magazines[LIMEN_POOLS], quick_magazines[DMA_NONE * LIMEN_QUICK_SIZES];
};

struct limen_settings {
	u32 copies_all, inspected_bytes, cap_mib, huge_pages;
};

struct limen_device {
	/* The device points here, which is how all the rest is found. */
	struct dma_map_ops ops;
	struct pci_dev *pci;
	struct limen_settings settings;
	/* DMA_FROM_DEVICE if its driver is known to put nothing in the buffers that it receives into, or else DMA_NONE. */
	enum dma_data_direction blank_direction;
	/* Payloads may stay in the pool. */
	bool lends;
	struct limen_local __percpu *local;
	/* By a buffer's size less 1 in units of the least slot, and by direction. */
	struct limen_magazine __percpu *quick_magazines[PAGE_SIZE / LIMEN_LEAST_SLOT][DMA_NONE + 1];

	struct iommu_group *group;
	struct iommu_domain *domain;
	const struct dma_map_ops *former_ops;
	bool had_dma_iommu;

	spinlock_t window_lock;
	DECLARE_BITMAP(taken, LIMEN_GRANULES);
	struct limen_region __rcu *regions[LIMEN_GRANULES];

	struct limen_pool pools[LIMEN_POOLS];
	atomic_long_t pool_bytes, other_bytes;
	/* A ring of slots whose pages the network stack may still hold. All are of one pool, and under its lock. */
	struct limen_pool *lender;
	u32 oldest_lent, lent_count;
	struct limen_slot *lent[LIMEN_MOST_LENT];
	struct shrinker *shrinker;
#ifndef LIMEN_HAS_shrinker_alloc
	struct shrinker own_shrinker;
#endif
};

/* device.c. The device must be locked, and have no driver. */
int limen_device_protect(struct pci_dev *pci, const struct limen_settings *settings);
void limen_device_take_back(struct limen_device *device);
int limen_device_release(struct limen_device *device, bool is_gone);

/* control.c */
extern const struct attribute_group limen_status_group;

/* mapping.c */
extern const struct dma_map_ops limen_mapping_ops;
void limen_mapping_choose(struct limen_device *device);

static inline struct limen_device *limen_device_of(const struct device *dev)
{
	if (!dev->dma_ops || dev->dma_ops->alloc != limen_mapping_ops.alloc)
		return NULL;
	return container_of(dev->dma_ops, struct limen_device, ops);
}

/* region.c */
struct limen_shape {
	size_t size;
	enum dma_data_direction direction;
	/* NULL for one use. */
	struct limen_pool *pool;
	bool is_contiguous;
	/* The driver's own pages, to be mapped in place of fresh ones. */
	void *in_place;
};

struct limen_region *limen_region_create(struct limen_device *device, struct limen_shape shape, gfp_t gfp);
void limen_region_destroy(struct limen_device *device, struct limen_region *region);
/* These go to and from a part of the slot's buffer, which the caller has checked. */
void limen_slot_fill(struct limen_device *device, struct limen_slot *slot, u32 at, const void *from, u32 size);
void limen_slot_read(struct limen_device *device, struct limen_slot *slot, u32 at, void *to, u32 size);

/* Under RCU, or with softirqs held off. The address may have come from the device. */
static inline struct limen_region *limen_region_at(struct limen_device *device, dma_addr_t address)
{
	return address < LIMEN_WINDOW ?
	       rcu_dereference_check(device->regions[address / LIMEN_GRANULE], rcu_read_lock_bh_held()) : NULL;
}

static inline u32 limen_slot_offset(const struct limen_slot *slot)
{
	return slot->address - slot->region->address + slot->padding;
}

/* pool.c */
int limen_pools_start(struct limen_device *device);
void limen_pools_stop(struct limen_device *device);
/* The slot is aligned to its size. NULL if no pool can serve that. */
struct limen_slot *limen_slot_take(struct limen_device *device, size_t size, enum dma_data_direction direction);
void limen_slot_give(struct limen_device *device, struct limen_slot *slot);

/* A card's driver runs with softirqs held off. Then only a hard interrupt can come between, and that uses other magazines. */
static inline bool limen_is_quick(void)
{
	return irq_count() - 1 < SOFTIRQ_MASK;
}

/* For a slot of `lender`. If it succeeds, the caller has a reference to the slot's page in place of the slot. */
bool limen_slot_lend(struct limen_device *device, struct limen_slot *slot);

/* receive.c */
#define LIMEN_HEADER_BYTES 128
/* Buffers of other sizes are for jumbo frames, and take other ways through the tested drivers. */
#define LIMEN_FRAME_BYTES (VLAN_ETH_FRAME_LEN + ETH_FCS_LEN)

void limen_receive_start(struct limen_device *device);
void limen_receive_stop(struct limen_device *device);

/* Where limen_is_quick(). Returns whether it has taken over the slot, and the copying. */
static inline bool limen_receive_begin(struct limen_device *device, struct limen_slot *slot, void *original)
{
	if (slot->extent != LIMEN_FRAME_BYTES || slot->region->pool != device->lender)
		return false;
	this_cpu_add(device->local->bytes_copied_from_device, LIMEN_HEADER_BYTES);
	this_cpu_write(device->local->arriving, slot);
	memcpy(original, slot->memory, LIMEN_HEADER_BYTES);
	return true;
}

/* The driver is taking another buffer back, so it has dropped any frame that was arriving. */
static inline void limen_receive_forget(struct limen_device *device)
{
	if (unlikely(this_cpu_read(device->local->arriving)) && in_softirq())
		limen_slot_give(device, this_cpu_xchg(device->local->arriving, NULL));
}

/* readers.c */
struct sk_buff;
u32 limen_bytes_read_in(struct sk_buff *skb, u32 length, u32 inspected_bytes);

#endif
