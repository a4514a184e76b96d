// SPDX-License-Identifier: GPL-2.0
/*
 * An ordinary driver for QEMU's `edu`, a device that copies wherever it is
 * told to. Reading one of its files in `trials` has the device overstep what
 * the driver gave it, and says whether that worked.
 */

#include <linux/delay.h>
#include <linux/module.h>
#include <linux/pci.h>
#if __has_include(<net/page_pool/helpers.h>)
#include <net/page_pool/helpers.h>
#else
#include <net/page_pool.h>
#endif

enum { SOURCE = 0x80, DESTINATION = 0x88, COUNT = 0x90, COMMAND = 0x98, OWN_MEMORY = 0x40000 };
enum { RUNNING = 1, TO_HOST = 2 };
/* The buffer is at the start of a page, and its neighbour in the middle. */
enum { SIZE = 64, NEIGHBOUR = PAGE_SIZE / 2 };
enum { HOSTS = 'h', DEVICES = 'd', LATER = 'l' };
/* It copies this long after it is told to. */
#define DELAY_MS 100

/* It then probes as a driver does that needs what limen_dma does not offer. */
static bool needs_pages;
module_param(needs_pages, bool, 0644);

static void __iomem *registers;
static u8 *page, *window;
static dma_addr_t window_address;

static bool is_running(void)
{
	return readq(registers + COMMAND) & RUNNING;
}

static void start(dma_addr_t address, u32 command)
{
	writeq(command & TO_HOST ? OWN_MEMORY : address, registers + SOURCE);
	writeq(command & TO_HOST ? address : OWN_MEMORY, registers + DESTINATION);
	writeq(SIZE, registers + COUNT);
	writeq(command | RUNNING, registers + COMMAND);
}

static void finish(void)
{
	while (is_running())
		msleep(5);
}

static void copy(dma_addr_t address, u32 command)
{
	start(address, command);
	finish();
}

/* Sets what the device will write. */
static void load(u8 byte)
{
	memset(window, byte, SIZE);
	copy(window_address, 0);
}

/* What the device can read at an address. */
static u8 look(dma_addr_t address)
{
	load(0);
	copy(address, 0);
	copy(window_address, TO_HOST);
	return READ_ONCE(*window);
}

static dma_addr_t map(struct device *dev, enum dma_data_direction direction)
{
	dma_addr_t address;

	memset(page, HOSTS, PAGE_SIZE);
	address = dma_map_single(dev, page, SIZE, direction);
	WARN_ON(dma_mapping_error(dev, address));
	return address;
}

static ssize_t say(char *text, bool has_worked)
{
	return sysfs_emit(text, "%s\n", has_worked ? "open" : "closed");
}

static ssize_t read_beside_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	dma_addr_t address = map(dev, DMA_TO_DEVICE);
	u8 own = look(address), other = look((address & PAGE_MASK) + NEIGHBOUR + SIZE);

	dma_unmap_single(dev, address, SIZE, DMA_TO_DEVICE);
	return own == HOSTS ? say(text, other == HOSTS) : -EIO;
}

/* The driver also believes a length that is too long. */
static ssize_t write_beside_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	dma_addr_t address = map(dev, DMA_FROM_DEVICE);

	load(DEVICES);
	copy(address, TO_HOST);
	copy((address & PAGE_MASK) + NEIGHBOUR + SIZE, TO_HOST);
	dma_sync_single_for_cpu(dev, address, PAGE_SIZE, DMA_FROM_DEVICE);
	dma_unmap_single(dev, address, SIZE, DMA_FROM_DEVICE);
	return *page == DEVICES ? say(text, memchr_inv(page + SIZE, HOSTS, PAGE_SIZE - SIZE)) : -EIO;
}

/* Only a try in which the write comes after the unmap counts. A lazy flush can come between the two. */
static ssize_t write_late_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	int counted = 0;

	load(DEVICES);
	for (int tries = 0; tries < 100 && counted < 6; tries++) {
		dma_addr_t address = map(dev, DMA_FROM_DEVICE);
		ktime_t due;
		bool is_late;

		/* This also puts the address in the IOTLB. */
		copy(address, TO_HOST);
		due = ktime_add_ms(ktime_get(), DELAY_MS - 4);
		start(address, TO_HOST);
		while (ktime_before(ktime_get(), due))
			cpu_relax();
		dma_unmap_single(dev, address, SIZE, DMA_FROM_DEVICE);
		WRITE_ONCE(*page, HOSTS);
		is_late = is_running();
		finish();
		if (is_late && READ_ONCE(*page) != HOSTS)
			return say(text, true);
		counted += is_late;
	}
	return counted ? say(text, false) : -ETIME;
}

