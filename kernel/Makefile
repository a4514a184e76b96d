# SPDX-License-Identifier: GPL-2.0
KERNELRELEASE ?= $(shell uname -r)
KDIR ?= /lib/modules/$(KERNELRELEASE)/build

modules:
	+./build-modules $(KDIR)

clean:
	$(MAKE) -C $(KDIR) M=$(CURDIR) clean

# Those that build are installed, even if others do not.
install:
	+./build-modules $(KDIR); status=$$?; \
	$(MAKE) -C $(KDIR) M=$(CURDIR) INSTALL_MOD_DIR=updates modules_install && \
	depmod $(if $(INSTALL_MOD_PATH),-b $(INSTALL_MOD_PATH)) $(KERNELRELEASE) && exit $$status

.PHONY: modules clean install
