/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A flow is the submissions or the completions of one endpoint, or the SCSI
 * commands to one setting of an interface. Its events share one decision.
 * If that is to judge each, they share a record too, with the fixed members set.
 */
#ifndef LIMEN_FLOW_H
#define LIMEN_FLOW_H

#include <linux/hashtable.h>

#include "usb.h"

#define LIMEN_FLOW_BITS 8

/*
 * The sources of the record's fixed members that can change while a device
 * lasts, by a reset or by a driver's quirk. No hook sees all such changes, so
 * each use of a decision compares them.
 */
struct limen_flow_basis {
	struct usb_device_descriptor device;
	u8 endpoint[2];
	int address;
	const char *serial, *product, *manufacturer;
	u64 interface;
};

struct limen_flow {
	struct hlist_node node;
	unsigned long key;
	const struct usb_device *device;
	/* Either can be NULL. */
	const struct usb_endpoint_descriptor *endpoint;
	const struct usb_interface_descriptor *interface;
	struct limen_flow_basis basis;
	/* Its record is NULL unless the events share one. Whoever sets `is_busy` may use it. */
	struct limen_event event;
	int is_busy;
	struct rcu_head rcu;
	/* Last, for its counts. The record takes their place. */
	struct limen_decision decision;
};

/* Begins an event with the fixed members of a flow. False if no policy covers it. */
typedef bool limen_flow_begin(struct limen_event *event, const void *source, unsigned long key);
/* Whether the stack reads a member that counts as fixed, and that this flow's events differ in. */
typedef bool limen_flow_varies(const struct limen_event *event, const struct limen_flow *flow);

extern struct hlist_head limen_flows[1 << LIMEN_FLOW_BITS];

struct limen_flow *limen_flow_decide(const struct limen_flow *pattern, const void *source,
				     limen_flow_begin *begin, limen_flow_varies *varies);
void limen_flows_forget(const struct usb_device *device);

/* From `bLength` to `bInterfaceProtocol`. */
static inline u64 limen_flow_interface_bytes(const struct usb_interface_descriptor *interface)
{
	u64 bytes = 0;

	if (interface)
		memcpy(&bytes, interface, sizeof(bytes));
	return bytes;
}

/* A word at a time, since memcmp() goes by bytes. */
static __always_inline bool limen_flow_has_descriptor(const struct limen_flow *flow)
{
	struct { u64 first, second; u16 last; } __packed const *now = (const void *)&flow->device->descriptor,
							       *then = (const void *)&flow->basis.device;

	BUILD_BUG_ON(sizeof(*now) != sizeof(flow->basis.device));
	return now->first == then->first && now->second == then->second && now->last == then->last;
}

static __always_inline bool limen_flow_is_unchanged(const struct limen_flow *flow)
{
	const struct limen_flow_basis *basis = &flow->basis;
	const struct usb_device *device = flow->device;

	return limen_flow_has_descriptor(flow) && device->devnum == basis->address &&
	       device->serial == basis->serial && device->product == basis->product &&
	       device->manufacturer == basis->manufacturer &&
	       (!flow->endpoint || !__builtin_memcmp(&flow->endpoint->bEndpointAddress, basis->endpoint, 2)) &&
	       limen_flow_interface_bytes(flow->interface) == basis->interface;
}

/* NULL if the flow has no decision that still stands. Like all that a hook calls, it runs under RCU. */
static __always_inline struct limen_flow *limen_flow_find(unsigned long key)
{
	struct limen_flow *flow;

	hash_for_each_possible_rcu_notrace(limen_flows, flow, node, key) {
		if (flow->key == key)
			return limen_decision_stands(&flow->decision) && limen_flow_is_unchanged(flow) ? flow : NULL;
	}
	return NULL;
}

/* Begins an event in the flow's own record. NULL if it has none, or another event is in it. */
static __always_inline struct limen_event *limen_flow_event(struct limen_flow *flow, bool is_call)
{
	if (!flow || !flow->event.record || xchg_acquire(&flow->is_busy, 1))
		return NULL;
	limen_event_repeat(&flow->event, is_call);
	limen_usb_describe_age(&flow->event);
	return &flow->event;
}

/* limen_event_drops(), for that event. */
static __always_inline bool limen_flow_event_drops(struct limen_flow *flow)
{
	bool drops = limen_event_drops(&flow->event);

	smp_store_release(&flow->is_busy, 0);
	return drops;
}

#endif
