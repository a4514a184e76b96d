// SPDX-License-Identifier: GPL-2.0
/* Makes and keeps the decision for each flow. */

#include <linux/slab.h>

#include "flow.h"

/*
 * A key is an address within the descriptors of a device, which last until its
 * release. So a device has a bounded number of flows, and no other has its keys.
 */
DEFINE_HASHTABLE(limen_flows, LIMEN_FLOW_BITS);
EXPORT_SYMBOL_GPL(limen_flows);
static DEFINE_SPINLOCK(flows_lock);

static void note_basis(struct limen_flow *flow)
{
	const struct usb_device *device = flow->device;

	flow->basis = (struct limen_flow_basis){
		.device = device->descriptor,
		.address = device->devnum,
		.serial = device->serial,
		.product = device->product,
		.manufacturer = device->manufacturer,
		.interface = limen_flow_interface_bytes(flow->interface),
	};
	if (flow->endpoint)
		memcpy(flow->basis.endpoint, &flow->endpoint->bEndpointAddress, sizeof(flow->basis.endpoint));
}

static void discard(struct limen_flow *flow)
{
	hash_del_rcu(&flow->node);
	kfree_rcu(flow, rcu);
}

/* Interrupts are off. */
static void keep(struct limen_flow *flow)
{
	struct limen_flow *old;

	spin_lock(&flows_lock);
	hash_for_each_possible(limen_flows, old, node, flow->key) {
		if (old->key == flow->key) {
			discard(old);
			break;
		}
	}
	hash_add_rcu(limen_flows, &flow->node, flow->key);
	spin_unlock(&flows_lock);
}

/* Returns the flow as it was, if there is no memory for that. */
static struct limen_flow *with_own_record(struct limen_flow *flow, const struct limen_event *event)
{
	struct limen_flow *larger = krealloc(flow, sizeof(*flow) + sizeof(*event->record), GFP_ATOMIC | __GFP_NOWARN);

	if (!larger)
		return flow;
	larger->event = *event;
	larger->event.record = (void *)(larger + 1);
	*larger->event.record = *event->record;
	return larger;
}

static struct limen_flow *decide(const struct limen_flow *known, struct limen_event *event, bool varies)
{
	struct limen_flow *flow = kzalloc(sizeof(*flow) + limen_decision_count_bytes(event), GFP_ATOMIC | __GFP_NOWARN);

	if (!flow)
		return NULL;
	*flow = *known;
	if (varies)
		return flow;
	limen_event_decide(event, &flow->decision);
	return flow->decision.passes || flow->decision.is_filtered ? flow : with_own_record(flow, event);
}

/*
 * Decides the flow whose key, device, endpoint and interface are in `pattern`.
 * NULL if that cannot be done now, and then the event in hand is to be judged.
 */
struct limen_flow *limen_flow_decide(const struct limen_flow *pattern, const void *source,
				     limen_flow_begin *begin, limen_flow_varies *varies)
{
	struct limen_flow known = *pattern, *flow = NULL;
	struct limen_event event = { 0 };

	known.decision.epoch = smp_load_acquire(&limen_epoch);
	/* Until a device is configured, its descriptors and strings are still being read. */
	if (known.decision.epoch % 2 || READ_ONCE(known.device->state) != USB_STATE_CONFIGURED)
		return NULL;
	/* The basis is read before the record is filled and again after, so that a change meanwhile shows. */
	note_basis(&known);
	smp_rmb();
	if (!begin(&event, source, known.key))
		return NULL;
	smp_rmb();
	if (limen_flow_is_unchanged(&known))
		flow = decide(&known, &event, varies && varies(&event, &known));
	if (flow)
		keep(flow);
	limen_event_end(&event);
	return flow;
}
EXPORT_SYMBOL_GPL(limen_flow_decide);

/* NULL is every device. */
void limen_flows_forget(const struct usb_device *device)
{
	unsigned long interrupts;
	struct hlist_node *next;
	struct limen_flow *flow;
	int bucket;

	spin_lock_irqsave(&flows_lock, interrupts);
	hash_for_each_safe(limen_flows, bucket, next, flow, node) {
		if (!device || flow->device == device)
			discard(flow);
	}
	spin_unlock_irqrestore(&flows_lock, interrupts);
}
EXPORT_SYMBOL_GPL(limen_flows_forget);
