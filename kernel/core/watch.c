// SPDX-License-Identifier: GPL-2.0
/* Tells each reader of /dev/limen about drops. Nothing goes to the kernel's log. */

#include <linux/cred.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "core.h"

#define QUEUED_DROPS 1024

struct watcher {
	struct list_head list;
	bool with_payload;
	unsigned int written, read;
	u32 lost;
	struct limen_drop drops[QUEUED_DROPS];
};

static LIST_HEAD(watchers);
unsigned int limen_payload_watchers;
static DEFINE_SPINLOCK(watchers_lock);
static DECLARE_WAIT_QUEUE_HEAD(news);

int limen_watch_start(struct file *file, bool with_payload)
{
	struct watcher *watcher = kvzalloc(sizeof(*watcher), GFP_KERNEL);

	if (!watcher)
		return -ENOMEM;
	watcher->with_payload = with_payload;
	if (cmpxchg(&file->private_data, NULL, watcher)) {
		kvfree(watcher);
		return -EBUSY;
	}
	spin_lock_irq(&watchers_lock);
	list_add(&watcher->list, &watchers);
	WRITE_ONCE(limen_payload_watchers, limen_payload_watchers + with_payload);
	spin_unlock_irq(&watchers_lock);
	return 0;
}

int limen_watch_release(struct inode *inode, struct file *file)
{
	struct watcher *watcher = file->private_data;

	if (!watcher)
		return 0;
	spin_lock_irq(&watchers_lock);
	list_del(&watcher->list);
	WRITE_ONCE(limen_payload_watchers, limen_payload_watchers - watcher->with_payload);
	spin_unlock_irq(&watchers_lock);
	kvfree_sensitive(watcher, sizeof(*watcher));
	return 0;
}

static bool has_news(const struct watcher *watcher)
{
	return READ_ONCE(watcher->written) != READ_ONCE(watcher->read);
}

static bool take(struct watcher *watcher, struct limen_drop *drop)
{
	bool found;

	spin_lock_irq(&watchers_lock);
	found = has_news(watcher);
	if (found)
		*drop = watcher->drops[watcher->read++ % QUEUED_DROPS];
	spin_unlock_irq(&watchers_lock);
	return found;
}

ssize_t limen_watch_read(struct file *file, char __user *buffer, size_t size, loff_t *position)
{
	struct watcher *watcher = READ_ONCE(file->private_data);
	struct limen_drop drop;

	if (!watcher || size < sizeof(drop))
		return -EINVAL;
	while (!take(watcher, &drop)) {
		if (file->f_flags & O_NONBLOCK)
			return -EAGAIN;
		if (wait_event_interruptible(news, has_news(watcher)))
			return -ERESTARTSYS;
	}
	return copy_to_user(buffer, &drop, sizeof(drop)) ? -EFAULT : sizeof(drop);
}

__poll_t limen_watch_poll(struct file *file, poll_table *table)
{
	struct watcher *watcher = READ_ONCE(file->private_data);

	poll_wait(file, &news, table);
	return watcher && has_news(watcher) ? EPOLLIN | EPOLLRDNORM : 0;
}

static void describe(struct limen_drop *drop, const struct limen_event *event)
{
	const struct limen_record *record = event->record;

	drop->time = ktime_get_real_ns();
	drop->kind = event->kind;
	drop->length = record->length;
	strscpy(drop->device, event->name, sizeof(drop->device));
	if (record->has_direction && record->from_device)
		drop->flags |= LIMEN_DROP_FROM_DEVICE;
	if (record->has_address) {
		drop->flags |= LIMEN_DROP_HAS_USB;
		drop->bus = record->bus;
		drop->address = record->address;
	}
	if (record->has_device) {
		drop->vendor = record->device[8] | record->device[9] << 8;
		drop->product = record->device[10] | record->device[11] << 8;
	}
	if (record->has_peer) {
		drop->flags |= LIMEN_DROP_HAS_PEER;
		memcpy(drop->peer, record->peer, sizeof(drop->peer));
	}
	if (event->is_call) {
		drop->flags |= LIMEN_DROP_HAS_PROCESS;
		drop->pid = task_tgid_nr(current);
		drop->uid = from_kuid(&init_user_ns, current_uid());
		strscpy(drop->comm, current->group_leader->comm, sizeof(drop->comm));
	}
}

static void queue(struct watcher *watcher, const struct limen_drop *drop,
		  const struct limen_event *event)
{
	struct limen_drop *place = &watcher->drops[watcher->written % QUEUED_DROPS];

	if (watcher->written - watcher->read == QUEUED_DROPS) {
		watcher->lost++;
		return;
	}
	*place = *drop;
	place->lost = watcher->lost;
	if (watcher->with_payload) {
		place->payload_bytes = min3(event->record->payload.count, event->payload_bytes,
					    (u32)sizeof(place->payload));
		memcpy(place->payload, event->record->payload.bytes, place->payload_bytes);
	}
	watcher->lost = 0;
	watcher->written++;
}

void limen_watch_tell(const struct limen_event *event, const struct limen_layer *layer,
		      enum limen_reason reason, u32 index)
{
	struct limen_drop drop = { .reason = reason, .index = index };
	struct watcher *watcher;

	if (list_empty(&watchers))
		return;
	describe(&drop, event);
	strscpy(drop.layer, layer->header->name, sizeof(drop.layer));
	if (layer->header->monitor)
		drop.flags |= LIMEN_DROP_MONITORED;

	spin_lock(&watchers_lock);
	list_for_each_entry(watcher, &watchers, list)
		queue(watcher, &drop, event);
	spin_unlock(&watchers_lock);
	wake_up_interruptible(&news);
}
