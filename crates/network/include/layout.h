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
#define MAX_WAYS 16		/* places in which a connection may lie */
#define MAX_LONG_LIVED 13	/* of those, how many are safe from new connections */
#define MAX_PEER_PROBES 32	/* places in which a peer under a limit may lie */
#define MAX_MESSAGES 4		/* DNS queries in a TCP segment */
#define MAX_QUERY_TAIL 128	/* bytes after the question of a query that is sealed */
#define MAX_ANSWER 4032		/* bytes of a DNS answer that comes in fragments */
#define MAX_ALIASES 41		/* for each device, as is the next */
#define MAX_ANSWERED 30		/* names whose addresses are kept for reports */
#define MAX_TOLD 28		/* addresses for each of those */
#define MAX_ASKERS 512		/* groups of hosts that have asked a multicast question */
#define MAX_ASKED 8		/* open questions for each group */
#define MAX_EVENTS 4096
#define MAX_REFUSALS 1024	/* the latest events, for which a refused name is kept */
#define EVENTS_PER_TICK 10	/* for each device */
#define REFUSALS_PER_TICK 50	/* the same for refused lookups, which have a budget of their own */

/* Lifetimes are in ticks of 2^30 ns, a little over a second. */
#define TICK_SHIFT 30
#define BINDING_TICKS 3600
#define LONGEST_TICKS 604800
#define QUERY_TICKS 30
#define FRAGMENT_TICKS 30
#define GROUP_TICKS 5		/* for answers to a multicast or broadcast question */
#define ECHO_TICKS 30
#define UNANSWERED_TICKS 60
#define UDP_TICKS 180
#define OTHER_TICKS 600		/* protocols without ports */
#define OPENING_TICKS 120	/* TCP, as are the rest */
#define OPEN_TICKS 432000
#define HALF_CLOSED_TICKS 3600
#define CLOSED_TICKS 120
#define RESET_TICKS 10
#define LAST_WORDS_TICKS 2	/* in which one that is over is not yet the first to make room */
/* A remembered verdict lasts until the tick's higher bits change. */
#define RECALL_SHIFT 6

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
#define NAME_LAPSED 0x8000	/* added to a name whose binding has expired */
#define NAME_UNREADABLE 0xffff
#define NAME_LOCAL 0x10000	/* added in the dictionary: the site's resolvers may be asked for it */

/* Bits in the leaves of the diagram that says what a name does. */
#define NAME_MAY_BE_ASKED 0x1
#define NAME_CAN_DROP 0x2

/* Leaves of the diagram that says whose DNS answers count. */
#define RESOLVER_OF_SITE 0
#define RESOLVER_OF_POLICY 1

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
#define ADDRESS_ROUTED 5	/* behind the device, which is a border router */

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
#define HEADER_SEALED 0x8	/* only some names may be looked up */
#define HEADER_REMEMBERS 0x10	/* the device has a memory, and all of its identity's cell is filled in */
#define HEADER_EXEMPT 0x20	/* it may use addresses as a host without a policy may */
#define HEADER_UNFILTERED 0x40	/* nor has it any rule */
#define HEADER_ROUTES 0x80

#define OWNER_MARK 0x10000	/* in the high half of a header's `owner`, so that it is never 0 */

struct header {
	__u32 generation;
	__u32 flags;
	__u32 layers;
	__u32 bindings, binding_pages;	/* which store holds them, and its size */
	__u32 addresses;	/* diagram: address to ADDRESS_* */
	__u32 resolvers;	/* diagram: address to RESOLVER_* */
	__u32 dictionary;	/* diagram: a name's key to the cell with its text */
	__u32 seed;
	__u32 name_sets;	/* diagram: name to WORD_NAME_SETS */
	__u32 record, record_bytes;	/* for user space: which policies these are */
	__u32 checksum;		/* for user space: of all but the counters */
	__u32 epoch;		/* the datapath adds to it to void the verdicts that it remembers */
	__u64 owner;		/* the device's MAC address */
};

struct guards {
	__u64 packets[8];	/* by reason, from REASON_MALFORMED */
};

