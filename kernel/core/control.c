// SPDX-License-Identifier: GPL-2.0
/* /dev/limen, through which the stack of policies is swapped and read back. */

#include <linux/miscdevice.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "core.h"

DEFINE_MUTEX(limen_mutex);
struct limen_stack __rcu *limen_stack;
bool limen_screen_locked;

static struct limen_stack *stack_in_force(void)
{
	return rcu_dereference_protected(limen_stack, lockdep_is_held(&limen_mutex));
}

/* Hooks are armed before a stack needs them, and disarmed only after it has gone. */
static int install(struct limen_request *request)
{
	struct limen_stack *old, *stack = NULL;
	int error;

	if (request->size) {
		stack = limen_stack_create(request, request->fault);
		if (IS_ERR(stack))
			return PTR_ERR(stack);
	}

	mutex_lock(&limen_mutex);
	old = stack_in_force();
	error = limen_hooks_widen(stack ? stack->kinds : 0, request->fault);
	if (error) {
		limen_hooks_narrow(old ? old->kinds : 0);
		mutex_unlock(&limen_mutex);
		limen_stack_destroy(stack);
		return error;
	}
	if (stack && old)
		limen_stack_inherit(stack, old);
	if (stack)
		__module_get(THIS_MODULE);
	limen_decisions_suspend();
	rcu_assign_pointer(limen_stack, stack);
	limen_decisions_resume();
	synchronize_rcu();
	limen_hooks_narrow(stack ? stack->kinds : 0);
	limen_hooks_refresh((old ? old->kinds : 0) | (stack ? stack->kinds : 0));
	mutex_unlock(&limen_mutex);

	if (old)
		module_put(THIS_MODULE);
	limen_stack_destroy(old);
	return 0;
}

static void set_locked(bool is_locked)
{
	const struct limen_stack *stack;

	mutex_lock(&limen_mutex);
	stack = stack_in_force();
	if (is_locked != limen_screen_locked) {
		limen_decisions_suspend();
		WRITE_ONCE(limen_screen_locked, is_locked);
		limen_decisions_resume();
		limen_hooks_refresh(stack ? stack->kinds : 0);
	}
	mutex_unlock(&limen_mutex);
}

static int exempt(struct limen_request *request)
{
	const struct limen_stack *stack;
	int error;

	mutex_lock(&limen_mutex);
	stack = stack_in_force();
	limen_decisions_suspend();
	error = limen_exemptions_replace(u64_to_user_ptr(request->address), request->size);
	limen_decisions_resume();
	if (!error)
		limen_hooks_refresh(stack ? stack->kinds : 0);
	mutex_unlock(&limen_mutex);
	return error;
}

static size_t status_size(const struct limen_stack *stack)
{
	size_t size = sizeof(struct limen_status);
	const struct limen_layer *layer;

	size += limen_hooks_describe(NULL) * sizeof(struct limen_hook_status);
	if (stack) {
		limen_each_layer(layer, stack)
			size += layer->size + limen_layer_counts(layer) * sizeof(struct limen_tally);
	}
	return size;
}

static void describe(const struct limen_stack *stack, struct limen_status *status)
{
	const struct limen_layer *layer;
	void *next = status + 1;
	size_t i;

	status->locked = READ_ONCE(limen_screen_locked);
	status->hooks = limen_hooks_describe(next);
	next += status->hooks * sizeof(struct limen_hook_status);
	if (!stack)
		return;
	status->layers = stack->layer_count;
	limen_each_layer(layer, stack) {
		struct limen_count *count = layer->memory->counts;
		struct limen_tally *tally = next + layer->size;
		struct limen_layer_header *header = next;

		memcpy(next, layer->header, layer->size);
		header->unjudged = 0;
		for (i = 0; i < limen_layer_counts(layer); i++, tally++, count++) {
			u64 unjudged = atomic64_read(&count->unjudged);

			header->unjudged += unjudged;
			tally->dropped = atomic64_read(&count->dropped);
			tally->events = atomic64_read(&count->judged) + unjudged;
			tally->bytes = atomic64_read(&count->bytes);
		}
		next = tally;
	}
}

static int report(struct limen_request *request)
{
	struct limen_status *status;
	u64 room = request->size;
	int error = 0;

	mutex_lock(&limen_mutex);
	request->size = status_size(stack_in_force());
	status = kvzalloc(request->size, GFP_KERNEL);
	if (status)
		describe(stack_in_force(), status);
	mutex_unlock(&limen_mutex);

	if (!status)
		return -ENOMEM;
	if (request->size <= room &&
	    copy_to_user(u64_to_user_ptr(request->address), status, request->size))
		error = -EFAULT;
	kvfree(status);
	return error;
}

static int serve(int (*handle)(struct limen_request *), void __user *argument)
{
	struct limen_request request;
	int error;

	if (copy_from_user(&request, argument, sizeof(request)))
		return -EFAULT;
	request.fault[0] = '\0';
	error = handle(&request);
	return copy_to_user(argument, &request, sizeof(request)) ? -EFAULT : error;
}

static long control_ioctl(struct file *file, unsigned int command, unsigned long address)
{
	static const struct limen_version version = { LIMEN_CONTROL_VERSION, LIMEN_RECORD_FINGERPRINT };
	u32 __user *argument = (void __user *)address;
	u32 flag;

	switch (command) {
	case LIMEN_VERSION:
		return copy_to_user(argument, &version, sizeof(version)) ? -EFAULT : 0;
	case LIMEN_INSTALL:
		return serve(install, argument);
	case LIMEN_STATUS:
		return serve(report, argument);
	case LIMEN_SET_LOCKED:
		if (get_user(flag, argument))
			return -EFAULT;
		set_locked(flag);
		return 0;
	case LIMEN_WATCH:
		return get_user(flag, argument) ?: limen_watch_start(file, flag);
	case LIMEN_EXEMPT:
		return serve(exempt, argument);
	case LIMEN_REVISION:
		return put_user(LIMEN_CONTROL_REVISION, argument);
	}
	return -ENOTTY;
}

static int control_open(struct inode *inode, struct file *file)
{
	file->private_data = NULL;
	return capable(CAP_SYS_ADMIN) ? stream_open(inode, file) : -EPERM;
}

static const struct file_operations control_operations = {
	.owner = THIS_MODULE,
	.open = control_open,
	.release = limen_watch_release,
	.read = limen_watch_read,
	.poll = limen_watch_poll,
	.unlocked_ioctl = control_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
};

static struct miscdevice control_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "limen",
	.mode = 0600,
	.fops = &control_operations,
};

static int __init limen_init(void)
{
	int error;

	limen_program_init();
	error = limen_hooks_init();
	if (error)
		return error;
	error = misc_register(&control_device);
	if (error)
		limen_hooks_exit();
	return error;
}

/* A stack in force holds the module, so there is none to free. */
static void __exit limen_exit(void)
{
	misc_deregister(&control_device);
	limen_hooks_exit();
	mutex_lock(&limen_mutex);
	limen_exemptions_replace(NULL, 0);
	mutex_unlock(&limen_mutex);
}

module_init(limen_init);
module_exit(limen_exit);
MODULE_DESCRIPTION("Limen's firewall for peripherals");
MODULE_LICENSE("GPL");
