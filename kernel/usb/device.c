// SPDX-License-Identifier: GPL-2.0
/*
 * What the USB core knows of a device. A hook cannot take the device's lock,
 * so this reads only what lasts as long as the device: the descriptors that it
 * gave, and never its struct usb_interface.
 */

#include <linux/scatterlist.h>
#include <linux/slab.h>

#include "usb.h"

static u32 class_of(const struct usb_interface_descriptor *interface)
{
	return interface->bInterfaceClass << 16 | interface->bInterfaceSubClass << 8 |
	       interface->bInterfaceProtocol;
}

/* While a device is enumerated, nothing runs beside the thread that reads these. */
static unsigned int configurations_read(const struct usb_device *device)
{
	unsigned int count = 0;

	while (device->config && device->rawdescriptors &&
	       count < device->descriptor.bNumConfigurations && device->rawdescriptors[count])
		count++;
	return count;
}

static void add_interface(struct limen_record *record, const struct usb_interface_descriptor *interface)
{
	const u8 *class = &interface->bInterfaceClass;
	unsigned int i;

	if (record->interface_count < U16_MAX)
		record->interface_count++;
	for (i = 0; i < 3 && record->interface_order.count < sizeof(record->interface_order.bytes); i++)
		record->interface_order.bytes[record->interface_order.count++] = class[i];
	if (!limen_list_add(&record->interfaces, class_of(interface)))
		record->has_interfaces = LIMEN_UNREADABLE;
}

/* From the same bytes as sysfs shows. */
static void describe_layout(struct limen_record *record, const struct usb_device *device)
{
	unsigned int count = configurations_read(device), i;

	if (!count)
		return;
	record->has_layout = LIMEN_PRESENT;
	record->has_interfaces = LIMEN_PRESENT;
	record->interface_count = 0;
	record->interface_order.count = 0;
	record->interfaces.count = 0;
	for (i = 0; i < count; i++) {
		const u8 *data = device->rawdescriptors[i];
		/* The length is still the device's own word if the core gave up on it. */
		size_t left = min_t(size_t, le16_to_cpu(device->config[i].desc.wTotalLength), ksize(data));

		for (; limen_descriptor_fits(data, left); left -= data[0], data += data[0]) {
			if (data[1] == USB_DT_INTERFACE && data[0] >= USB_DT_INTERFACE_SIZE)
				add_interface(record, (const void *)data);
		}
		if (left) {
			record->has_layout = LIMEN_UNREADABLE;
			record->has_interfaces = LIMEN_UNREADABLE;
		}
	}
	limen_list_finish(&record->interfaces);
}

#define describe_string(event, member, device) do {				\
	const char *text = READ_ONCE((device)->member);				\
										\
	if (limen_reads(event, has_##member) && text && *text) {		\
		(event)->record->has_##member = LIMEN_PRESENT;			\
		limen_set_text((event)->record->member, text);			\
	}									\
} while (0)

/* limen_event_begin(), for an event of this device and of this interface, if any. */
bool limen_usb_begin(struct limen_event *event, struct usb_device *device,
		     const struct usb_interface_descriptor *interface)
{
	struct limen_record *record;

	event->subject = device;
	event->name = dev_name(&device->dev);
	event->connected = device->connect_time;
	if (!limen_event_begin(event))
		return false;

	record = event->record;
	record->has_address = LIMEN_PRESENT;
	record->bus = device->bus->busnum;
	record->address = device->devnum;
	record->root_hub = !device->parent;
	record->has_device = device->descriptor.bLength ? LIMEN_PRESENT : LIMEN_ABSENT;
	memcpy(record->device, &device->descriptor, sizeof(record->device));
	describe_string(event, serial, device);
	describe_string(event, product, device);
	describe_string(event, manufacturer, device);
	if (limen_reads(event, has_port)) {
		record->has_port = LIMEN_PRESENT;
		record->port = device->portnum;
		limen_set_text(record->port_name, event->name);
		limen_set_text(record->devpath, device->devpath);
		record->connect_type.count = 0;
	}
	limen_usb_describe_age(event);
	if (limen_reads(event, has_layout) || limen_reads(event, has_interfaces))
		describe_layout(record, device);
	if (interface)
		limen_usb_describe_interface(record, interface);
	return true;
}
EXPORT_SYMBOL_GPL(limen_usb_begin);

void limen_usb_describe_interface(struct limen_record *record,
				  const struct usb_interface_descriptor *interface)
{
	record->has_interface = LIMEN_PRESENT;
	record->interface = class_of(interface);
	record->interface_number = interface->bInterfaceNumber;
	record->setting = interface->bAlternateSetting;
}

/* A setting is in use if its endpoints are the device's. */
static int rank(const struct usb_device *device, const struct usb_host_interface *setting)
{
	const struct usb_host_endpoint *first = setting->desc.bNumEndpoints ? setting->endpoint : NULL;
	int number = first ? usb_endpoint_num(&first->desc) : 0;

	if (first && (first == READ_ONCE(device->ep_in[number]) || first == READ_ONCE(device->ep_out[number])))
		return 2;
	return !setting->desc.bAlternateSetting;
}

