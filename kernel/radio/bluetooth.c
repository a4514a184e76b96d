// SPDX-License-Identifier: GPL-2.0
/* HCI packets, and whole L2CAP frames. */

#include <net/bluetooth/bluetooth.h>
#include <net/bluetooth/hci_core.h>
#include <net/bluetooth/l2cap.h>

#include "../limen.h"
#include "../parse/parse.h"

#define BLUETOOTH LIMEN_IN(CONFIG_BT, "bluetooth")
#define COMMAND_DISALLOWED 0x0c

static bool begin(struct limen_event *event, const struct hci_dev *adapter, const struct hci_conn *link,
		  const struct sk_buff *skb, bool from_device)
{
	struct limen_record *record;

	event->subject = link ? &link->dev : &adapter->dev;
	event->name = dev_name(&adapter->dev);
	if (!limen_event_begin(event))
		return false;

	record = event->record;
	limen_event_direction(event, from_device);
	record->has_priority = LIMEN_PRESENT;
	record->priority = skb->priority;
	if (!link)
		return true;
	record->has_peer = LIMEN_PRESENT;
	memcpy(record->peer, &link->dst, sizeof(record->peer));
	record->peer_type = link->dst_type;
	record->link_type = link->type;
	record->has_link = LIMEN_PRESENT;
	memcpy(record->own, &link->src, sizeof(record->own));
	record->own_type = link->src_type;
	record->role = link->role;
	record->link_state = link->state;
	record->mode = link->mode;
	record->key_type = link->key_type;
	record->auth_type = link->auth_type;
	record->security = link->sec_level;
	record->capability = link->io_capability;
	return true;
}

/* The connection that a packet of data is for, or -1. */
static int handle_of(const struct sk_buff *skb)
{
	u8 type = hci_skb_pkt_type(skb), header[2];

	if ((type != HCI_ACLDATA_PKT && type != HCI_SCODATA_PKT && type != HCI_ISODATA_PKT) ||
	    skb_copy_bits(skb, 0, header, sizeof(header)))
		return -1;
	return hci_handle(limen_le16(header));
}

/* Linux split its one type of isochronous link into several. */
static bool is_isochronous(const struct hci_conn *link)
{
#ifdef ISO_LINK
	return link->type == ISO_LINK;
#else
	return link->type == CIS_LINK || link->type == BIS_LINK;
#endif
}

/* Over USB, ISO data comes as ACL. The core tells them apart only after this hook. */
static u8 type_of(struct hci_dev *adapter, const struct hci_conn *link, struct sk_buff *skb, bool from_device)
{
	u8 type = hci_skb_pkt_type(skb);

	if (!from_device)
		return type;
#ifdef LIMEN_HAS_classify_pkt_type
	if (adapter->classify_pkt_type && handle_of(skb) >= 0)
		type = adapter->classify_pkt_type(adapter, skb);
#endif
	return type == HCI_ACLDATA_PKT && link && is_isochronous(link) ? HCI_ISODATA_PKT : type;
}

static bool packet_drops(struct hci_dev *adapter, struct sk_buff *skb, bool from_device)
{
	struct limen_event event = { .kind = LIMEN_KIND_HCI };
	int handle = handle_of(skb);
	const struct hci_conn *link;
	struct limen_record *record;
	u32 size;

	if (!adapter)
		return false;
	link = handle < 0 ? NULL : hci_conn_hash_lookup_handle(adapter, handle);
	if (!begin(&event, adapter, link, skb, from_device))
		return false;
	record = event.record;
	record->hci_type = type_of(adapter, link, skb, from_device);
	size = limen_event_packet(&event, skb->len);
	if (record->hci_type == HCI_EVENT_PKT && limen_reads(&event, advert_length))
		size = record->payload.count;
	if (skb_copy_bits(skb, 0, record->payload.bytes, size))
		record->payload.count = size = 0;
	record->advert_length = limen_advert_length(record->payload.bytes, size);
	return limen_event_drops(&event);
}

