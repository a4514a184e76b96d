// SPDX-License-Identifier: GPL-2.0
/*
 * Which events a layer leaves alone: those of a device for which it has been
 * overruled, and keys that it has judged already.
 */

#include <linux/jiffies.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "core.h"

struct limen_exemptions {
	/* An address is given out again, so a device that came after this is another one. */
	unsigned long since;
	size_t count;
	struct limen_exemption entries[];
};

struct limen_exemptions __rcu *limen_exemptions;

/* The caller holds the mutex. */
int limen_exemptions_replace(const void __user *entries, u64 size)
{
	struct limen_exemptions *new = NULL, *old;

	if (size % sizeof(*new->entries) || size > LIMEN_MAX_EXEMPTIONS * sizeof(*new->entries))
		return -EINVAL;
	if (size) {
		new = kvmalloc(sizeof(*new) + size, GFP_KERNEL);
		if (!new)
			return -ENOMEM;
		if (copy_from_user(new->entries, entries, size)) {
			kvfree(new);
			return -EFAULT;
		}
		new->since = jiffies;
		new->count = (size_t)size / sizeof(*new->entries);
	}
	old = rcu_replace_pointer(limen_exemptions, new, lockdep_is_held(&limen_mutex));
	if (old)
		synchronize_rcu();
	kvfree(old);
	return 0;
}

bool limen_layer_exempts(const struct limen_layer *layer, const struct limen_event *event)
{
	const struct limen_exemptions *all = rcu_dereference_sched(limen_exemptions);
	const struct limen_record *record = event->record;
	const struct limen_exemption *entry;

	if (!all || record->has_address != LIMEN_PRESENT || time_after(event->connected, all->since))
		return false;
	for (entry = all->entries; entry < all->entries + all->count; entry++) {
		if (entry->bus == record->bus && entry->address == record->address &&
		    !strncmp(entry->layer, layer->header->name, LIMEN_NAME_BYTES))
			return true;
	}
	return false;
}

static bool reads_keys(const struct limen_layer *layer)
{
	return layer->header->kinds & LIMEN_ON(USB) && limen_reads(layer->header, has_report);
}

/* Takes note of a report that this layer has just judged. A driver is about to make keys of it, unless it is dropped. */
void limen_layer_note_report(const struct limen_layer *layer, const struct limen_event *event,
			     bool is_dropped, u64 now)
{
	const struct limen_record *record = event->record;
	struct limen_state *state;
	size_t i;

	if (event->is_key)
		return;
	spin_lock(&layer->memory->lock);
	state = limen_state_get(layer, event->subject, now);
	for (i = 0; state && i < sizeof(record->keys.bits); i++) {
		state->judged.pressed[i] = is_dropped ? 0 : record->pressed.bits[i];
		state->judged.earlier[i] = state->judged.down[i];
		state->judged.down[i] = is_dropped ? 0 : record->keys.bits[i];
	}
	spin_unlock(&layer->memory->lock);
}

/*
 * Whether the last report showed this very press, and all that is down beside
 * it. A driver takes a report's keys in turn, so those of the report before
 * may not be up yet. Each press in a report is good for one key.
 */
static bool take_judged_press(const struct limen_layer *layer, const struct limen_event *event, u64 now)
{
	const struct limen_record *record = event->record;
	struct limen_state *state;
	u8 unseen = 0;
	size_t i;

	spin_lock(&layer->memory->lock);
	state = limen_state_get(layer, event->subject, now);
	for (i = 0; state && i < sizeof(record->keys.bits); i++) {
		unseen |= record->pressed.bits[i] & ~state->judged.pressed[i];
		unseen |= record->keys.bits[i] & ~(state->judged.down[i] | state->judged.earlier[i]);
		state->judged.pressed[i] &= ~record->pressed.bits[i];
	}
	spin_unlock(&layer->memory->lock);
	return state && !unseen;
}

/* To be asked once for each event. A policy that reads no key has had its say on the transfer. */
bool limen_layer_skips(const struct limen_layer *layer, const struct limen_event *event, u64 now)
{
	return limen_layer_exempts(layer, event) ||
	       (event->is_key && (!reads_keys(layer) || take_judged_press(layer, event, now)));
}
