// SPDX-License-Identifier: GPL-2.0
/*
 * How much of a frame the kernel may look at. DAMN copies each byte as it is
 * first read, which takes a patch to every accessor. A module must decide
 * beforehand, so the answer is all of it, unless it is TCP for a plain socket
 * here, with nothing on the way that could read the payload.
 */

#include <linux/bpf-cgroup.h>
#include <linux/netfilter.h>
#include <net/inet6_hashtables.h>
#include <net/ip.h>
#include <net/tcp.h>

#include "dma.h"

/* A shorter frame is cheaper to copy than to ask about. */
#define LEAST_WORTHWHILE 256

#ifdef LIMEN_HAS_hashinfo_argument
#define SOCKETS_OF(net) (net), (net)->ipv4.tcp_death_row.hashinfo
#else
#define SOCKETS_OF(net) (net)
#endif

#define is_set(pointer) (rcu_access_pointer(pointer) != NULL)

static bool has_firewall(const struct net *net, const struct net_device *dev, bool is_ipv6)
{
#ifdef CONFIG_NETFILTER
	struct nf_hook_entries __rcu *const *hooks = is_ipv6 ? net->nf.hooks_ipv6 : net->nf.hooks_ipv4;

	if (is_set(hooks[NF_INET_PRE_ROUTING]) || is_set(hooks[NF_INET_LOCAL_IN]))
		return true;
#endif
#ifdef CONFIG_NETFILTER_INGRESS
	if (is_set(dev->nf_hooks_ingress))
		return true;
#endif
#if defined(LIMEN_HAS_tcx_ingress) && defined(CONFIG_NET_XGRESS)
	if (is_set(dev->tcx_ingress))
		return true;
#elif defined(CONFIG_NET_CLS_ACT)
	if (is_set(dev->miniq_ingress))
		return true;
#endif
	return is_set(dev->xdp_prog);
}

/* A capture, or a bridge or a bond, beyond which anything may be. */
static bool has_other_taker(struct net_device *dev)
{
	return dev_nit_active(dev) || !list_empty(&dev->ptype_specific) || is_set(dev->rx_handler);
}

/* Filters, TLS, sockmaps, the kernel's own clients and signed segments all read payloads in place. */
static bool is_plain(struct sock *sk)
{
	if (!sk_fullsock(sk) || is_set(sk->sk_filter) || inet_csk(sk)->icsk_ulp_ops || sk->sk_user_data ||
	    sk->sk_kern_sock)
		return false;
#ifdef CONFIG_TCP_MD5SIG
	if (is_set(tcp_sk(sk)->md5sig_info))
		return false;
#endif
#ifdef CONFIG_TCP_AO
	if (is_set(tcp_sk(sk)->ao_info))
		return false;
#endif
#ifdef CONFIG_INET_PSP
	if (is_set(sk->psp_assoc))
		return false;
#endif
#ifdef CONFIG_CGROUP_BPF
	if (cgroup_bpf_enabled(CGROUP_INET_INGRESS) && cgroup_bpf_sock_enabled(sk, CGROUP_INET_INGRESS))
		return false;
#endif
	return true;
}

static struct sock *find_socket(struct net *net, const struct sk_buff *skb, const struct tcphdr *tcp, bool is_ipv6)
{
	const struct iphdr *ip = (void *)skb->data;

#if IS_ENABLED(CONFIG_IPV6)
	const struct ipv6hdr *ip6 = (void *)skb->data;

	if (is_ipv6 && ip6->nexthdr == IPPROTO_TCP)
		return __inet6_lookup_established(SOCKETS_OF(net), &ip6->saddr, tcp->source, &ip6->daddr,
						  ntohs(tcp->dest), skb->dev->ifindex, 0);
#endif
	if (skb->protocol != htons(ETH_P_IP) || ip->ihl * 4 != sizeof(*ip) || ip->protocol != IPPROTO_TCP ||
	    ip_is_fragment(ip))
		return NULL;
	return __inet_lookup_established(SOCKETS_OF(net), ip->saddr, tcp->source, ip->daddr, ntohs(tcp->dest),
					 skb->dev->ifindex, 0);
}

static_assert(ETH_HLEN + sizeof(struct ipv6hdr) + 15 * 4 <= LIMEN_HEADER_BYTES);

/* With softirqs held off, for a frame of which only the first LIMEN_HEADER_BYTES are there yet. */
u32 limen_bytes_read_in(struct sk_buff *skb, u32 length, u32 inspected_bytes)
{
	bool is_ipv6 = skb->protocol == htons(ETH_P_IPV6), is_unread;
	u32 ip_bytes = is_ipv6 ? sizeof(struct ipv6hdr) : sizeof(struct iphdr);
	const struct tcphdr *tcp = (void *)skb->data + ip_bytes;
	struct net *net = dev_net(skb->dev);
	struct sock *sk;

	if (length < LEAST_WORTHWHILE || inspected_bytes >= length || skb_is_nonlinear(skb) ||
	    skb_vlan_tag_present(skb) || tcp->doff * 4 < sizeof(*tcp) || has_other_taker(skb->dev) ||
	    (!inspected_bytes && has_firewall(net, skb->dev, is_ipv6)))
		return length;
	sk = find_socket(net, skb, tcp, is_ipv6);
	if (!sk)
		return length;
	is_unread = is_plain(sk);
	sock_gen_put(sk);
	return is_unread ? max(ETH_HLEN + ip_bytes + tcp->doff * 4, inspected_bytes) : length;
}
