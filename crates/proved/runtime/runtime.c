/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* The part of the runtime that is not inline, and what Rust needs to make and read objects. */
#include "lean.h"

static size_t array_bytes(size_t capacity)
{
	if (capacity > SIZE_MAX / 4 / sizeof(lean_object *))
		limen_abort();
	return sizeof(struct array) + capacity * sizeof(lean_object *);
}

INLINE size_t child_count(lean_object *o) { return o->tag == ARRAY_TAG ? as_array(o)->size : o->fields; }
INLINE lean_object **children(lean_object *o) { return o->tag == ARRAY_TAG ? as_array(o)->items : fields_of(o); }
INLINE bool was_last_reference(lean_object *o) { return !lean_is_scalar(o) && !--o->references; }

INLINE void deallocate(lean_object *o)
{
	limen_deallocate(o, o->tag == ARRAY_TAG ? array_bytes(as_array(o)->capacity) : o->bytes);
}

/* Lets go of a dead object's first child, and uses that field to link it into the list. */
INLINE void enlist(lean_object *o, lean_object **dead)
{
	while (child_count(o)) {
		lean_object *first = children(o)[0];

		children(o)[0] = *dead;
		*dead = o;
		if (!was_last_reference(first))
			return;
		o = first;
	}
	deallocate(o);
}

/* Without recursion, since a list can be millions long. */
void limen_destroy(lean_object *o)
{
	lean_object *dead = NULL;

	enlist(o, &dead);
	while ((o = dead)) {
		lean_object **child = children(o);

		dead = child[0];
		for (size_t i = 1, count = child_count(o); i < count; i++)
			if (was_last_reference(child[i]))
				enlist(child[i], &dead);
		deallocate(o);
	}
}

lean_object *limen_new_array(size_t capacity)
{
	struct array *array = limen_allocate(array_bytes(capacity));

	*array = (struct array){ .header = { .references = 1, .tag = ARRAY_TAG }, .capacity = capacity };
	return &array->header;
}

lean_object *limen_copy_array(lean_object *old, size_t capacity)
{
	struct array *copy = as_array(limen_new_array(capacity));

	for (; copy->size < as_array(old)->size; copy->size++)
		copy->items[copy->size] = lean_array_fget(old, lean_box(copy->size));
	lean_dec_ref(old);
	return &copy->header;
}

void limen_retain(lean_object *o) { lean_inc(o); }
void limen_release(lean_object *o) { lean_dec(o); }
lean_object *limen_nil(void) { return lean_box(0); }

lean_object *limen_cons(lean_object *head, lean_object *tail)
{
	lean_object *list = lean_alloc_ctor(1, 2, 0);

	lean_ctor_set(list, 0, head);
	lean_ctor_set(list, 1, tail);
	return list;
}

lean_object *limen_bytes(const uint8_t *bytes, size_t count)
{
	lean_object *array = limen_new_array(count);

	for (size_t i = 0; i < count; i++)
		array = lean_array_push(array, lean_box(bytes[i]));
	return array;
}

lean_object *limen_words(const uint32_t *words, size_t count)
{
	lean_object *array = limen_new_array(count);

	for (size_t i = 0; i < count; i++)
		array = lean_array_push(array, lean_box_uint32(words[i]));
	return array;
}

size_t limen_size(lean_object *array) { return as_array(array)->size; }
uint8_t limen_byte_at(lean_object *array, size_t i) { return lean_unbox(as_array(array)->items[i]); }
uint32_t limen_word_at(lean_object *array, size_t i) { return lean_unbox_uint32(as_array(array)->items[i]); }
