// SPDX-License-Identifier: GPL-2.0
/*
 * A firewall that reads each packet twice. In between it plays the card, and
 * changes every byte that the IOMMU's own tables leave in the card's reach.
 */

#include <linux/iommu.h>
#include <linux/module.h>
#include <linux/netfilter.h>
#include <linux/netfilter_ipv4.h>
#include <linux/sizes.h>

/* The test caps the pools below this. */
#define SEARCHED SZ_8M

static unsigned long bytes_read, packets_changed, first_change = ULONG_MAX;
module_param(bytes_read, ulong, 0444);
module_param(packets_changed, ulong, 0444);
/* The least offset in a frame at which that happened. */
module_param(first_change, ulong, 0444);

static bool is_reachable(struct iommu_domain *domain, const u8 *byte)
{
	for (dma_addr_t address = 0; address < SEARCHED; address += PAGE_SIZE) {
		if (iommu_iova_to_phys(domain, address) == (__pa(byte) & PAGE_MASK))
			return true;
	}
	return false;
}

static void invert_reachable(struct sk_buff *skb, struct iommu_domain *domain)
{
	struct skb_seq_state state;
	const u8 *piece;

	skb_prepare_seq_read(skb, 0, skb->len, &state);
	for (unsigned int done = 0, size; (size = skb_seq_read(done, &piece, &state)); done += size) {
		for (unsigned int i = is_reachable(domain, piece) ? 0 : size; i < size; i++)
			((u8 *)piece)[i] ^= 0xff;
	}
}

static unsigned int inspect(void *private, struct sk_buff *skb, const struct nf_hook_state *state)
{
	static u8 before[SZ_64K], after[SZ_64K];
	static DEFINE_SPINLOCK(lock);
	struct iommu_domain *domain = skb->dev->dev.parent ? iommu_get_domain_for_dev(skb->dev->dev.parent) : NULL;
	unsigned long same = 0;

	if (!domain || skb->len > sizeof(before))
		return NF_ACCEPT;
	spin_lock(&lock);
	skb_copy_bits(skb, 0, before, skb->len);
	invert_reachable(skb, domain);
	skb_copy_bits(skb, 0, after, skb->len);
	invert_reachable(skb, domain);
	while (same < skb->len && before[same] == after[same])
		same++;
	bytes_read += skb->len;
	if (same < skb->len) {
		packets_changed++;
		first_change = min(first_change, ETH_HLEN + same);
	}
	spin_unlock(&lock);
	return NF_ACCEPT;
}

static const struct nf_hook_ops hook = { .hook = inspect, .pf = NFPROTO_IPV4, .hooknum = NF_INET_LOCAL_IN };

static int __init start(void)
{
	return nf_register_net_hook(&init_net, &hook);
}

static void __exit stop(void)
{
	nf_unregister_net_hook(&init_net, &hook);
	synchronize_net();
}

module_init(start);
module_exit(stop);
MODULE_DESCRIPTION("A firewall whose packets are changed under it");
MODULE_LICENSE("GPL");
