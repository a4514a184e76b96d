// SPDX-License-Identifier: GPL-2.0
/*
 * A function can have a symbol and still miss its traffic, if the compiler has
 * inlined or cloned it for a caller. So before a hook is armed, the machine
 * code is followed from where the traffic starts, and must lead to the hook.
 */

#include <linux/kallsyms.h>
#include <linux/kprobes.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "callers.h"

#define MOST_FUNCTIONS 512
#define MOST_FUNCTION_BYTES SZ_64K
/* A call may skip the instruction that marks a target of indirect branches. */
#define LANDING_PAD_BYTES 4

/*
 * An entry is exported or is called through a pointer, so it keeps its symbol.
 * A hook that is not listed is called only through a pointer, or by drivers.
 */
static const struct route {
	const char *function, *entries[3];
} routes[] = {
	{ "usb_hcd_submit_urb", { "usb_submit_urb" } },
	{ "__usb_hcd_giveback_urb", { "usb_hcd_giveback_urb", "usb_giveback_urb_bh" } },
	{ "usb_submit_urb", { "usbdev_ioctl" } },
	{ "scsi_finish_command", { "scsi_complete" } },
	{ "device_add", { "device_register" } },
	{ "hci_send_frame", { "hci_cmd_work", "hci_tx_work", "__hci_cmd_send" } },
	{ "hci_send_acl", { "l2cap_chan_send" } },
	{ "l2cap_recv_frame", { "hci_rx_work", "process_pending_rx" } },
	{ "nci_send_frame", { "nci_cmd_work", "nci_tx_work" } },
};

/* GCC gives these names to the copies of a function that some callers use in its place. */
static const char *const clone_suffixes[] = { ".part.0", ".isra.0", ".constprop.0" };

struct function {
	unsigned long start, size;
};

struct search {
	/* NULL for what is built in. The search stays within it. */
	const char *module;
	unsigned int count;
	struct function found[MOST_FUNCTIONS];
	char symbol[KSYM_SYMBOL_LEN];
	u8 code[MOST_FUNCTION_BYTES] __aligned(4);
};

/* Only a probe can look a name up within one module. */
int limen_symbol_find(const char *module, const char *name, unsigned long *address)
{
	char qualified[MODULE_NAME_LEN + 64];
	struct kprobe probe = { .symbol_name = qualified, .flags = KPROBE_FLAG_DISABLED };
	int error;

	snprintf(qualified, sizeof(qualified), "%s%s%s", module ?: "", module ? ":" : "", name);
	error = register_kprobe(&probe);
	if (error)
		return error;
	*address = (unsigned long)probe.addr;
	unregister_kprobe(&probe);
	return 0;
}

/* Modules learn a symbol's extent only as text: `name+0x0/0x40 [module]`. */
static bool function_at(struct search *search, unsigned long address, struct function *function)
{
	char module[64] = "";
	unsigned long offset;
	const char *numbers;

	sprint_symbol(search->symbol, address);
	numbers = strchr(search->symbol, '+');
	if (!numbers || sscanf(numbers, "+%lx/%lx [%63s", &offset, &function->size, module) < 2)
		return false;
	*strchrnul(module, ']') = 0;
	function->start = address - offset;
	return offset <= LANDING_PAD_BYTES && !strcmp(module, search->module ?: "");
}

static void add(struct search *search, unsigned long address)
{
	struct function function;

	for (unsigned int i = 0; i < search->count; i++) {
		if (address - search->found[i].start < search->found[i].size)
			return;
	}
	if (search->count == MOST_FUNCTIONS)
		return;
	/* Under `retbleed=stuff`, calls go to the padding before a function. */
	if (function_at(search, address, &function) ||
	    (IS_ENABLED(CONFIG_CALL_THUNKS) && function_at(search, ALIGN(address, 16), &function)))
		search->found[search->count++] = function;
}

/* Where a direct call or jump that starts at this byte would go, or 0. Other bytes seldom name a function's start. */
static unsigned long branch_target(const u8 *code, unsigned long left, unsigned long address)
{
	s32 operand;

#if defined(CONFIG_X86_64)
	/* A conditional jump has 0x0f before its opcode. */
	unsigned int opcode_bytes = left > 1 && code[0] == 0x0f && (code[1] & 0xf0) == 0x80 ? 2 : 1;

	if (left >= 2 && code[0] == 0xeb)
		return address + 2 + (s8)code[1];
	if (left < opcode_bytes + 4 || (opcode_bytes == 1 && code[0] != 0xe8 && code[0] != 0xe9))
		return 0;
	memcpy(&operand, code + opcode_bytes, 4);
	return address + opcode_bytes + 4 + operand;
#elif defined(CONFIG_ARM64)
	if (address % 4 || left < 4)
		return 0;
	operand = le32_to_cpup((const __le32 *)code);
	/* B and BL. */
	return (operand & 0x7c000000) == 0x14000000 ? address + sign_extend64(operand, 25) * 4 : 0;
#else
#error "Limen's hooks are for x86-64 and arm64"
#endif
}

/* Breadth first, so the usual answer comes after one function. */
static bool leads_to(struct search *search, unsigned long entry, unsigned long goal)
{
	search->count = 0;
	add(search, entry);
	for (unsigned int next = 0; next < search->count; next++) {
		unsigned long start = search->found[next].start;
		unsigned long size = min_t(unsigned long, search->found[next].size, MOST_FUNCTION_BYTES);

		if (goal - start < size)
			return true;
		if (copy_from_kernel_nofault(search->code, (void *)start, size))
			continue;
		for (unsigned long at = 0; at < size; at++) {
			unsigned long target = branch_target(search->code + at, size - at, start + at);

			if (target && goal - target <= LANDING_PAD_BYTES)
				return true;
			if (target)
				add(search, target);
		}
		cond_resched();
	}
	return false;
}

static int check_route(struct search *search, const struct route *route, unsigned long goal, const char **culprit)
{
	unsigned long address;
	int error = -ENOEXEC;

	for (unsigned int i = 0; i < ARRAY_SIZE(clone_suffixes); i++) {
		snprintf(search->symbol, sizeof(search->symbol), "%s%s", route->function, clone_suffixes[i]);
		*culprit = "a caller";
		if (limen_symbol_find(search->module, search->symbol, &address) != -ENOENT)
			return -ENOEXEC;
	}
	*culprit = route->entries[0];
	/* One entry may have been renamed, but not all. */
	for (unsigned int i = 0; i < ARRAY_SIZE(route->entries) && route->entries[i]; i++) {
		if (limen_symbol_find(search->module, route->entries[i], &address))
			continue;
		*culprit = route->entries[i];
		if (!leads_to(search, address, goal))
			return -ENOEXEC;
		error = 0;
	}
	return error;
}

int limen_callers_check(const char *module, const char *function, unsigned long address, const char **culprit)
{
	struct search *search;
	int error = 0;

	for (const struct route *route = routes; route < routes + ARRAY_SIZE(routes) && !error; route++) {
		if (strcmp(route->function, function))
			continue;
		search = kvmalloc(sizeof(*search), GFP_KERNEL);
		if (!search)
			return -ENOMEM;
		search->module = module;
		error = check_route(search, route, address, culprit);
		kvfree(search);
	}
	return error;
}
