# In an OpenWrt tree with the `packages` feed: link this directory as package/limen.
include $(TOPDIR)/rules.mk

PKG_NAME:=limen
PKG_VERSION:=0.2.0
PKG_RELEASE:=1
PKG_LICENSE:=MIT OR Apache-2.0
PKG_LICENSE_FILES:=LICENSE-MIT LICENSE-APACHE
PKG_BUILD_DEPENDS:=rust/host bpf-headers
PKG_BUILD_PARALLEL:=1

include $(INCLUDE_DIR)/package.mk
include $(INCLUDE_DIR)/bpf.mk
include $(TOPDIR)/feeds/packages/lang/rust/rust-package.mk

CHECKOUT:=$(realpath $(CURDIR))/../..
CARGO_PKG_VARS+=CLANG=$(CLANG)

define Package/limen
  SECTION:=net
  CATEGORY:=Network
  SUBMENU:=Firewall
  TITLE:=Confines IoT devices to their MUD files
  DEPENDS:=@(aarch64||x86_64||arm) +ca-bundle +kmod-sched-core +kmod-sched-bpf $(BPF_DEPENDS)
endef

define Package/limen/conffiles
/etc/limen/
endef

define Build/Prepare
	git -C $(CHECKOUT) archive HEAD | $(TAR) -x -C $(PKG_BUILD_DIR)
endef

define Build/Compile
	$(call Build/Compile/Cargo,crates/limen,--no-default-features)
endef

define Package/limen/install
	$(INSTALL_DIR) $(1)/usr/bin $(1)/etc/init.d $(1)/etc/limen/anchors
	$(INSTALL_BIN) $(PKG_INSTALL_DIR)/bin/limen $(1)/usr/bin/
	$(INSTALL_BIN) ./limen.init $(1)/etc/init.d/limen
	$(INSTALL_CONF) ./limen.toml $(1)/etc/limen/
endef

define Package/limen/prerm
#!/bin/sh
[ -n "$$IPKG_INSTROOT" ] || [ "$$PKG_UPGRADE" = 1 ] || { /etc/init.d/limen stop; sleep 1; limen remove --all --keep; }
exit 0
endef

$(eval $(call BuildPackage,limen))