static bool received_packet_drops(void *adapter, void *skb)
{
	return packet_drops(adapter, skb, true);
}

static bool sent_packet_drops(void *adapter, void *skb)
{
	return packet_drops(adapter, skb, false);
}

static int discard_received_packet(struct hci_dev *adapter, struct sk_buff *skb)
{
	kfree_skb(skb);
	return 0;
}

/* The queue is ordered, so the stack sees this after it has finished sending. */
static int answer(struct hci_dev *adapter, const u8 *event, size_t size)
{
	struct sk_buff *skb = bt_skb_alloc(size, GFP_ATOMIC);

	if (!skb)
		return -ENOMEM;
	skb_put_data(skb, event, size);
	hci_skb_pkt_type(skb) = HCI_EVENT_PKT;
	bt_cb(skb)->incoming = 1;
	skb_queue_tail(&adapter->rx_q, skb);
	queue_work(adapter->workqueue, &adapter->rx_work);
	return 0;
}

/* The stack sends no more until the controller has answered, so this answers for it. */
static int discard_sent_packet(struct hci_dev *adapter, struct sk_buff *skb)
{
	u8 refused[] = { HCI_EV_CMD_STATUS, 4, COMMAND_DISALLOWED, 1, 0, 0 };
	int handle = handle_of(skb), error = -EPERM;
	u8 completed[] = { HCI_EV_NUM_COMP_PKTS, 5, 1, handle, handle >> 8, 1, 0 };

	if (hci_skb_pkt_type(skb) == HCI_COMMAND_PKT && !skb_copy_bits(skb, 0, refused + 4, 2))
		error = answer(adapter, refused, sizeof(refused));
	else if (handle >= 0 && hci_skb_pkt_type(skb) != HCI_SCODATA_PKT)
		error = answer(adapter, completed, sizeof(completed));
	kfree_skb(skb);
	return error;
}

/* L2CAP chains a frame's fragments, and does not always count them in the first one's length. */
static const struct sk_buff *next_fragment(const struct sk_buff *frame, const struct sk_buff *fragment)
{
	return fragment == frame ? skb_shinfo(frame)->frag_list : fragment->next;
}

static u32 frame_size(const struct sk_buff *frame)
{
	const struct sk_buff *fragment;
	u32 size = 0;

	for (fragment = frame; fragment; fragment = next_fragment(frame, fragment))
		size += skb_headlen(fragment);
	return size;
}

static void frame_copy(const struct sk_buff *frame, u32 offset, u8 *to, u32 size)
{
	const struct sk_buff *fragment;

	for (fragment = frame; fragment && size; fragment = next_fragment(frame, fragment)) {
		u32 skipped = min(offset, skb_headlen(fragment));
		u32 taken = min(size, skb_headlen(fragment) - skipped);

		memcpy(to, fragment->data + skipped, taken);
		offset -= skipped;
		to += taken;
		size -= taken;
	}
}

/* A signalling command, or all that follows any other frame's header. */
struct part {
	u32 offset, size;
	u16 index, count;
};

static u32 command_size(const struct sk_buff *frame, u32 offset, u32 total)
{
	u8 header[L2CAP_CMD_HDR_SIZE] = { 0 };

	frame_copy(frame, offset, header, sizeof(header));
	return limen_command_size(header, total - offset);
}

static bool part_drops(const struct hci_conn *link, const struct sk_buff *frame, bool from_device,
		       const struct part *part)
{
	struct limen_event event = { .kind = LIMEN_KIND_L2CAP, .is_call = !from_device };
	u32 total = frame_size(frame), header = min_t(u32, total, L2CAP_HDR_SIZE), size;
	struct limen_record *record;

	if (!begin(&event, link->hdev, link, frame, from_device))
		return false;
	record = event.record;
	size = max(limen_event_packet(&event, header + part->size), header);
	frame_copy(frame, 0, record->payload.bytes, header);
	frame_copy(frame, part->offset, record->payload.bytes + header, size - header);
	record->length = total;
	record->commands = part->count;
	record->command_index = part->index;
	record->command_bytes = part->size;
	return limen_event_drops(&event);
}

