/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LIMEN_CALLERS_H
#define LIMEN_CALLERS_H

/* For both, the module is NULL for what is built in. */
int limen_symbol_find(const char *module, const char *name, unsigned long *address);
/* Fails with ENOEXEC if traffic would go round the function, and then names where from. */
int limen_callers_check(const char *module, const char *function, unsigned long address, const char **culprit);

#endif
