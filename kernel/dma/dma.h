/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A protected device has an IOMMU domain of its own, and no buffer of its
 * driver is ever mapped there. The device gets a slot instead, in a region of
 * pages that hold nothing else. A pool's regions stay mapped.
 */
#ifndef LIMEN_DMA_H
#define LIMEN_DMA_H

#include <linux/dma-map-ops.h>
#include <linux/if_vlan.h>
#include <linux/iommu.h>
#include <linux/pci.h>
#include <linux/shrinker.h>
#include <linux/sizes.h>

/* Addresses are dealt in granules, from a window that a 30-bit device reaches. */
#define LIMEN_WINDOW SZ_1G
#define LIMEN_GRANULE SZ_64K
#define LIMEN_GRANULES (LIMEN_WINDOW / LIMEN_GRANULE)

/* There is a pool for each direction, and each power of two up to a granule. */
#define LIMEN_LEAST_SLOT 256
#define LIMEN_SIZES (const_ilog2(LIMEN_GRANULE / LIMEN_LEAST_SLOT) + 1)
#define LIMEN_POOLS (DMA_NONE * LIMEN_SIZES)
#define LIMEN_MOST_BATCH 16
/* Past this, payloads are copied, so a socket that nobody reads cannot drain a pool. */
#define LIMEN_MOST_LENT 4096

struct limen_slot {
	/* In its pool's depot. */
	struct list_head link;
	struct limen_region *region;
	/* The driver's buffer, from its map to its unmap. */
	void *original;
	/* Where the copy of that is, in the region. */
	u32 offset, size;
};

struct limen_region {
	/* NULL if it is for one use. */
	struct limen_pool *pool;
	struct list_head link;
	struct rcu_head rcu;
	struct page **pages;
	u32 address, size;
	enum dma_data_direction direction;
	/* Coherent memory has no slot. */
	u32 slot_shift, slot_count, slots_in_depot;
	struct limen_slot slots[];
};

struct limen_pool {
	spinlock_t lock;
	struct list_head depot, regions;
	u32 slots_in_depot;
	/* The slots that go between the depot and a magazine at once. */
	u32 batch;
	u32 index, slot_size;
	enum dma_data_direction direction;
};

/* Each processor's. Magazines are used with interrupts off. */
struct limen_local {
	/* The slot of the frame that the driver is about to pass up. */
	struct limen_slot *arriving;
	u64 bytes_copied_to_device, bytes_copied_from_device, bytes_not_copied;
	u64 maps, unmaps, fallbacks, failures;
	struct limen_magazine {
		u32 count;
		struct limen_slot *slots[2 * LIMEN_MOST_BATCH];
	} magazines[LIMEN_POOLS];
};

struct limen_settings {
	u32 copies_all, inspected_bytes, cap_mib, huge_pages;
};

struct limen_device {
	/* The device points here, which is how all the rest is found. */
	struct dma_map_ops ops;
	struct pci_dev *pci;
	struct limen_settings settings;
	/* Its driver is one with which only headers need be copied. */
	bool lends;
	struct limen_local __percpu *local;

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

static inline struct limen_device *limen_device_of(const struct device *dev)
{
	if (!dev->dma_ops || dev->dma_ops->map_page != limen_mapping_ops.map_page)
		return NULL;
	return container_of(dev->dma_ops, struct limen_device, ops);
}

/* region.c */
struct limen_shape {
	size_t size;
	/* A power of two, or 0 for no slots. */
	size_t slot_size;
	enum dma_data_direction direction;
	struct limen_pool *pool;
	bool is_contiguous;
};

struct limen_region *limen_region_create(struct limen_device *device, struct limen_shape shape, gfp_t gfp);
void limen_region_destroy(struct limen_device *device, struct limen_region *region);
/* These go to and from a part of the slot's buffer, which the caller has checked. */
void limen_slot_fill(struct limen_device *device, struct limen_slot *slot, u32 at, const void *from, u32 size);
void limen_slot_read(struct limen_device *device, struct limen_slot *slot, u32 at, void *to, u32 size);

/* Under RCU. The address may have come from the device. */
static inline struct limen_region *limen_region_at(struct limen_device *device, dma_addr_t address)
{
	return address < LIMEN_WINDOW ? rcu_dereference(device->regions[address / LIMEN_GRANULE]) : NULL;
}

static inline struct page *limen_slot_page(const struct limen_slot *slot)
{
	return slot->region->pages[slot->offset >> PAGE_SHIFT];
}

/* pool.c */
int limen_pools_start(struct limen_device *device);
void limen_pools_stop(struct limen_device *device);
/* The slot is aligned to its size. NULL if there is no memory, or no address. */
struct limen_slot *limen_slot_take(struct limen_device *device, size_t size, enum dma_data_direction direction);
void limen_slot_give(struct limen_device *device, struct limen_slot *slot);
/* For a slot of `lender`. If it succeeds, the caller has a reference to the slot's page in place of the slot. */
bool limen_slot_lend(struct limen_device *device, struct limen_slot *slot);

/* receive.c */
#define LIMEN_HEADER_BYTES 128
/* Buffers of other sizes are for jumbo frames, and take other ways through the tested drivers. */
#define LIMEN_FRAME_BYTES (VLAN_ETH_FRAME_LEN + ETH_FCS_LEN)

void limen_receive_start(struct limen_device *device);
void limen_receive_stop(struct limen_device *device);
/* Whether it has taken over the slot, and the copying. */
bool limen_receive_begin(struct limen_device *device, struct limen_slot *slot, void *original);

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
