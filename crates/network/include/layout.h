/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * What the datapath and user space share. The build turns each numeric #define into a Rust
 * constant, and src/layout.rs mirrors the structs. A new release runs its programs on the maps of the
 * last, so moving or resizing a field needs a new FORMAT_VERSION, and a migration.
 */
#pragma once

#include <linux/bpf.h>

#define FORMAT_VERSION 1

#define MAX_DEVICES 12288
#define MAX_LAYERS 4		/* stacked policies for one device */
#define MAX_ROOTS 7		/* diagrams for one direction of one policy */
#define MAX_DEPTH 128		/* nodes on a path through a diagram */
#define MAX_FRAME 3070		/* bytes of a frame that are ever read */
#define MAX_TAGS 2		/* VLAN tags */
#define MAX_EXTENSIONS 8	/* IPv6 extension headers */
#define MAX_RECORDS 128		/* records read from a DNS answer */
#define MAX_CHAIN 16		/* names on a CNAME chain */
#define MAX_NAMES 21		/* names for one address */
#define MAX_PROBES 8		/* cells in which a binding may lie */
#define MAX_ADDRESSES 8		/* for each device, as are the next two */
#define MAX_QUERIES 64
#define MAX_FRAGMENTS 16
#define MAX_SERVERS 4		/* DHCP servers for an interface */
#define MAX_LEASES 4096		/* addresses known to belong to hosts without a policy */
#define MAX_EVENTS 4096
#define EVENTS_PER_TICK 10	/* for each device */

/* Lifetimes are in ticks of 2^30 ns, a little over a second. */
#define TICK_SHIFT 30
#define BINDING_TICKS 3600
#define LONGEST_TICKS 604800
#define QUERY_TICKS 30
#define FRAGMENT_TICKS 30

#define FROM_DEVICE 0
#define TO_DEVICE 1

/* The words that a diagram can test. Header words hold their bytes as a big-endian number. */
#define WORD_KIND 0		/* ethertype << 8 | upper-layer protocol */
#define WORD_TRANSPORT 1	/* five words of the TCP, UDP or ICMP header */
#define WORD_IP 6		/* three words of the IP header */
#define WORD_SOURCE 9		/* four words; IPv4 is ::ffff:a.b.c.d */
#define WORD_DESTINATION 13
#define WORD_ETHERNET 17	/* three words: both MAC addresses */
#define WORD_FLAGS 20
#define WORD_OFFSET 21		/* a later fragment takes all words before this one from the first */
#define WORD_MAKER 22		/* four words: a digest of the peer's MUD URL authority */
#define WORD_MODEL 26		/* four words: a digest of the peer's MUD URL */
#define WORD_ADDRESS 22		/* four words, for the diagrams that classify an address */
#define WORD_NAME_SETS 30	/* a bit for each listed set that holds one of the peer's names */
#define WORD_NAME 31		/* one of the peer's names at a time */
#define WORDS 32

#define FLAG_HOP_BY_HOP 0x01
#define FLAG_ROUTING 0x02
#define FLAG_FRAGMENT 0x04
#define FLAG_DESTINATION_OPTIONS 0x08
#define FLAG_AUTHENTICATION 0x10
#define FLAG_QUOTE_ALLOWED 0x20
#define FLAG_REPLY 0x40
#define FLAG_OWN_ROUTES 0x80

/* The fourth word of the TCP header in a SYN without options. */
#define OPENING_FLAGS 0x5002ffff

#define NAME_NONE 0
#define NAME_UNREADABLE 0xffff

/* A reference is a leaf, or a node's cell together with the word that the node tests. */
#define REF_LEAF 0x80000000
#define REF_NAMES 0x40000000	/* from here on, walk once for each name and keep the least leaf */
#define REF_WORD_SHIFT 24
#define REF_CELL 0x00ffffff
#define REF_NONE 0xffffffff

/* Leaves of the diagram that says which source addresses a device may use. */
#define ADDRESS_UNSPECIFIED 0
#define ADDRESS_ASSIGNED 1
#define ADDRESS_RESERVED 2	/* a server's or a controller's: only its known owner may */
#define ADDRESS_FREE 3
#define ADDRESS_FOREIGN 4	/* outside the LAN: harmless in ARP, where a device may announce its last one */

#define REASON_ALLOWED 0
#define REASON_RULE 1
#define REASON_LIMIT 2
#define REASON_UNREADABLE 3
#define REASON_MALFORMED 4	/* this and those below come before any rule */
#define REASON_SOURCE_ROUTE 5
#define REASON_FRAGMENT 6
#define REASON_ADDRESS 7
#define REASON_QUERY 8
#define REASON_CLOSED 9
#define REASON_SKIPPED 10
#define REASON_SPOOFED 11	/* a host without a policy used a confined device's address, or the DHCP server's */

/*
 * A store is an array of pages of 64-byte cells. Reaching a page takes a call, so the cells that most
 * packets need are on the first. A page and the array's own header just fit the kernel's 16 KiB slab.
 */
