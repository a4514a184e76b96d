// SPDX-License-Identifier: GPL-2.0
/*
 * Hooks, by ftrace. The verdict is taken in the callback, and only a drop
 * changes where the function goes. A hook in a driver that is not loaded is
 * armed as that driver comes, before any of it runs.
 */

#define pr_fmt(format) "limen: " format

#include "../callback.h"
#include "callers.h"
#include "core.h"

static LIST_HEAD(subsystems);
static u32 wanted_kinds;

#define each_hook(hook, subsystem) \
	for (hook = (subsystem)->hooks; hook < (subsystem)->hooks + (subsystem)->hook_count; hook++)

static void notrace intercept(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			      struct ftrace_regs *ftrace_regs)
{
	struct limen_hook *hook = container_of(ops, struct limen_hook, ops);
	bool drops;

	/* It holds off a grace period as rcu_read_lock() does, and takes no call. */
	rcu_read_lock_sched();
#define ARGUMENT(index) ftrace_regs_get_argument(ftrace_regs, index)
	drops = hook->drops ? hook->drops((void *)ARGUMENT(0), (void *)ARGUMENT(1)) :
		hook->drops_of_four((void *)ARGUMENT(0), ARGUMENT(1), ARGUMENT(2), ARGUMENT(3));
#undef ARGUMENT
	rcu_read_unlock_sched();
	if (drops)
		ftrace_regs_set_instruction_pointer(ftrace_regs, (unsigned long)hook->instead);
}

static void name_hook(const struct limen_hook *hook, char *name)
{
	snprintf(name, LIMEN_NAME_BYTES, "%s%s%s", hook->module ?: "", hook->module ? ":" : "",
		 hook->function);
}

/* It cannot go while the mutex is held, as its notification would wait. */
static struct module *loaded_module(const char *name)
{
	struct kobject *found = name ? kset_find_obj(THIS_MODULE->mkobj.kobj.kset, name) : NULL;
	struct module *module = found ? container_of(found, struct module_kobject, kobj)->mod : NULL;

	if (module && !module_is_live(module))
		module = NULL;
	kobject_put(found);
	return module;
}

static int arm(struct limen_hook *hook, struct module *owner, char *fault)
{
	char name[LIMEN_NAME_BYTES];
	unsigned long address;
	const char *culprit;
	int error;

	name_hook(hook, name);
	error = limen_symbol_find(hook->module, hook->function, &address);
	if (error == -ENOENT && hook->module && !owner)
		return 0;
	error = error ?: limen_callers_check(hook->module, hook->function, address, &culprit);
	if (error == -ENOEXEC)
		return limen_fault(fault, error, "cannot hook %s, as in this kernel %s goes round it", name, culprit);

	/* Not FTRACE_OPS_FL_RECURSION, which would let a nested packet pass. */
	hook->ops = (struct ftrace_ops){
		.func = intercept,
		.flags = LIMEN_CALLBACK_FLAGS | (hook->instead ? FTRACE_OPS_FL_IPMODIFY : 0),
	};
	error = error ?: ftrace_set_filter_ip(&hook->ops, address, 0, 0);
	error = error ?: register_ftrace_function(&hook->ops);
	if (error) {
		ftrace_free_filter(&hook->ops);
		/* To user space, EINVAL means a fault in its request. */
		return limen_fault(fault, error == -EINVAL ? -EBUSY : error, "cannot hook %s", name);
	}
	WRITE_ONCE(hook->owner, owner);
	hook->armed = true;
	return 0;
}

/* Returns once no callback is running. */
static void disarm(struct limen_hook *hook)
{
	if (!hook->armed)
		return;
	WRITE_ONCE(hook->owner, NULL);
	unregister_ftrace_function(&hook->ops);
	ftrace_free_filter(&hook->ops);
	hook->armed = false;
}

static int widen(struct limen_subsystem *subsystem, char *fault)
{
	struct limen_hook *hook;
	int error;

	each_hook(hook, subsystem) {
		if (!(hook->kinds & wanted_kinds) || hook->armed)
			continue;
		if (!subsystem->pinned && !try_module_get(subsystem->owner))
			return limen_fault(fault, -ENOPKG, "%s is being unloaded", subsystem->owner->name);
		subsystem->pinned = true;
		error = arm(hook, loaded_module(hook->module), fault);
		if (error)
			return error;
	}
	if (subsystem->started || !(subsystem->kinds & wanted_kinds))
		return 0;
	subsystem->started = true;
	return subsystem->start ? subsystem->start() : 0;
}

