/* SPDX-License-Identifier: GPL-2.0 */
/* What an ftrace callback uses of the registers, under the names that newer kernels give it. */
#ifndef LIMEN_CALLBACK_H
#define LIMEN_CALLBACK_H

#include <linux/ftrace.h>
#include <linux/ptrace.h>

/* Saving only the arguments is cheaper, and is all that newer kernels for arm64 offer. */
#define LIMEN_CALLBACK_FLAGS \
	(FTRACE_OPS_FL_PERMANENT | (IS_ENABLED(CONFIG_DYNAMIC_FTRACE_WITH_ARGS) ? 0 : FTRACE_OPS_FL_SAVE_REGS))

#ifndef LIMEN_HAS_ftrace_regs_get_argument
#define ftrace_regs_get_argument(saved, index) regs_get_kernel_argument(&(saved)->regs, index)
#define ftrace_regs_set_instruction_pointer(saved, address) instruction_pointer_set(&(saved)->regs, address)
#endif

#endif
