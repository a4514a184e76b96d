// SPDX-License-Identifier: GPL-2.0
/* NCI packets. */

#include <net/nfc/nci_core.h>

#include "../limen.h"

#define NCI LIMEN_IN(CONFIG_NFC_NCI, "nci")

static bool packet_drops(const struct nci_dev *controller, const struct sk_buff *skb, bool from_device)
{
	struct limen_event event = { .kind = LIMEN_KIND_NCI, .subject = controller };

	if (!controller)
		return false;
	event.name = dev_name(&controller->nfc_dev->dev) ?: "nfc";
	if (!limen_event_begin(&event))
		return false;
	limen_event_direction(&event, from_device);
	if (skb_copy_bits(skb, 0, event.record->payload.bytes, limen_event_packet(&event, skb->len)))
		event.record->payload.count = 0;
	return limen_event_drops(&event);
}

static bool received_drops(void *controller, void *skb)
{
	return packet_drops(controller, skb, true);
}

static bool sent_drops(void *controller, void *skb)
{
	return packet_drops(controller, skb, false);
}

static int discard_received(struct nci_dev *controller, struct sk_buff *skb)
{
	kfree_skb(skb);
	return 0;
}

/* The sender of data has spent a credit, which the controller will now never return. */
static void return_credit(struct nci_dev *controller)
{
	struct nci_conn_info *connection;

	list_for_each_entry(connection, &controller->conn_info_list, list) {
		if (connection->conn_id == controller->cur_conn_id)
			atomic_add_unless(&connection->credits_cnt, 1, NCI_DATA_FLOW_CONTROL_NOT_USED);
	}
}

static int discard_sent(struct nci_dev *controller, struct sk_buff *skb)
{
	if (current_work() == &controller->tx_work)
		return_credit(controller);
	kfree_skb(skb);
	return -EPERM;
}

static bool note_release(void *controller, void *second)
{
	limen_forget(controller);
	return false;
}

static struct limen_hook hooks[] = {
	{ NCI, "nci_free_device", LIMEN_ON(NCI), note_release },
	{ NCI, "nci_recv_frame", LIMEN_ON(NCI), received_drops, discard_received },
	{ NCI, "nci_send_frame", LIMEN_ON(NCI), sent_drops, discard_sent },
};

static struct limen_subsystem limen_nfc = {
	.owner = THIS_MODULE,
	.kinds = LIMEN_ON(NCI),
	.hooks = hooks,
	.hook_count = ARRAY_SIZE(hooks),
};
module_limen_subsystem(limen_nfc);

MODULE_DESCRIPTION("Limen's hooks for NFC");
MODULE_LICENSE("GPL");