/* Even an error must be followed by limen_hooks_narrow(). */
int limen_hooks_widen(u32 kinds, char *fault)
{
	static const char *const names[LIMEN_KINDS] = {
		"plug", "interface", "usb", "scsi", "open", "hci", "l2cap", "nci"
	};
	struct limen_subsystem *subsystem;
	u32 unserved = kinds;
	int error = 0;

	list_for_each_entry(subsystem, &subsystems, list)
		unserved &= ~subsystem->kinds;
	if (unserved)
		return limen_fault(fault, -ENOPKG, "no loaded module hooks `%s`", names[__ffs(unserved)]);

	wanted_kinds |= kinds;
	list_for_each_entry(subsystem, &subsystems, list)
		error = error ?: widen(subsystem, fault);
	return error;
}

void limen_hooks_narrow(u32 kinds)
{
	struct limen_subsystem *subsystem;

	wanted_kinds = kinds;
	list_for_each_entry(subsystem, &subsystems, list) {
		size_t i = subsystem->hook_count;
		bool is_needed = false;

		while (i--) {
			if (subsystem->hooks[i].kinds & kinds)
				is_needed = true;
			else
				disarm(&subsystem->hooks[i]);
		}
		if (subsystem->started && !(subsystem->kinds & kinds)) {
			if (subsystem->stop)
				subsystem->stop();
			subsystem->started = false;
		}
		if (subsystem->pinned && !is_needed) {
			module_put(subsystem->owner);
			subsystem->pinned = false;
		}
	}
}

void limen_hooks_refresh(u32 kinds)
{
	struct limen_subsystem *subsystem;

	list_for_each_entry(subsystem, &subsystems, list) {
		if (subsystem->refresh && subsystem->kinds & kinds)
			subsystem->refresh();
	}
}

/* Counts the hooks that are needed, and describes them if there is somewhere to. */
u32 limen_hooks_describe(struct limen_hook_status *statuses)
{
	struct limen_subsystem *subsystem;
	struct limen_hook *hook;
	u32 count = 0;

	list_for_each_entry(subsystem, &subsystems, list) {
		each_hook(hook, subsystem) {
			if (!(hook->kinds & wanted_kinds))
				continue;
			if (statuses) {
				name_hook(hook, statuses[count].function);
				statuses[count].kinds = hook->kinds & wanted_kinds;
				statuses[count].armed = hook->armed;
			}
			count++;
		}
	}
	return count;
}

/* A driver that cannot be hooked is not let in. */
static int follow_module(struct notifier_block *block, unsigned long state, void *data)
{
	char fault[LIMEN_FAULT_BYTES];
	struct limen_subsystem *subsystem;
	struct module *module = data;
	struct limen_hook *hook;
	int error = 0;

	mutex_lock(&limen_mutex);
	list_for_each_entry(subsystem, &subsystems, list) {
		each_hook(hook, subsystem) {
			if (!hook->module || strcmp(hook->module, module->name))
				continue;
			if (state == MODULE_STATE_GOING)
				disarm(hook);
			else if (hook->armed)
				WRITE_ONCE(hook->owner, module);
			else if (hook->kinds & wanted_kinds)
				error = error ?: arm(hook, module, fault);
		}
	}
	if (error) {
		pr_err("%s, so %s cannot be loaded\n", fault, module->name);
		/* The notifier that refuses a module does not hear of its going. */
		list_for_each_entry(subsystem, &subsystems, list) {
			each_hook(hook, subsystem) {
				if (hook->owner == module)
					disarm(hook);
			}
		}
	}
	mutex_unlock(&limen_mutex);
	return notifier_from_errno(error);
}

static struct notifier_block module_notifier = { .notifier_call = follow_module };

int limen_hooks_init(void)
{
	int error = limen_judge_init() ?: register_module_notifier(&module_notifier);

	if (error)
		limen_judge_exit();
	return error;
}

void limen_hooks_exit(void)
{
	unregister_module_notifier(&module_notifier);
	limen_judge_exit();
}

int limen_subsystem_register(struct limen_subsystem *subsystem)
{
	mutex_lock(&limen_mutex);
	list_add_tail(&subsystem->list, &subsystems);
	mutex_unlock(&limen_mutex);
	return 0;
}
EXPORT_SYMBOL_GPL(limen_subsystem_register);

/* Its module is pinned while any of its hooks is needed, so none is armed. */
void limen_subsystem_unregister(struct limen_subsystem *subsystem)
{
	mutex_lock(&limen_mutex);
	list_del(&subsystem->list);
	mutex_unlock(&limen_mutex);
	/* A task may have been preempted on its way through an `instead`. */
	synchronize_rcu_tasks();
}
EXPORT_SYMBOL_GPL(limen_subsystem_unregister);