struct identity {
	__u32 maker[4], model[4];
	__u32 name_kinds;	/* diagram: name to NAME_MAY_BE_ASKED and NAME_CAN_DROP */
	__u32 routes;		/* diagram: address to the number of the range of routes that has it */
	__u32 longest_parent;	/* bytes, in the dictionary's longest pattern, after the star */
	__u32 unused[5];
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
	__u32 openings;		/* a cell, or 0 */
	__u32 unused[7];
};

struct window {
	__u64 amount, period, until, used;
};

struct limits {
	struct window packets, bytes;
};

/* Limits on new connections and new peers. The cells after it hold PEER_ROOM peers for each that is allowed. */
#define PEER_ROOM 4

struct openings {
	struct window connections, peers;
};

struct peer {
	__u32 address[4];
	__u64 until;		/* the end of the window in which it was counted */
	__u64 unused;
};

struct names {
	__u16 count;		/* more than MAX_NAMES if names were lost */
	__u16 numbers[MAX_NAMES];
};

/* Bindings are cells too, in an array of their own that outlives the tables. */
struct binding {
	__u32 address[4];
	__u32 expires;		/* 0 if never used */
	struct names names;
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

/* A device's memory is a third array of pages: its connections, its aliases, and the answers that it got. */
#define CONNECTION_PAGES 5
#define PAGE_ALIASES 5
#define PAGE_ANSWERS 6
#define MEMORY_PAGES 7
#define PAGE_ENTRIES 141	/* connections to a page */

#define STATE_OPENER 0x01	/* the direction of its first packet */
#define STATE_ANSWERED 0x02
#define STATE_CONFIRMED 0x04	/* the opener has gone on, after the answer or from the middle */
#define STATE_FIN_FROM 0x08
#define STATE_FIN_TO 0x10
#define STATE_RESET 0x20
#define STATE_IN_STEP 0x40	/* `stream` is set */
#define STATE_GROUP 0x80	/* it stands for a multicast or broadcast question, and has no peer */

/* Where the messages of DNS over TCP begin. `pending` is a length that came without its message. */
struct stream {
	__u32 next, last, last_digest;
	__u16 pending, last_pending;
};

struct connection {
	__u32 peer[4], own[4];
	__u32 ports;		/* the device's << 16 | the peer's; for echo, the identifier << 16 | 1 + who asks */
	__u8 protocol, state;
	__u16 serial;		/* odd while it is being written */
	union {
		__u16 rules[2][MAX_LAYERS];	/* by direction: the cells of the rules that allow it, or 0 */
		__u64 verdicts[2];
		struct stream stream;
	};
	__u32 expires;		/* 0 if never used */
	__u32 generation;	/* of the last tables that let its opener open it, or 0 */
	__u32 stamp;		/* the epoch and the time for which `rules` hold */
	struct names names;
};

struct connections {
	struct connection entries[PAGE_ENTRIES];
};

struct known_name {
	__u64 hash;
	__u32 expires;
	__u32 told;		/* how many addresses have been entered */
	union {
		struct names names;		/* for an alias: what it stands for */
		__u32 addresses[MAX_TOLD];	/* for an answer: each address's words, folded */
	};
	__u64 text[32];
};

struct answers {
	__u8 message[MAX_ANSWER];	/* an answer that is coming in fragments */
	__u32 server[4];
	__u32 id, length, next;
	__u32 unused;
	struct budget refusals;
	struct known_name names[MAX_ANSWERED];
};

/* A host that has asked a multicast or broadcast question, which any device may answer. */
struct asked {
	__u32 address[4];
	__u32 mac;		/* the low half */
	__u32 port;		/* protocol << 16 | its port or identifier */
	__u32 expires;
	__u32 unused;
};

struct askers {
	struct asked asked[MAX_ASKED];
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

/* The name in the refused lookup that has this event's number. */
struct refusal {
	__u64 number;
	__u64 text[32];
};

struct state {
	__u64 version;
	__u64 events;
};

/* For the binder: a server's answer to a device. It lies this far into the frame, and the DNS message follows it. */
#define ANSWER_OFFSET 16

struct answer {
	__u64 mac;
	__u32 server[4];
};

/* For replaying a capture: what the frame was, and what became of it. */
struct replay {
	__u64 now;
	__u32 length, captured;
	struct outcome outcome;
};