/* Closes the frame up over the commands that are dropped, where it is in one piece and ours to change. */
static bool signals_drop(const struct hci_conn *link, struct sk_buff *frame, bool from_device, u32 total)
{
	bool is_editable = !skb_cloned(frame) && !skb_is_nonlinear(frame) && !skb_has_frag_list(frame);
	struct part part = { .offset = L2CAP_HDR_SIZE };
	u32 kept = L2CAP_HDR_SIZE, offset;

	for (offset = part.offset; offset < total; offset += command_size(frame, offset, total))
		part.count++;
	for (; part.offset < total; part.offset += part.size, part.index++) {
		part.size = command_size(frame, part.offset, total);
		if (part_drops(link, frame, from_device, &part))
			continue;
		if (is_editable)
			memmove(frame->data + kept, frame->data + part.offset, part.size);
		kept += part.size;
	}
	if (kept == total)
		return false;
	if (kept == L2CAP_HDR_SIZE || !is_editable)
		return true;
	put_unaligned_le16(limen_le16(frame->data) - (total - kept), frame->data);
	skb_trim(frame, kept);
	return false;
}

static bool frame_drops(const struct hci_conn *link, struct sk_buff *frame, bool from_device)
{
	u32 total = frame_size(frame), start = min_t(u32, total, L2CAP_HDR_SIZE);
	u8 header[L2CAP_HDR_SIZE];

	frame_copy(frame, 0, header, start);
	if (total > start && limen_le16(header + 2) == L2CAP_CID_SIGNALING)
		return signals_drop(link, frame, from_device, total);
	return part_drops(link, frame, from_device, &(struct part){ start, total - start, 0, 1 });
}

static bool received_frame_drops(void *first, void *frame)
{
	struct l2cap_conn *connection = first;

	/* A frame that had to wait for its connection was judged when it came. */
	return current_work() != &connection->pending_rx_work && frame_drops(connection->hcon, frame, true);
}

static bool sent_frame_drops(void *channel, void *frame)
{
	return frame_drops(((struct hci_chan *)channel)->conn, frame, false);
}

static void discard_received_frame(struct l2cap_conn *connection, struct sk_buff *frame)
{
	kfree_skb(frame);
}

static void discard_sent_frame(struct hci_chan *channel, struct sk_buff *frame, u16 flags)
{
	kfree_skb(frame);
}

static bool note_release(void *device, void *second)
{
	limen_forget(device);
	return false;
}

static struct limen_hook hooks[] = {
	{ BLUETOOTH, "bt_host_release", LIMEN_ON(HCI), note_release },
	{ BLUETOOTH, "bt_link_release", LIMEN_ON(HCI) | LIMEN_ON(L2CAP), note_release },
	{ BLUETOOTH, "hci_recv_frame", LIMEN_ON(HCI), received_packet_drops, discard_received_packet },
	{ BLUETOOTH, "hci_send_frame", LIMEN_ON(HCI), sent_packet_drops, discard_sent_packet },
	{ BLUETOOTH, "l2cap_recv_frame", LIMEN_ON(L2CAP), received_frame_drops, discard_received_frame },
	{ BLUETOOTH, "hci_send_acl", LIMEN_ON(L2CAP), sent_frame_drops, discard_sent_frame },
};

static struct limen_subsystem limen_bluetooth = {
	.owner = THIS_MODULE,
	.kinds = LIMEN_ON(HCI) | LIMEN_ON(L2CAP),
	.hooks = hooks,
	.hook_count = ARRAY_SIZE(hooks),
};
module_limen_subsystem(limen_bluetooth);

MODULE_DESCRIPTION("Limen's hooks for Bluetooth");
MODULE_LICENSE("GPL");