#define CELLS_PER_PAGE 248

/* In a device's tables, these cells are at fixed places. */
#define CELL_HEADER 0
#define CELL_GUARDS 1
#define CELL_IDENTITY 2
#define CELL_LAYERS 3

#define HEADER_MONITOR 0x1	/* no layer drops */
#define HEADER_PEERS 0x2	/* some rule reads the peer's MUD URL */
#define HEADER_FORGETFUL 0x4	/* forgetting a name can only narrow what is allowed */
#define HEADER_LISTED_QUERIES 0x8

struct header {
	__u32 generation;
	__u32 flags;
	__u32 layers;
	__u32 bindings, binding_pages;	/* which store holds them, and its size */
	__u32 addresses;	/* diagram: address to ADDRESS_* */
	__u32 resolvers;	/* diagram: address to 0, if its answers count */
	__u32 dictionary;	/* diagram: a name's key to the cell with its text */
	__u32 seed;
	__u32 name_sets;	/* diagram: name to WORD_NAME_SETS */
	__u32 record, record_bytes;	/* for user space: which policies these are */
	__u32 checksum;		/* for user space: of all but the counters */
	__u32 unused[3];
};

struct guards {
	__u64 packets[8];	/* by reason, from REASON_MALFORMED */
};

struct identity {
	__u32 maker[4], model[4];
};

/* A leaf is twice a rule's number, plus one if the rule needs names that cannot be read. */
struct layer {
	__u32 roots[2][MAX_ROOTS];	/* the least leaf decides */
	__u32 rules;
	__u32 monitor;
};

/* Goes to next[i], where i is the number of bounds that word & mask exceeds. */
struct node {
	__u32 mask;
	__u32 bounds[7];
	__u32 next[8];
};

#define RULE_ALLOWS 0x1
#define RULE_READS_NAMES 0x2

struct rule {
	__u32 flags;
	__u32 limits;		/* a cell, or 0 */
	__u64 packets, bytes;
	__u64 refused;		/* of those, over the limit or unreadable */
	__u64 unused[4];
};

struct window {
	__u64 amount, period, until, used;
};

struct limits {
	struct window packets, bytes;
};

/* Bindings are cells too, in an array of their own that outlives the tables. */
struct binding {
	__u32 address[4];
	__u32 expires;		/* 0 if never used */
	__u16 count;		/* more than MAX_NAMES if names were lost */
	__u16 names[MAX_NAMES];
};

union cell {
	__u64 words[8];
	struct binding binding;
};

struct page {
	union cell cells[CELLS_PER_PAGE];
};

/* How many drops have been reported in this tick, and how many have not been since the last. */
struct budget {
	__u32 tick, reported;
	__u64 unreported;
};

struct claim {
	__u32 address[4];
	__u32 generation;	/* of the tables that admitted it */
};

struct query {
	__u64 digest;
	__u64 expires;
};

struct fragment {
	__u32 words[WORD_OFFSET];
	__u32 id, tag, headers, expires;
};

/* Keyed by MAC address. User space creates it, and from then on only the datapath writes it. */
struct device {
	struct bpf_spin_lock lock;
	__u32 store;		/* holds its tables; the next two take turns at holding its bindings */
	__u32 lease, lease_expires;
	__u32 names_lost_until;
	__u32 next_claim, next_query, next_fragment;
	struct claim claims[MAX_ADDRESSES];
	struct budget budget;
	struct query queries[MAX_QUERIES];
	struct fragment fragments[MAX_FRAGMENTS];
};

struct address {
	__u32 words[4];
};

/* In the high half of a lease's `mac`: the host was only seen to use the address. */
#define LEASE_OBSERVED 0x80000000

struct lease {
	__u64 mac;
	__u64 expires;
};

#define PORT_GUARDS_ADDRESSES 0x1	/* hosts without a policy are held to their own addresses */
#define PORT_LOCAL_SERVERS 0x2		/* the DHCP servers are this machine, so none speaks from a port */

struct port {
	__u32 closed;
	__u32 flags;
	__u32 servers[MAX_SERVERS];
	__u64 refused;
	struct budget budget;
};

struct outcome {
	__u32 reason, layer, rule, monitor;
};

/* Written in place: a reader takes it only if both numbers are the one that it expects. */
struct event {
	__u64 number;
	__u64 time, mac, unreported;
	struct outcome outcome;
	__u32 generation, direction, ifindex, kind, transport, length;
	__u32 peer[4];
	__u64 number_again;
};

struct state {
	__u64 version;
	__u64 events;
};

/* For the binder: that a server told a device an address for a name. It lies this far into the frame. */
#define ANSWER_OFFSET 16

struct answer {
	__u64 mac;
	__u32 server[4], address[4];
	__u32 name, ticks;
};

/* For replaying a capture: what the frame was, and what became of it. */
struct replay {
	__u64 now;
	__u32 length, captured;
	struct outcome outcome;
};
