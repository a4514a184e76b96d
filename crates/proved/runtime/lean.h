/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * As much of Lean's runtime as the generated code uses: counted constructors, arrays, machine words,
 * and natural numbers that fit in a pointer. No object is global, so no count needs to be atomic.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define ARRAY_TAG 255

/* A constructor's fields follow, and then its scalars. An odd pointer is a number, not an object. */
typedef struct {
	uint32_t references;
	uint16_t bytes;
	uint8_t fields, tag;
} lean_object;

struct array {
	lean_object header;
	size_t size, capacity;
	lean_object *items[];
};

/* From Rust. */
void *limen_allocate(size_t bytes);
void limen_deallocate(void *memory, size_t bytes);
_Noreturn void limen_abort(void);

/* In runtime.c. */
void limen_destroy(lean_object *object);
lean_object *limen_new_array(size_t capacity);
lean_object *limen_copy_array(lean_object *array, size_t capacity);

INLINE bool lean_is_scalar(lean_object *o) { return (size_t)o & 1; }
INLINE lean_object *lean_box(size_t n) { return (lean_object *)(n << 1 | 1); }
INLINE size_t lean_unbox(lean_object *o) { return (size_t)o >> 1; }
INLINE size_t lean_ptr_addr(lean_object *o) { return (size_t)o; }
INLINE unsigned lean_obj_tag(lean_object *o) { return lean_is_scalar(o) ? lean_unbox(o) : o->tag; }

INLINE bool lean_is_exclusive(lean_object *o) { return o->references == 1; }
INLINE void lean_inc_ref_n(lean_object *o, size_t n) { o->references += n; }
INLINE void lean_inc_ref(lean_object *o) { o->references++; }
INLINE void lean_inc_n(lean_object *o, size_t n) { if (!lean_is_scalar(o)) lean_inc_ref_n(o, n); }
INLINE void lean_inc(lean_object *o) { lean_inc_n(o, 1); }
INLINE void lean_dec_ref(lean_object *o) { if (!--o->references) limen_destroy(o); }
INLINE void lean_dec(lean_object *o) { if (!lean_is_scalar(o)) lean_dec_ref(o); }

/* Frees a constructor whose fields have been moved out. */
INLINE void lean_del_object(lean_object *o) { if (!lean_is_scalar(o)) limen_deallocate(o, o->bytes); }

INLINE lean_object *lean_alloc_ctor(unsigned tag, unsigned fields, unsigned scalar_bytes)
{
	size_t bytes = sizeof(lean_object) + fields * sizeof(lean_object *) + scalar_bytes;
	lean_object *o = limen_allocate(bytes);

	*o = (lean_object){ .references = 1, .bytes = bytes, .fields = fields, .tag = tag };
	return o;
}

INLINE lean_object **fields_of(lean_object *o) { return (lean_object **)(o + 1); }
INLINE lean_object *lean_ctor_get(lean_object *o, unsigned i) { return fields_of(o)[i]; }
INLINE void lean_ctor_set(lean_object *o, unsigned i, lean_object *value) { fields_of(o)[i] = value; }
INLINE void lean_ctor_set_tag(lean_object *o, uint8_t tag) { o->tag = tag; }

INLINE void lean_dec_ref_known(lean_object *o, unsigned fields)
{
	if (--o->references)
		return;
	for (unsigned i = 0; i < fields; i++)
		lean_dec(lean_ctor_get(o, i));
	lean_del_object(o);
}

INLINE void lean_ctor_release(lean_object *o, unsigned i)
{
	lean_dec(lean_ctor_get(o, i));
	lean_ctor_set(o, i, lean_box(0));
}

/* There are no big numbers: one that does not fit ends the process. */
INLINE lean_object *natural(uint64_t n)
{
	if (n > SIZE_MAX >> 1)
		limen_abort();
	return lean_box(n);
}

INLINE lean_object *lean_unsigned_to_nat(unsigned n) { return natural(n); }
INLINE bool lean_nat_dec_eq(lean_object *a, lean_object *b) { return a == b; }
INLINE bool lean_nat_dec_le(lean_object *a, lean_object *b) { return (size_t)a <= (size_t)b; }
INLINE bool lean_nat_dec_lt(lean_object *a, lean_object *b) { return (size_t)a < (size_t)b; }
INLINE lean_object *lean_nat_add(lean_object *a, lean_object *b) { return natural(lean_unbox(a) + lean_unbox(b)); }

INLINE lean_object *lean_nat_sub(lean_object *a, lean_object *b)
{
	return lean_box(lean_nat_dec_lt(a, b) ? 0 : lean_unbox(a) - lean_unbox(b));
}

INLINE lean_object *lean_nat_mul(lean_object *a, lean_object *b)
{
	size_t product;

	if (__builtin_mul_overflow(lean_unbox(a), lean_unbox(b), &product))
		limen_abort();
	return natural(product);
}

INLINE lean_object *lean_nat_div(lean_object *a, lean_object *b)
{
	return lean_box(lean_unbox(b) ? lean_unbox(a) / lean_unbox(b) : 0);
}

INLINE lean_object *lean_nat_mod(lean_object *a, lean_object *b)
{
	return lean_unbox(b) ? lean_box(lean_unbox(a) % lean_unbox(b)) : a;
}

INLINE lean_object *lean_nat_shiftr(lean_object *a, lean_object *b)
{
	return lean_box(lean_unbox(b) < 8 * sizeof(size_t) ? lean_unbox(a) >> lean_unbox(b) : 0);
}

