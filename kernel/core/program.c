// SPDX-License-Identifier: GPL-2.0
/*
 * Programs are of XDP's type, since the verifier lets those read a buffer
 * directly. But no network device is behind the record, and a hook can be in
 * any context, so a program may call only what needs neither.
 */

#include <linux/kallsyms.h>
#include <linux/netdevice.h>

#include "core.h"

/* By the names that the verifier leaves in the calls. */
static const char *const harmless_helpers[] = {
	"bpf_ktime_get_ns", "bpf_ktime_get_boot_ns", "bpf_user_rnd_u32", "bpf_loop",
	"bpf_map_lookup_elem", "bpf_map_update_elem", "bpf_map_delete_elem",
	"__htab_map_lookup_elem",
};

/* For the members of the context that the verifier reads through it. */
struct xdp_rxq_info limen_no_queue;

void limen_program_init(void)
{
	limen_no_queue.dev = init_net.loopback_dev;
}

static bool has_only_plain_maps(const struct bpf_prog *program)
{
	u32 i;

	for (i = 0; i < program->aux->used_map_cnt; i++) {
		enum bpf_map_type type = program->aux->used_maps[i]->map_type;

		if (type != BPF_MAP_TYPE_ARRAY && type != BPF_MAP_TYPE_HASH)
			return false;
	}
	return true;
}

static bool is_map_operation(const struct bpf_prog *program, const void *function)
{
	u32 i;

	for (i = 0; i < program->aux->used_map_cnt; i++) {
		const struct bpf_map_ops *ops = program->aux->used_maps[i]->ops;

		if (function == ops->map_lookup_elem || function == ops->map_update_elem ||
		    function == ops->map_delete_elem)
			return true;
	}
	return false;
}

static int check(const struct bpf_prog *program, const char *name, char *fault)
{
	char helper[KSYM_SYMBOL_LEN];
	u32 i;

	if (program->expected_attach_type == BPF_XDP_DEVMAP || !has_only_plain_maps(program))
		return limen_fault(fault, -EINVAL, "`%s` needs more than plain arrays and hashes", name);

	/* A tail call needs a map of programs, so only these calls are left. */
	for (i = 0; i < program->len; i++) {
		const struct bpf_insn *insn = &program->insnsi[i];
		const void *function = (const void *)__bpf_call_base + insn->imm;

		if (insn->code != (BPF_JMP | BPF_CALL) || insn->src_reg == BPF_PSEUDO_CALL ||
		    is_map_operation(program, function))
			continue;
		sprint_symbol_no_offset(helper, (unsigned long)function);
		if (insn->src_reg || match_string(harmless_helpers, ARRAY_SIZE(harmless_helpers), helper) < 0)
			return limen_fault(fault, -EINVAL, "`%s` calls %.64s, which these hooks cannot serve",
					   name, helper);
	}
	return 0;
}

struct bpf_prog *limen_program_get(int descriptor, const char *name, char *fault)
{
	struct bpf_prog *program = bpf_prog_get_type_dev(descriptor, BPF_PROG_TYPE_XDP, false);
	int error;

	if (IS_ERR(program))
		return ERR_PTR(limen_fault(fault, -EINVAL, "`%s` is no XDP program", name));
	mutex_lock(&program->aux->used_maps_mutex);
	error = check(program, name, fault);
	mutex_unlock(&program->aux->used_maps_mutex);
	if (!error)
		return program;
	bpf_prog_put(program);
	return ERR_PTR(error);
}
