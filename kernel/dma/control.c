// SPDX-License-Identifier: GPL-2.0
/*
 * The module's face in sysfs, for crates/dma/src/module.rs. In
 * /sys/kernel/limen_dma, `protect` takes an address and the settings, and
 * `release` an address. A protected device has its status in `limen_dma`.
 */

#include <linux/module.h>

#include "dma.h"

#define INTERFACE_VERSION 1
#define MOST_CAP_MIB (LIMEN_WINDOW / 2 / SZ_1M)

static struct kobject *directory;

#define STATUS(name, format, value)								\
static ssize_t name##_show(struct device *dev, struct device_attribute *attribute, char *text)	\
{												\
	struct limen_device *device = limen_device_of(dev);					\
												\
	return sysfs_emit(text, format "\n", value);						\
}												\
static DEVICE_ATTR_RO(name)

#define COUNTER(name) STATUS(name, "%llu", total(device, offsetof(struct limen_local, name)))

static u64 total(struct limen_device *device, size_t member)
{
	u64 sum = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		sum += READ_ONCE(*(u64 *)((void *)per_cpu_ptr(device->local, cpu) + member));
	return sum;
}

/* Each quick magazine keeps a part of these counts. */
#define COPIED(name, part) \
	STATUS(name, "%llu", total(device, offsetof(struct limen_local, name)) + \
			     quick_total(device, offsetof(struct limen_magazine, part)))

static u64 quick_total(struct limen_device *device, size_t member)
{
	u64 sum = 0;

	for (int i = 0; i < DMA_NONE * LIMEN_QUICK_SIZES; i++)
		sum += total(device, offsetof(struct limen_local, quick_magazines[i]) + member);
	return sum;
}

STATUS(copies, "%s", device->lends ? "headers" : "everything");
STATUS(inspected_bytes, "%u", device->settings.inspected_bytes);
STATUS(cap_bytes, "%u", device->settings.cap_mib * SZ_1M);
STATUS(pool_bytes, "%ld", atomic_long_read(&device->pool_bytes));
STATUS(other_bytes, "%ld", atomic_long_read(&device->other_bytes));
COPIED(bytes_copied_to_device, bytes_filled);
COPIED(bytes_copied_from_device, bytes_read);
COUNTER(bytes_not_copied);
COUNTER(maps);
COUNTER(unmaps);
COUNTER(fallbacks);
COUNTER(failures);

const struct attribute_group limen_status_group = {
	.name = KBUILD_MODNAME,
	.attrs = (struct attribute *[]){
		&dev_attr_copies.attr, &dev_attr_inspected_bytes.attr, &dev_attr_cap_bytes.attr,
		&dev_attr_pool_bytes.attr, &dev_attr_other_bytes.attr, &dev_attr_bytes_copied_to_device.attr,
		&dev_attr_bytes_copied_from_device.attr, &dev_attr_bytes_not_copied.attr, &dev_attr_maps.attr,
		&dev_attr_unmaps.attr, &dev_attr_fallbacks.attr, &dev_attr_failures.attr, NULL
	},
};

/* With no settings, it releases. */
static int change(const char *address, const struct limen_settings *settings)
{
	struct device *dev;
	int error = -ENODEV;

	/* So that it is not removed meanwhile. */
	pci_lock_rescan_remove();
	dev = bus_find_device_by_name(&pci_bus_type, NULL, address);
	if (dev) {
		device_lock(dev);
		if (dev->driver)
			error = -EBUSY;
		else if (settings)
			error = limen_device_protect(to_pci_dev(dev), settings);
		else if (limen_device_of(dev))
			error = limen_device_release(limen_device_of(dev), false);
		device_unlock(dev);
		put_device(dev);
	}
	pci_unlock_rescan_remove();
	return error;
}

static ssize_t protect_store(struct kobject *object, struct kobj_attribute *attribute, const char *text, size_t size)
{
	struct limen_settings settings;
	char address[32];

	if (sscanf(text, "%31s %u %u %u %u", address, &settings.copies_all, &settings.inspected_bytes,
		   &settings.cap_mib, &settings.huge_pages) != 5 || settings.cap_mib > MOST_CAP_MIB)
		return -EINVAL;
	return change(address, &settings) ?: (ssize_t)size;
}

static ssize_t release_store(struct kobject *object, struct kobj_attribute *attribute, const char *text, size_t size)
{
	return change(text, NULL) ?: (ssize_t)size;
}

static ssize_t version_show(struct kobject *object, struct kobj_attribute *attribute, char *text)
{
	return sysfs_emit(text, "%d\n", INTERFACE_VERSION);
}

static struct kobj_attribute protect = __ATTR_WO(protect), release = __ATTR_WO(release), version = __ATTR_RO(version);
static const struct attribute_group controls = {
	.attrs = (struct attribute *[]){ &protect.attr, &release.attr, &version.attr, NULL },
};

/* The device is locked for the events of its driver, and has none by the time that it is deleted. */
static int follow_device(struct notifier_block *block, unsigned long event, void *data)
{
	struct device *dev = data;
	struct limen_device *device = limen_device_of(dev);

	if (!device)
		return NOTIFY_DONE;
	if (event == BUS_NOTIFY_BIND_DRIVER) {
		limen_device_take_back(device);
		limen_receive_start(device);
		limen_mapping_choose(device);
	} else if (event == BUS_NOTIFY_UNBOUND_DRIVER || event == BUS_NOTIFY_DRIVER_NOT_BOUND) {
		limen_receive_stop(device);
	} else if (event == BUS_NOTIFY_DEL_DEVICE) {
		limen_device_release(device, true);
	}
	return NOTIFY_OK;
}

static struct notifier_block notifier = { .notifier_call = follow_device };

static int __init start(void)
{
	int error = bus_register_notifier(&pci_bus_type, &notifier);

	if (error)
		return error;
	directory = kobject_create_and_add(KBUILD_MODNAME, kernel_kobj);
	error = directory ? sysfs_create_group(directory, &controls) : -ENOMEM;
	if (error) {
		kobject_put(directory);
		bus_unregister_notifier(&pci_bus_type, &notifier);
	}
	return error;
}

static void __exit stop(void)
{
	kobject_put(directory);
	bus_unregister_notifier(&pci_bus_type, &notifier);
	/* Regions are freed by callbacks. */
	rcu_barrier();
}

module_init(start);
module_exit(stop);
MODULE_DESCRIPTION("Limen: pools that keep devices out of other memory");
MODULE_LICENSE("GPL");