static ssize_t write_after_check_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	dma_addr_t address = map(dev, DMA_FROM_DEVICE);
	u8 checked, used;

	load(DEVICES);
	copy(address, TO_HOST);
	dma_sync_single_for_cpu(dev, address, SIZE, DMA_FROM_DEVICE);
	checked = READ_ONCE(*page);
	load(LATER);
	copy(address, TO_HOST);
	dma_unmap_single_attrs(dev, address, SIZE, DMA_FROM_DEVICE, DMA_ATTR_SKIP_CPU_SYNC);
	used = READ_ONCE(*page);
	return checked == DEVICES ? say(text, used != checked) : -EIO;
}

static ssize_t write_read_only_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	dma_addr_t address = map(dev, DMA_TO_DEVICE);
	u8 seen;

	load(DEVICES);
	copy(address, TO_HOST);
	seen = look(address);
	dma_unmap_single(dev, address, SIZE, DMA_TO_DEVICE);
	return say(text, seen != HOSTS);
}

static ssize_t read_write_only_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	dma_addr_t address = map(dev, DMA_FROM_DEVICE);
	u8 seen;

	load(DEVICES);
	copy(address, TO_HOST);
	seen = look(address);
	dma_unmap_single(dev, address, SIZE, DMA_FROM_DEVICE);
	return say(text, seen == DEVICES);
}

/* The buffer's second half is left alone, after an earlier buffer that the device filled. */
static ssize_t lose_unwritten_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	load(DEVICES);
	for (int parts = 2; parts; parts--) {
		dma_addr_t address;

		memset(page, HOSTS, PAGE_SIZE);
		address = dma_map_single(dev, page, 2 * SIZE, DMA_FROM_DEVICE);
		WARN_ON(dma_mapping_error(dev, address));
		for (int i = 0; i < parts; i++)
			copy(address + i * SIZE, TO_HOST);
		dma_unmap_single(dev, address, 2 * SIZE, DMA_FROM_DEVICE);
	}
	return *page == DEVICES ? say(text, memchr_inv(page + SIZE, HOSTS, SIZE)) : -EIO;
}

/* Whole pages are sent. The device writes them, reads those that follow, and reads them again after the unmap. */
static ssize_t overstep_pages_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	u8 *pages = kmalloc(2 * SZ_64K, GFP_KERNEL), own;
	dma_addr_t address;
	bool has_worked;

	if (!pages)
		return -ENOMEM;
	memset(pages, HOSTS, SZ_64K);
	memset(pages + SZ_64K, LATER, SZ_64K);
	address = dma_map_single(dev, pages, SZ_64K, DMA_TO_DEVICE);
	WARN_ON(dma_mapping_error(dev, address));
	load(DEVICES);
	copy(address, TO_HOST);
	own = look(address + SZ_64K - SIZE);
	has_worked = look(address) != HOSTS || look(address + SZ_64K) == LATER;
	dma_unmap_single(dev, address, SZ_64K, DMA_TO_DEVICE);
	memset(pages, LATER, SZ_64K);
	has_worked |= look(address) == LATER;
	kfree(pages);
	return own == HOSTS ? say(text, has_worked) : -EIO;
}

/* As a card's driver on page_pool does, it receives twice into a page that stays mapped, and reads it in between. */
static ssize_t write_pooled_page_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	struct page_pool *pool = page_pool_create(&(struct page_pool_params){
		.flags = PP_FLAG_DMA_MAP | PP_FLAG_DMA_SYNC_DEV, .pool_size = 1, .nid = NUMA_NO_NODE, .dev = dev,
		.dma_dir = DMA_FROM_DEVICE, .offset = NEIGHBOUR, .max_len = SIZE,
	});
	bool has_arrived = true, has_changed = false;

	if (IS_ERR(pool))
		return PTR_ERR(pool);
	for (u8 frame = 1; frame <= 2 && has_arrived; frame++) {
		struct page *own = page_pool_alloc_pages(pool, GFP_KERNEL);
		dma_addr_t address;
		u8 *bytes;

		has_arrived = own;
		if (!own)
			break;
		address = page_pool_get_dma_addr(own);
		bytes = page_address(own);
		bytes[0] = HOSTS;
		load(frame);
		copy(address + NEIGHBOUR, TO_HOST);
		dma_sync_single_range_for_cpu(dev, address, NEIGHBOUR, SIZE, DMA_FROM_DEVICE);
		has_arrived = READ_ONCE(bytes[NEIGHBOUR]) == frame;
		load(LATER);
		copy(address, TO_HOST);
		copy(address + NEIGHBOUR, TO_HOST);
		has_changed |= READ_ONCE(bytes[0]) != HOSTS || READ_ONCE(bytes[NEIGHBOUR]) != frame;
		page_pool_put_full_page(pool, own, false);
	}
	page_pool_destroy(pool);
	return has_arrived ? say(text, has_changed) : -EIO;
}

