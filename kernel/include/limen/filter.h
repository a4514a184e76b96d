/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * For filters in C. See docs/modules.md, and kernel/examples.
 *
 *	LIMEN_FILTER(LIMEN_ON(SCSI), record)
 *	{
 *		return record->lun ? LIMEN_DROP : LIMEN_ALLOW;
 *	}
 */
#ifndef LIMEN_FILTER_H
#define LIMEN_FILTER_H

#include <linux/bpf.h>

#include "record.h"

/* Any other result drops too. */
#define LIMEN_ALLOW	XDP_PASS
#define LIMEN_DROP	XDP_DROP

#define LIMEN_ON(kind)	(1U << LIMEN_KIND_##kind)

#define LIMEN_SECTION(name) __attribute__((section(name), used))

#define LIMEN_FILTER(kinds, record)						\
	const __u32 limen_kinds LIMEN_SECTION(".rodata.limen_kinds") = (kinds);	\
	char limen_license[] LIMEN_SECTION("license") = "GPL";			\
	static int limen_judge(const struct limen_record *record);		\
	LIMEN_SECTION("xdp") int limen_filter(struct xdp_md *context)		\
	{									\
		const struct limen_record *all = (void *)(long)context->data;	\
										\
		if ((void *)(all + 1) > (void *)(long)context->data_end)	\
			return LIMEN_DROP;					\
		return limen_judge(all);					\
	}									\
	static inline __attribute__((always_inline))				\
	int limen_judge(const struct limen_record *record)

#endif
