/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Makes a refused query into the message that says so. That is no larger, and holds nothing of the query if it goes on. */
#pragma once

#include "seal.h"

/* What becomes of the frame. */
enum result { DROP, PASS, SEND_BACK };

/* Exchanges two runs of bytes of the frame, which leaves every checksum right. */
INLINE long exchange(struct context *c, __u32 at, const __u32 length)
{
	const __u8 *bytes = bytes_at(c->packet, at);

	return store_bytes(c->frame, at - FRAME_START, bytes + length, length, 0) |
	       store_bytes(c->frame, at - FRAME_START + length, bytes, length, 0);
}

INLINE __u32 fold(__u32 sum)
{
	sum = (sum & 0xffff) + (sum >> 16);
	return (sum + (sum >> 16)) & 0xffff;
}

/* Replaces two bytes under the transport's checksum, which also loses `removed`. One of 0 means none in UDP. */
INLINE long replace(struct context *c, __u32 at, __u32 value, __u32 removed, const bool is_udp)
{
	struct packet *p = c->packet;
	__u32 checksum_at = p->transport + (is_udp ? 6 : 16);
	__u16 from = from_be16(fold(read16(bytes_at(p, at)) + removed)), to = from_be16(value);
	long failed = store_bytes(c->frame, at - FRAME_START, &to, 2, 0);
#ifdef HOOK_XDP
	__u16 checksum = from_be16(read16(bytes_at(p, checksum_at)));

	if (is_udp && !checksum)
		return failed;
	checksum = ~fold((__u16)~checksum + (__u16)~from + to);
	checksum = checksum ? checksum : 0xffff;
	return failed | store_bytes(c->frame, checksum_at - FRAME_START, &checksum, 2, 0);
#else
	return failed | replace_checksum(c->frame, checksum_at - FRAME_START, from, to, 2 | (is_udp ? BPF_F_MARK_MANGLED_0 : 0));
#endif
}

INLINE long make_reset(struct context *c, __u32 removed)
{
	struct packet *p = c->packet;

	return replace(c, p->transport + 12, (read16(header_at(p, p->transport) + 12) & 0xf000) | TCP_RESET, removed, false);
}

/* Adds a byte of the segment to the sum in p->scan.stop, and zeroes it in the frame. */
static long blank_byte(__u32 index, struct context *c)
{
	struct packet *p = c->packet;
	__u32 at = segment_start(p) + index;
	const __u8 zero = 0;

	p->scan.stop += *bytes_at(p, at) << (~index & 1) * 8;
	p->scan.is_refused = store_bytes(c->frame, at - FRAME_START, &zero, 1, 0);
	return p->scan.is_refused != 0;
}

/*
 * Whether a refused segment is the first of a connection that the server has accepted. That one resets the server,
 * which would otherwise wait for the query. The device sends it again, and is reset then.
 */
INLINE bool resets_server(const struct packet *p)
{
	return carries(p, PROTOCOL_TCP) && p->is_open && (p->connection.state & (STATE_IN_STEP | STATE_RESET)) == STATE_IN_STEP;
}

APART(make_refusal)
{
	struct packet *p = c->packet;
	long failed;

	if (is_for_group(p) || p->more_fragments || p->segments > 1 || p->payload_end > p->loaded)
		return DROP;
	if (resets_server(p)) {
		p->scan.stop = p->scan.is_refused = 0;
		loop(p->payload_end - segment_start(p), blank_byte, c, 0);
		return p->scan.is_refused || make_reset(c, p->scan.stop) ? DROP : PASS;
	}
	if (carries(p, PROTOCOL_UDP) ? !p->dns.is_query : tcp_flags(p) & (TCP_SYN | TCP_RESET))
		return DROP;
	failed = exchange(c, FRAME_START, 6) | exchange(c, p->transport, 2);
	failed |= is_ipv4(p->peer) ? exchange(c, p->network + 12, 4) : exchange(c, p->network + 8, 16);
	if (carries(p, PROTOCOL_UDP))
		failed |= replace(c, p->transport + 10, (read16(header_at(p, p->transport) + 10) & 0x0110) | 0x8085, 0, true);
	else
		failed |= exchange(c, p->transport + 4, 4) | make_reset(c, 0);
	return failed ? DROP : SEND_BACK;
}
