/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* A program confines itself with a seccomp filter that is proved to match its policy.
 * Link with -llimen_sandbox. */
#ifndef LIMEN_SANDBOX_H
#define LIMEN_SANDBOX_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LIMEN_BAD_POLICY 2	/* it cannot be read, or cannot be enforced as written */
#define LIMEN_CANNOT_INSTALL 3	/* this machine, or a filter already in force, prevents it */

/* Puts every thread of the process under a hardened policy, for good, and sets no_new_privs. It is
 * text in Limen's language or in any other format that `limen run` takes.
 *
 * Returns 0, having made no call since the filter went in. Otherwise no filter was installed: it
 * returns one of the codes above, and writes the reason to `error`, cut to `size` bytes with a NUL.
 * `error` may be NULL. The policy's rules on files and ports may then be in force all the same. */
int limen_confine(const char *policy, char *error, size_t size) __attribute__((warn_unused_result));

/* The same, with the policy in a file. */
int limen_confine_file(const char *path, char *error, size_t size) __attribute__((warn_unused_result));

#ifdef __cplusplus
}
#endif

#endif
