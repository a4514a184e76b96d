// SPDX-License-Identifier: GPL-2.0
/*
 * An NFC controller that is only two files in /sys/module/rig_nci/parameters.
 * Hexadecimal that is written to `send` or `receive` enters the NCI core in
 * that direction, and reading either tells how many packets came out of it.
 */
#if __has_include(<linux/hex.h>)
#include <linux/hex.h>
#endif
#include <linux/module.h>
#include <net/nfc/nci_core.h>

static struct nci_dev *controller;
static unsigned int sent, received;

static int nothing(struct nci_dev *ndev)
{
	return 0;
}

static int count_sent(struct nci_dev *ndev, struct sk_buff *skb)
{
	sent++;
	kfree_skb(skb);
	return 0;
}

static int count_received(struct nci_dev *ndev, struct sk_buff *skb)
{
	received++;
	return 0;
}

static const struct nci_driver_ops notifications[] = {
	{ .opcode = nci_opcode_pack(NCI_GID_PROPRIETARY, 1), .ntf = count_received },
};

static const struct nci_ops operations = {
	.open = nothing,
	.close = nothing,
	.send = count_sent,
	.prop_ops = notifications,
	.n_prop_ops = ARRAY_SIZE(notifications),
};

static int inject(const char *text, const struct kernel_param *parameter)
{
	size_t size = strlen(text) / 2;
	struct sk_buff *skb = nci_skb_alloc(controller, size, GFP_KERNEL);

	if (!skb || hex2bin(skb_put(skb, size), text, size)) {
		kfree_skb(skb);
		return -EINVAL;
	}
	if (parameter->arg == &sent) {
		/* As a command, so that it takes the core's own path. */
		atomic_set(&controller->cmd_cnt, 1);
		skb_queue_tail(&controller->cmd_q, skb);
		queue_work(controller->cmd_wq, &controller->cmd_work);
		flush_workqueue(controller->cmd_wq);
	} else {
		nci_recv_frame(controller, skb);
		flush_workqueue(controller->rx_wq);
	}
	return 0;
}

static const struct kernel_param_ops file = { .set = inject, .get = param_get_uint };
module_param_cb(send, &file, &sent, 0600);
module_param_cb(receive, &file, &received, 0600);

static int __init rig_nci_init(void)
{
	int error;

	controller = nci_allocate_device(&operations, NFC_PROTO_MIFARE_MASK, 0, 0);
	if (!controller)
		return -ENOMEM;
	error = nci_register_device(controller);
	if (error)
		nci_free_device(controller);
	else
		set_bit(NCI_INIT, &controller->flags);
	return error;
}

static void __exit rig_nci_exit(void)
{
	clear_bit(NCI_INIT, &controller->flags);
	timer_delete_sync(&controller->cmd_timer);
	nci_unregister_device(controller);
	nci_free_device(controller);
}

module_init(rig_nci_init);
module_exit(rig_nci_exit);
MODULE_DESCRIPTION("A pretended NFC controller, for Limen's tests");
MODULE_LICENSE("GPL");