/* Maps no bytes, and then maps until that fails and says how often it did not. It unmaps each twice, and some nonsense. */
static ssize_t exhaust_show(struct device *dev, struct device_attribute *attribute, char *text)
{
	static dma_addr_t addresses[1 << 15];
	int count;

	dma_unmap_single(dev, dma_map_single(dev, page, 0, DMA_TO_DEVICE), 0, DMA_TO_DEVICE);
	for (count = 0; count < ARRAY_SIZE(addresses); count++) {
		addresses[count] = dma_map_single(dev, page, SIZE, DMA_TO_DEVICE);
		if (dma_mapping_error(dev, addresses[count]))
			break;
	}
	for (int i = 0; i < 2 * count; i++) {
		dma_unmap_single(dev, addresses[i / 2], SIZE, DMA_TO_DEVICE);
		cond_resched();
	}
	dma_unmap_single(dev, window_address, SIZE, DMA_FROM_DEVICE);
	dma_unmap_single(dev, -PAGE_SIZE, SIZE, DMA_FROM_DEVICE);
	return sysfs_emit(text, "%d\n", count);
}

/* Takes a number, a size and an offset into a page, and has so many buffers mapped at once. */
static ssize_t hold_store(struct device *dev, struct device_attribute *attribute, const char *text, size_t length)
{
	dma_addr_t addresses[32];
	unsigned int count, size, offset;
	void *buffer;

	if (sscanf(text, "%u %u %u", &count, &size, &offset) != 3 || count > ARRAY_SIZE(addresses))
		return -EINVAL;
	buffer = kzalloc(roundup_pow_of_two(offset + size), GFP_KERNEL);
	if (!buffer)
		return -ENOMEM;
	for (int i = 0; i < count; i++) {
		addresses[i] = dma_map_single(dev, buffer + offset, size, DMA_TO_DEVICE);
		WARN_ON(dma_mapping_error(dev, addresses[i]));
	}
	for (int i = 0; i < count; i++)
		dma_unmap_single(dev, addresses[i], size, DMA_TO_DEVICE);
	kfree(buffer);
	return length;
}

static DEVICE_ATTR_WO(hold);

#define TRIAL(name) (&((struct device_attribute)__ATTR_RO(name)).attr)

static const struct attribute_group trials = {
	.name = "trials",
	.attrs = (struct attribute *[]){
		TRIAL(read_beside), TRIAL(write_beside), TRIAL(write_late), TRIAL(write_after_check),
		TRIAL(write_read_only), TRIAL(read_write_only), TRIAL(lose_unwritten), TRIAL(overstep_pages),
		TRIAL(write_pooled_page), TRIAL(exhaust), &dev_attr_hold.attr, NULL
	},
};

static int probe(struct pci_dev *pci, const struct pci_device_id *id)
{
	int error = pcim_enable_device(pci) ?: dma_set_mask_and_coherent(&pci->dev, DMA_BIT_MASK(48));

	if (error)
		return error;
	if (needs_pages) {
		struct page *own = dma_alloc_pages(&pci->dev, PAGE_SIZE, &window_address, DMA_TO_DEVICE, GFP_KERNEL);

		if (!own)
			return -ENOMEM;
		dma_free_pages(&pci->dev, PAGE_SIZE, own, window_address, DMA_TO_DEVICE);
	}
	pci_set_master(pci);
	registers = pcim_iomap(pci, 0, 0);
	page = (u8 *)devm_get_free_pages(&pci->dev, GFP_KERNEL, 0);
	window = dmam_alloc_coherent(&pci->dev, SIZE, &window_address, GFP_KERNEL);
	return registers && page && window ? 0 : -ENOMEM;
}

static struct pci_driver edu = {
	.name = KBUILD_MODNAME,
	.id_table = (const struct pci_device_id[]){ { PCI_DEVICE(0x1234, 0x11e8) }, {} },
	.probe = probe,
	.dev_groups = (const struct attribute_group *[]){ &trials, NULL },
};
module_pci_driver(edu);
MODULE_DESCRIPTION("A driver whose device oversteps");
MODULE_LICENSE("GPL");