static const struct usb_host_interface *find_in(const struct usb_device *device,
						const struct usb_host_config *configuration,
						limen_setting_test *fits, unsigned int key)
{
	const struct usb_host_interface *best = NULL;
	unsigned int i, j;

	for (i = 0; i < min_t(u8, configuration->desc.bNumInterfaces, USB_MAXINTERFACES); i++) {
		const struct usb_interface_cache *cache = configuration->intf_cache[i];

		for (j = 0; cache && j < cache->num_altsetting; j++) {
			const struct usb_host_interface *setting = &cache->altsetting[j];

			if (fits(setting, key) && (!best || rank(device, setting) > rank(device, best)))
				best = setting;
		}
	}
	return best;
}

/* In any configuration. */
const struct usb_host_interface *limen_usb_find_setting(const struct usb_device *device,
							limen_setting_test *fits, unsigned int key)
{
	unsigned int count = configurations_read(device), i;
	const struct usb_host_interface *found = NULL;

	for (i = 0; i < count && !found; i++)
		found = find_in(device, &device->config[i], fits, key);
	return found;
}
EXPORT_SYMBOL_GPL(limen_usb_find_setting);

/* In any setting of any configuration. It is asked of most transfers, so it makes no call. */
bool limen_usb_has_class(const struct usb_device *device, u8 class)
{
	unsigned int count = configurations_read(device), i, j, k;

	for (i = 0; i < count; i++) {
		const struct usb_host_config *configuration = &device->config[i];

		for (j = 0; j < min_t(u8, configuration->desc.bNumInterfaces, USB_MAXINTERFACES); j++) {
			const struct usb_interface_cache *cache = configuration->intf_cache[j];

			for (k = 0; cache && k < cache->num_altsetting; k++) {
				if (cache->altsetting[k].desc.bInterfaceClass == class)
					return true;
			}
		}
	}
	return false;
}
EXPORT_SYMBOL_GPL(limen_usb_has_class);

static bool has_endpoint(const struct usb_host_interface *setting, unsigned int address)
{
	return limen_usb_endpoint(setting, address);
}

static bool has_number(const struct usb_host_interface *setting, unsigned int number)
{
	return setting->desc.bInterfaceNumber == number;
}

static const struct usb_interface_descriptor *owner_in(const struct usb_host_config *configuration,
						       const struct usb_host_endpoint *endpoint)
{
	unsigned int i, j;

	for (i = 0; i < min_t(u8, configuration->desc.bNumInterfaces, USB_MAXINTERFACES); i++) {
		const struct usb_interface_cache *cache = configuration->intf_cache[i];

		for (j = 0; cache && j < cache->num_altsetting; j++) {
			const struct usb_host_interface *setting = &cache->altsetting[j];

			if (setting->endpoint && endpoint >= setting->endpoint &&
			    endpoint < setting->endpoint + setting->desc.bNumEndpoints)
				return &setting->desc;
		}
	}
	return NULL;
}

/*
 * The setting that the transfer's endpoint is a part of, or NULL for endpoint 0.
 * Each setting of each configuration has its own, so the answer never changes.
 */
const struct usb_interface_descriptor *limen_usb_owner_of(const struct urb *urb)
{
	unsigned int count = urb->ep == &urb->dev->ep0 ? 0 : configurations_read(urb->dev), i;
	const struct usb_interface_descriptor *found = NULL;

	for (i = 0; i < count && !found; i++)
		found = owner_in(&urb->dev->config[i], urb->ep);
	return found;
}

/* NULL if the transfer is for the whole device. */
const struct usb_interface_descriptor *limen_usb_interface_of(const struct urb *urb)
{
	const struct usb_host_config *configuration = READ_ONCE(urb->dev->actconfig);
	unsigned int key = limen_usb_endpoint_address(urb);
	limen_setting_test *fits = has_endpoint;
	const struct usb_interface_descriptor *owner = limen_usb_owner_of(urb);
	const struct usb_host_interface *found;

	if (owner)
		return owner;
	if (!usb_endpoint_num(&urb->ep->desc)) {
		const u8 *setup = urb->setup_packet;
		u8 recipient = setup[0] & USB_RECIP_MASK;

		if ((setup[0] & USB_TYPE_MASK) == USB_TYPE_VENDOR ||
		    (recipient != USB_RECIP_INTERFACE && recipient != USB_RECIP_ENDPOINT))
			return NULL;
		fits = recipient == USB_RECIP_INTERFACE ? has_number : has_endpoint;
		key = setup[4];
	}
	if (!configuration && !configurations_read(urb->dev))
		return NULL;
	found = find_in(urb->dev, configuration ?: urb->dev->config, fits, key);
	return found ? &found->desc : NULL;
}

/* False if the processor cannot reach the buffer. */
bool limen_usb_copy(const struct urb *urb, size_t offset, void *to, size_t size)
{
	if (urb->num_sgs)
		return !size || sg_pcopy_to_buffer(urb->sg, urb->num_sgs, to, size, offset) == size;
	if (urb->transfer_buffer)
		memcpy(to, urb->transfer_buffer + offset, size);
	return urb->transfer_buffer;
}
EXPORT_SYMBOL_GPL(limen_usb_copy);