#define MACHINE_WORD(name, type)								\
	INLINE type lean_##name##_of_nat(lean_object *n) { return lean_unbox(n); }		\
	INLINE lean_object *lean_##name##_to_nat(type a) { return natural(a); }			\
	INLINE uint8_t lean_##name##_to_uint8(type a) { return a; }				\
	INLINE uint16_t lean_##name##_to_uint16(type a) { return a; }				\
	INLINE uint32_t lean_##name##_to_uint32(type a) { return a; }				\
	INLINE uint64_t lean_##name##_to_uint64(type a) { return a; }				\
	INLINE type lean_##name##_add(type a, type b) { return a + b; }				\
	INLINE type lean_##name##_sub(type a, type b) { return a - b; }				\
	INLINE type lean_##name##_mul(type a, type b) { return 1u * a * b; }			\
	INLINE type lean_##name##_div(type a, type b) { return b ? a / b : 0; }			\
	INLINE type lean_##name##_mod(type a, type b) { return b ? a % b : a; }			\
	INLINE type lean_##name##_neg(type a) { return -a; }					\
	INLINE type lean_##name##_complement(type a) { return ~a; }				\
	INLINE type lean_##name##_land(type a, type b) { return a & b; }			\
	INLINE type lean_##name##_lor(type a, type b) { return a | b; }				\
	INLINE type lean_##name##_xor(type a, type b) { return a ^ b; }				\
	INLINE type lean_##name##_shift_left(type a, type b) { return a << b % (8 * sizeof a); }	\
	INLINE type lean_##name##_shift_right(type a, type b) { return a >> b % (8 * sizeof a); }	\
	INLINE bool lean_##name##_dec_eq(type a, type b) { return a == b; }			\
	INLINE bool lean_##name##_dec_le(type a, type b) { return a <= b; }			\
	INLINE bool lean_##name##_dec_lt(type a, type b) { return a < b; }			\
	INLINE type lean_ctor_get_##name(lean_object *o, unsigned offset)			\
	{											\
		type value;									\
		memcpy(&value, (char *)fields_of(o) + offset, sizeof value);			\
		return value;									\
	}											\
	INLINE void lean_ctor_set_##name(lean_object *o, unsigned offset, type value)		\
	{											\
		memcpy((char *)fields_of(o) + offset, &value, sizeof value);			\
	}

MACHINE_WORD(uint8, uint8_t)
MACHINE_WORD(uint16, uint16_t)
MACHINE_WORD(uint32, uint32_t)
MACHINE_WORD(uint64, uint64_t)

INLINE size_t lean_usize_of_nat(lean_object *n) { return lean_unbox(n); }
INLINE size_t lean_usize_add(size_t a, size_t b) { return a + b; }
INLINE bool lean_usize_dec_eq(size_t a, size_t b) { return a == b; }

/* Where pointers have 32 bits, a word does not fit beside the tag bit. */
INLINE lean_object *lean_box_uint32(uint32_t word)
{
	lean_object *o;

	if (sizeof(size_t) > 4)
		return lean_box(word);
	o = lean_alloc_ctor(0, 0, sizeof word);
	lean_ctor_set_uint32(o, 0, word);
	return o;
}

INLINE uint32_t lean_unbox_uint32(lean_object *o)
{
	return sizeof(size_t) > 4 ? lean_unbox(o) : lean_ctor_get_uint32(o, 0);
}

/* Lean has proved each index to be in bounds. */
INLINE struct array *as_array(lean_object *o) { return (struct array *)o; }
INLINE lean_object *lean_array_get_size(lean_object *a) { return lean_box(as_array(a)->size); }
INLINE lean_object *lean_array_uget_borrowed(lean_object *a, size_t i) { return as_array(a)->items[i]; }
INLINE lean_object *lean_array_fget_borrowed(lean_object *a, lean_object *i) { return as_array(a)->items[lean_unbox(i)]; }
INLINE lean_object *lean_mk_empty_array_with_capacity(lean_object *n) { return limen_new_array(lean_unbox(n)); }

INLINE lean_object *lean_array_fget(lean_object *a, lean_object *i)
{
	lean_object *item = lean_array_fget_borrowed(a, i);

	lean_inc(item);
	return item;
}

INLINE lean_object *lean_array_fset(lean_object *a, lean_object *i, lean_object *item)
{
	if (!lean_is_exclusive(a))
		a = limen_copy_array(a, as_array(a)->capacity);
	lean_dec(lean_array_fget_borrowed(a, i));
	as_array(a)->items[lean_unbox(i)] = item;
	return a;
}

INLINE lean_object *lean_array_push(lean_object *a, lean_object *item)
{
	if (!lean_is_exclusive(a) || as_array(a)->size == as_array(a)->capacity)
		a = limen_copy_array(a, 2 * as_array(a)->size + 16);
	as_array(a)->items[as_array(a)->size++] = item;
	return a;
}

INLINE lean_object *lean_mk_array(lean_object *n, lean_object *item)
{
	lean_object *a = limen_new_array(lean_unbox(n));

	as_array(a)->size = lean_unbox(n);
	for (size_t i = 0; i < lean_unbox(n); i++)
		as_array(a)->items[i] = item;
	lean_inc_n(item, lean_unbox(n));
	lean_dec(item);
	return a;
}
