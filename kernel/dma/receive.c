// SPDX-License-Identifier: GPL-2.0
/*
 * Receiving without copying payloads, if that is asked for. The drivers named
 * here unmap a buffer, read no more than its Ethernet header, and pass it to
 * napi_gro_receive() before they take another back. So the unmap copies the
 * headers, and a hook there either copies the rest or attaches it where it lies,
 * as a fragment. The skb and its shared info are never in the device's reach.
 */

#include <linux/module.h>
#include <linux/netdevice.h>

#include "../callback.h"
#include "dma.h"

/* Both take the skb second. Where there is the one, the other is inline. */
#ifdef LIMEN_HAS_gro_receive_skb
#define HOOKED_FUNCTION "gro_receive_skb"
#else
#define HOOKED_FUNCTION "napi_gro_receive"
#endif

static const char *const tested_drivers[] = { "e1000", "e1000e" };

static DEFINE_MUTEX(hook_mutex);
static unsigned int hook_users;
static struct ftrace_ops hook;

/* The driver may have moved the frame to a new skb, so it is found from that. */
static void finish(struct limen_device *device, struct limen_slot *slot, struct sk_buff *skb)
{
	u8 *frame = skb_mac_header(skb);
	u32 reported = skb_tail_pointer(skb) - frame, length = min(reported, slot->size);
	u32 copied = reported == length ? limen_bytes_read_in(skb, length, device->settings.inspected_bytes) : length;
	/* Once it is lent, the slot is not ours to read. */
	struct page *page = virt_to_page(slot->memory);
	u32 offset = offset_in_page(slot->memory), room = BIT(slot->region->slot_shift), had;

	if (copied > LIMEN_HEADER_BYTES)
		limen_slot_read(device, slot, LIMEN_HEADER_BYTES, frame + LIMEN_HEADER_BYTES, copied - LIMEN_HEADER_BYTES);
	if (copied < length && limen_slot_lend(device, slot)) {
		__skb_trim(skb, skb->len - (length - copied));
		skb_add_rx_frag(skb, 0, page, offset + copied, length - copied, room);
		this_cpu_add(device->local->bytes_not_copied, length - max_t(u32, copied, LIMEN_HEADER_BYTES));
		return;
	}
	had = max_t(u32, copied, LIMEN_HEADER_BYTES);
	if (length > had)
		limen_slot_read(device, slot, had, frame + had, length - had);
	if (reported > length)
		memset(frame + length, 0, reported - length);
	limen_slot_give(device, slot);
}

static void notrace intercept(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			      struct ftrace_regs *ftrace_regs)
{
	struct sk_buff *skb = (void *)ftrace_regs_get_argument(ftrace_regs, 1);
	struct device *parent = skb->dev ? skb->dev->dev.parent : NULL;
	struct limen_device *device = parent ? limen_device_of(parent) : NULL;
	struct limen_slot *slot = device && device->lends ? this_cpu_xchg(device->local->arriving, NULL) : NULL;

	/* A driver passes frames up with softirqs held off, which is as good as RCU's lock. */
	if (slot)
		finish(device, slot, skb);
}

static int arm(void)
{
	/* The filter is parsed in place. */
	char function[] = HOOKED_FUNCTION;
	int error;

	hook = (struct ftrace_ops){ .func = intercept, .flags = LIMEN_CALLBACK_FLAGS };
	error = ftrace_set_filter(&hook, function, strlen(function), 1) ?: register_ftrace_function(&hook);
	if (error)
		ftrace_free_filter(&hook);
	return error;
}

static bool is_tested(const struct device_driver *driver)
{
	/* Intel's own drivers have the same names. */
	if (driver->owner && test_bit(TAINT_OOT_MODULE, &driver->owner->taints))
		return false;
	return match_string(tested_drivers, ARRAY_SIZE(tested_drivers), driver->name) >= 0;
}

/* As a driver is about to be bound. Where there is nothing to hook, everything is copied. */
void limen_receive_start(struct limen_device *device)
{
	if (!is_tested(device->pci->dev.driver))
		return;
	device->blank_direction = DMA_FROM_DEVICE;
	if (device->settings.copies_all)
		return;
	mutex_lock(&hook_mutex);
	device->lends = hook_users || !arm();
	hook_users += device->lends;
	mutex_unlock(&hook_mutex);
}

void limen_receive_stop(struct limen_device *device)
{
	mutex_lock(&hook_mutex);
	if (device->lends && !--hook_users) {
		unregister_ftrace_function(&hook);
		ftrace_free_filter(&hook);
	}
	device->lends = false;
	device->blank_direction = DMA_NONE;
	mutex_unlock(&hook_mutex);
}
