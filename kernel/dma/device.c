// SPDX-License-Identifier: GPL-2.0
/* Moving a device into a domain of its own, and back. */

#include <linux/module.h>
#include <linux/slab.h>

#include "dma.h"

static int count_member(struct device *dev, void *count)
{
	++*(int *)count;
	return 0;
}

static void reserve(struct limen_device *device, u64 first, u64 last)
{
	last = min_t(u64, last, LIMEN_WINDOW - 1);
	if (first <= last)
		bitmap_set(device->taken, first / LIMEN_GRANULE, last / LIMEN_GRANULE - first / LIMEN_GRANULE + 1);
}

/* Keeps clear of addresses that do not lead through the IOMMU, and of zero. */
static int reserve_addresses(struct limen_device *device)
{
	struct iommu_resv_region *region, *next;
	struct resource_entry *window;
	LIST_HEAD(regions);
	int error = iommu_get_group_resv_regions(device->group, &regions);

	reserve(device, 0, 0);
	list_for_each_entry_safe(region, next, &regions, list) {
		/* The firmware goes on using such memory through the device. */
		if (region->type == IOMMU_RESV_DIRECT)
			error = -EADDRINUSE;
		reserve(device, region->start, region->start + region->length - 1);
		kfree(region);
	}
	resource_list_for_each_entry(window, &pci_find_host_bridge(device->pci->bus)->windows) {
		if (resource_type(window->res) == IORESOURCE_MEM)
			reserve(device, window->res->start - window->offset, window->res->end - window->offset);
	}
	return error;
}

static int make_domain(struct limen_device *device)
{
	struct iommu_domain *domain;
	int members = 0;

	device->group = iommu_group_get(&device->pci->dev);
	if (!device->group)
		return -ENODEV;
	iommu_group_for_each_dev(device->group, &members, count_member);
	if (members != 1)
		return -EXDEV;
#ifdef LIMEN_HAS_iommu_paging_domain_alloc
	domain = iommu_paging_domain_alloc(&device->pci->dev);
#else
	domain = iommu_domain_alloc(&pci_bus_type) ?: ERR_PTR(-ENOMEM);
#endif
	if (IS_ERR(domain))
		return PTR_ERR(domain);
	device->domain = domain;
	return reserve_addresses(device);
}

static void free_device(struct limen_device *device)
{
	if (device->domain)
		iommu_domain_free(device->domain);
	iommu_group_put(device->group);
	free_percpu(device->local);
	pci_dev_put(device->pci);
	kvfree(device);
	module_put(THIS_MODULE);
}

/* Sets whether the kernel's own use of the IOMMU goes before the device's operations, and gives whether it did. */
static bool swap_dma_iommu(struct device *dev, bool goes_first)
{
	bool went_first = false;

#if defined(LIMEN_HAS_DEV_FLAG_DMA_IOMMU)
	went_first = dev_dma_iommu(dev);
	dev_assign_dma_iommu(dev, goes_first);
#elif defined(LIMEN_HAS_dma_iommu)
	went_first = dev->dma_iommu;
	dev->dma_iommu = goes_first;
#endif
	return went_first;
}

static void take_over(struct limen_device *device, struct device *dev)
{
	device->ops = limen_mapping_ops;
	if (dev->dma_ops != &device->ops)
		device->former_ops = dev->dma_ops;
	set_dma_ops(dev, &device->ops);
	device->had_dma_iommu = swap_dma_iommu(dev, false);
#if defined(LIMEN_HAS_DEV_FLAG_DMA_SKIP_SYNC)
	dev_clear_dma_skip_sync(dev);
#elif defined(CONFIG_DMA_NEED_SYNC)
	dev->dma_skip_sync = false;
#endif
}

static void hand_back(struct limen_device *device, struct device *dev)
{
	set_dma_ops(dev, device->former_ops);
	swap_dma_iommu(dev, device->had_dma_iommu);
}

int limen_device_protect(struct pci_dev *pci, const struct limen_settings *settings)
{
	struct limen_device *device;
	int error;

	if (limen_device_of(&pci->dev))
		return -EEXIST;
	if (pci->ats_enabled)
		return -EOPNOTSUPP;
	if (!try_module_get(THIS_MODULE))
		return -ENODEV;
	device = kvzalloc(sizeof(*device), GFP_KERNEL);
	if (!device) {
		module_put(THIS_MODULE);
		return -ENOMEM;
	}
	device->pci = pci_dev_get(pci);
	device->settings = *settings;
	device->blank_direction = DMA_NONE;
	device->local = alloc_percpu(struct limen_local);
	spin_lock_init(&device->window_lock);

	error = device->local ? make_domain(device) : -ENOMEM;
	error = error ?: limen_pools_start(device);
	if (error)
		goto free;
	error = iommu_attach_group(device->domain, device->group);
	if (error)
		goto stop;
	take_over(device, &pci->dev);
	error = sysfs_create_group(&pci->dev.kobj, &limen_status_group);
	if (!error)
		return 0;
	hand_back(device, &pci->dev);
	iommu_detach_group(device->domain, device->group);
stop:
	limen_pools_stop(device);
free:
	free_device(device);
	return error;
}

static int supports_none(struct device *dev, u64 mask)
{
	return false;
}

/* While a device has no driver, a change of its group's type takes it out of its domain. */
void limen_device_take_back(struct limen_device *device)
{
	struct device *dev = &device->pci->dev;

	if (iommu_get_domain_for_dev(dev) == device->domain)
		return;
	take_over(device, dev);
	/* Slots' addresses would then lead to other memory, so the driver is told that there is no DMA. */
	if (WARN_ON(iommu_attach_group(device->domain, device->group)))
		device->ops.dma_supported = supports_none;
}

static bool has_mappings(struct limen_device *device)
{
	bool found = atomic_long_read(&device->other_bytes);

	rcu_read_lock();
	for (u32 address = 0; address < LIMEN_WINDOW && !found; address += LIMEN_GRANULE) {
		struct limen_region *region = limen_region_at(device, address);

		for (u32 i = 0; region && region->address == address && i < region->slot_count; i++)
			found |= READ_ONCE(region->slots[i].original) != NULL;
	}
	rcu_read_unlock();
	return found;
}

/* Memory can outlive a driver, as while a file of its is open. It must be freed here, if ever. */
int limen_device_release(struct limen_device *device, bool is_gone)
{
	struct pci_dev *pci = device->pci;
	bool is_busy = has_mappings(device);

	if (is_busy && !is_gone)
		return -EBUSY;
	limen_device_take_back(device);
	sysfs_remove_group(&pci->dev.kobj, &limen_status_group);
	pci_clear_master(pci);
	iommu_detach_group(device->domain, device->group);
	if (is_busy) {
		pci_warn(pci, "removed with memory still mapped, so limen_dma keeps its pools\n");
		return -EBUSY;
	}
	hand_back(device, &pci->dev);
	limen_pools_stop(device);
	free_device(device);
	return 0;
}
