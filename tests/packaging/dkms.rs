//! A kernel's installation does not hang on Limen's modules.

use crate::harness::*;
use crate::root::Root;

const ALL: &str = "limen limen_bluetooth limen_dma limen_nfc limen_open limen_pci limen_scsi limen_usb";

/// Installs the kernel as if it were new, after a change to it, and gives the modules that it then has.
fn install_kernel(root: &Root, change: &str, missing: &str) -> String {
    root.ok(&format!("dkms unbuild limen/1.0 -k $kernel; cd /usr/src/linux-headers-*-common/include; {change}"));
    root.sh("dpkg-reconfigure linux-image-$kernel").exits(0).says(&format!("for this kernel: {missing}\n"));
    // The headers' package, and each later boot, run DKMS again.
    root.sh("dkms autoinstall -k $kernel; dkms status").exits(0).says("installed");
    assert_eq!(root.sh("depmod $kernel").exits(0).err, "");
    modules(root)
}

fn modules(root: &Root) -> String {
    root.ok(r"sed -n 's|^updates/dkms/\([a-z_]*\).*|\1|p' /lib/modules/$kernel/modules.dep | sort | xargs")
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn a_kernel_is_installed_whichever_modules_fail_to_build() {
    if !have_root() {
        return;
    }
    let root = Root::new();
    let installed = root.sh("dpkg -i /packages/*.deb").exits(0);
    assert!(!installed.err.contains("not built"), "{}", installed.err);
    assert_eq!(modules(&root), ALL);

    let some = install_kernel(&root, "echo '#error' | tee -a linux/iommu.h net/nfc/nci_core.h", "limen_dma limen_nfc");
    assert_eq!(some, "limen limen_bluetooth limen_open limen_pci limen_scsi limen_usb");
    let core = ALL.replace(" limen_pci", "");
    assert_eq!(install_kernel(&root, "echo '#error' >>linux/miscdevice.h", &core), "limen_pci");
    assert_eq!(install_kernel(&root, "rm /usr/bin/*gcc-12", ALL), "");

    root.ok("dpkg --purge limen-dkms; test ! -e /var/lib/dkms/limen");
}
