/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Starts either runtime for answers.c. */
#pragma once

#ifdef SMALL_RUNTIME
#include <lean.h>

/* These stand in for Rust's allocator, and see that every byte comes back. */
static size_t bytes_in_use;

void *limen_allocate(size_t bytes)
{
	bytes_in_use += bytes;
	return malloc(bytes);
}

void limen_deallocate(void *memory, size_t bytes)
{
	bytes_in_use -= bytes;
	free(memory);
}

_Noreturn void limen_abort(void) { abort(); }
static void start_runtime(void) {}

static int stop_runtime(void)
{
	if (bytes_in_use)
		fprintf(stderr, "The small runtime left %zu bytes allocated.\n", bytes_in_use);
	return bytes_in_use != 0;
}
#else
#include <lean/lean.h>

void lean_initialize_runtime_module(void);
lean_object *initialize_limen_Limen_Exports(uint8_t builtin);

static void start_runtime(void)
{
	lean_initialize_runtime_module();
	if (!lean_io_result_is_ok(initialize_limen_Limen_Exports(1)))
		abort();
	lean_io_mark_end_initialization();
}

static int stop_runtime(void) { return 0; }
#endif
