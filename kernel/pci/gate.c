// SPDX-License-Identifier: GPL-2.0
/*
 * While the gate is closed, a PCI function that arrives may not master the bus,
 * and is reserved for a driver that does not exist. The daemon lets it in by
 * clearing `driver_override`; see crates/peripherals/src/gate/cards.rs.
 * `drivers_autoprobe` would not do, as the PCI core attaches drivers itself.
 */

#include <linux/module.h>
#include <linux/pci.h>

#define NO_DRIVER "limen-blocked"

static bool closed;
module_param(closed, bool, 0644);
MODULE_PARM_DESC(closed, "PCI functions that arrive wait to be let in");

static int reserve(struct pci_dev *pci)
{
#ifdef LIMEN_HAS_device_set_driver_override
	return device_set_driver_override(&pci->dev, NO_DRIVER);
#else
	return driver_set_override(&pci->dev, &pci->driver_override, NO_DRIVER, strlen(NO_DRIVER));
#endif
}

/* No driver can match yet. A virtual function is made by the driver of one that was let in. */
static int hold(struct notifier_block *block, unsigned long event, void *dev)
{
	struct pci_dev *pci = to_pci_dev(dev);

	if (event != BUS_NOTIFY_ADD_DEVICE || !READ_ONCE(closed) || pci->is_virtfn)
		return NOTIFY_DONE;
	pci_clear_master(pci);
	/* An arrival cannot be refused, so a shortage of memory is waited out. */
	while (reserve(pci) == -ENOMEM)
		schedule_timeout_uninterruptible(HZ / 10);
	return NOTIFY_OK;
}

static struct notifier_block notifier = { .notifier_call = hold };

static int __init start(void)
{
	return bus_register_notifier(&pci_bus_type, &notifier);
}

static void __exit stop(void)
{
	bus_unregister_notifier(&pci_bus_type, &notifier);
}

module_init(start);
module_exit(stop);
MODULE_DESCRIPTION("Limen: a gate on PCI devices that are plugged in");
MODULE_LICENSE("GPL");
