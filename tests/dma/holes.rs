//! What a device gets away with under the kernel's own DMA, under the module and under the library.

use crate::cards::{FAR, INTEL, KERNEL, Pair, VIRTIO, sysfs, total, words};
use crate::harness::count;
use crate::rig::{CHECKED, Guest, in_guest_with, in_guests_of};

const EDU: &str = "-device edu,dma_mask=0xffffffffffff";

/// Those of these trials of `rig_edu` in which the device had its way.
fn open(guest: &Guest, edu: &str, trials: &str) -> String {
    let results =
        guest.ok(&format!("cd {}/trials; for trial in {trials}; do echo $trial; cat $trial; done", sysfs(edu)));
    words(&results)
        .chunks(2)
        .filter(|result| result[1] != "closed")
        .map(|result| result[0])
        .collect::<Vec<_>>()
        .join(" ")
}

const EVERY_TRIAL: &str = "read_beside write_beside write_late write_after_check write_read_only read_write_only \
    lose_unwritten overstep_pages write_pooled_page";

fn give_to_vfio(guest: &Guest, address: &str) {
    guest.ok(&format!(
        "cd {}; [ ! -e driver ] || echo {address} >driver/unbind
        echo vfio-pci >driver_override; echo {address} >/sys/bus/pci/drivers_probe",
        sysfs(address)
    ));
}

#[test]
fn the_holes_that_linux_leaves_are_closed_by_the_module_and_by_the_library() {
    let (edu, cards) = ("0000:00:10.0", Pair::new("e1000", 0x11));
    let with_ats = format!("-device {VIRTIO},ats=on,bus=bay,romfile=");
    let qemu = format!("{INTEL} {EDU},addr=10 {} -device pcie-root-port,id=bay,addr=13 {with_ats}", cards.arguments());
    in_guest_with(&format!("{CHECKED} {KERNEL}"), &words(&qemu), |guest| {
        guest.ok("modprobe -a rig_edu vfio_pci vfio_iommu_type1");
        let controls = "read_beside write_beside write_late write_after_check";
        assert_eq!((guest.audited_mode(edu), open(guest, edu, controls)), ("lazy".into(), controls.into()));
        guest.set_domain(edu, "identity");
        assert_eq!(guest.audited_mode(edu), "passthrough");
        assert_eq!(open(guest, edu, "write_read_only overstep_pages"), "write_read_only overstep_pages");
        guest.set_domain(edu, "DMA");
        assert_eq!(guest.audited_mode(edu), "strict");
        assert_eq!(open(guest, edu, controls), "read_beside write_beside write_after_check");
        assert_eq!(open(guest, edu, "lose_unwritten overstep_pages write_pooled_page"), "write_pooled_page");
        // Only newer kernels give Intel's IOMMU pages that are only writable.
        let unavoidable = open(guest, edu, "read_write_only");
        // The rig's own virtio devices are in groups, and do not use the IOMMU.
        assert_eq!(guest.audited_mode("0000:00:02.0"), "off");
        guest.sh("limen audit").exits(1).says("0000:01:00.0/config has ATS enabled").says("interrupts are remapped");
        guest.sh("setpriv --reuid 1000 limen audit").exits(1).says("which takes root").says("only by root");

        guest.sh("limen dma protect 00:02.0 --force").exits(3).says("ACCESS_PLATFORM");
        guest.sh("limen dma protect 00:1f.2").exits(3).says("shares IOMMU group");
        guest.sh("limen dma protect 01:00.0").exits(3).says("uses ATS");
        guest.sh("limen dma protect ../lo").exits(2).says("is no PCI device");
        guest.sh(&format!("limen dma release {edu}")).exits(2).says("is not protected");
        guest.sh(&format!("limen dma protect {edu}")).exits(3).says("in use").says("rig_edu");

        guest.sh(&format!("limen dma protect {edu} --force --cap 513")).exits(2).says("512");
        guest.ok(&format!("limen dma protect {edu} --force --cap 512; limen dma release {edu} --force"));
        guest.ok(&format!("limen dma protect {edu} --force --cap 1"));
        // A number, a size and an offset into a page; then the fallbacks and the pages mapped in place, so far.
        for (buffers, expected) in [
            ("1 65537 0", [1, 0]),
            ("16 65536 1", [1, 0]),
            ("17 65536 1", [2, 0]),
            ("17 61440 0", [2, 15]),
            ("1 65536 0", [2, 31]),
        ] {
            // Each processor keeps some idle slots to itself, so the edge is sharp only on one.
            guest.ok(&format!("taskset 1 echo {buffers} >{}/trials/hold", sysfs(edu)));
            let status = guest.protected();
            assert_eq!([total(&status, "fallbacks"), total(&status, "bytes_not_copied") / 4096], expected, "{buffers}");
        }
        guest.ok(&format!("limen dma release {edu} --force"));

        // With no pools, everything takes the fallback.
        for cap in [64, 0] {
            guest.sh(&format!("limen dma protect {edu} --force --cap {cap}")).exits(0).says("copying everything");
            assert_eq!(guest.audited_mode(edu), "protected");
            assert_eq!(open(guest, edu, EVERY_TRIAL), unavoidable);
            assert_eq!(total(&guest.protected(), "fallbacks") > 0, cap == 0);
            if cap == 0 {
                let mapped: u32 = guest.ok(&format!("cat {}/trials/exhaust", sysfs(edu))).parse().unwrap();
                let status = guest.protected();
                assert!((12_000..12_288).contains(&mapped), "{mapped} granules fit below the bus's own addresses");
                assert_eq!([total(&status, "failures"), total(&status, "other_bytes")], [1, 4096]);
                guest.sh(&format!("limen dma protect {edu} --force")).exits(2).says("protected already");
                guest.sh(&format!("setpriv --reuid 1000 limen dma release {edu} --force")).exits(3).says("only root");
            } else {
                // Linux 6.1 refuses this, and 6.12 does not.
                guest.ok(&format!(
                    "cd {}; echo {edu} >driver/unbind; echo identity >iommu_group/type || :
                    echo {edu} >/sys/bus/pci/drivers_probe",
                    sysfs(edu)
                ));
                assert_eq!(open(guest, edu, "write_beside"), "", "a change of its group's type leaves it protected");
            }
            guest.ok(&format!("limen dma release {edu} --force"));
        }

        guest.sh(&format!("limen dma protect {edu} --force >/dev/null; limen status")).exits(0).says(edu);
        guest.sh("limen remove --all").exits(3).says(&format!("{edu} stays protected"));
        assert_eq!(open(guest, edu, "write_beside"), "", "a device that is in use stays protected");
        guest.ok(&format!("echo {edu} >{}/driver/unbind", sysfs(edu)));
        guest.sh("limen remove --all").exits(0).says(edu);
        guest.ok(&format!("echo {edu} >/sys/bus/pci/drivers_probe"));
        assert_eq!(open(guest, edu, "write_beside"), "write_beside", "the kernel's own DMA works again");

        // A driver that will not take it again gets it back as it was.
        guest.ok("echo 1 >/sys/module/rig_edu/parameters/needs_pages");
        guest.sh(&format!("limen dma protect {edu} --force")).exits(3).says("it works as it did");
        assert_eq!((guest.protected().len(), open(guest, edu, "write_beside")), (0, "write_beside".into()));

        guest.drive(&format!("edu {edu}")).exits(1).says("is in use by rig_edu");
        guest.drive("edu 00:1f.2").exits(1).says("shares IOMMU group");
        let [from, to] = cards.addresses();
        [edu, &from, &to].iter().for_each(|address| give_to_vfio(guest, address));
        assert_eq!(guest.drive(&format!("edu {edu}")).exits(0).out.trim(), format!("open: {unavoidable}").trim());
        let frames = count(2000, 20_000);
        let said =
            guest.drive(&format!("e1000 {from} {to} {frames}")).exits(0).says(&format!("{frames} frames came intact"));
        println!("{}", said.out);
    });
}

/// Debian's 6.1 has no driver for it. The rig's own devices are needed before that is loaded, so they bypass it.
#[test]
fn virtio_iommu_also_keeps_a_device_from_reading_what_it_should_only_write() {
    if count(0, 1) == 0 {
        return println!("virtio-iommu is tried only under LIMEN_FULL, as it needs a second kernel");
    }
    let bus = "-device pxb-pcie,id=guarded,bus_nr=128 -device pcie-root-port,id=bay,bus=guarded";
    let qemu =
        format!("-accel tcg,thread=single -M default_bus_bypass_iommu=on -device virtio-iommu-pci {bus} {EDU},bus=bay");
    in_guests_of(&["6.12"], CHECKED, &words(&qemu), |guest| {
        let edu = "0000:81:00.0";
        guest.ok("modprobe -a virtio_iommu rig_edu vfio_pci; modprobe vfio_iommu_type1");
        guest.until(&format!("test -e {}/trials", sysfs(edu)));
        guest.ok(&format!("limen dma protect {edu} --force"));
        assert_eq!(open(guest, edu, EVERY_TRIAL), "");
        guest.ok(&format!("limen dma release {edu} --force"));
        guest.ok("echo 1 >/sys/module/vfio_iommu_type1/parameters/allow_unsafe_interrupts");
        give_to_vfio(guest, edu);
        assert_eq!(guest.drive(&format!("edu {edu}")).exits(0).out.trim(), "open:");
    });
}

#[test]
fn without_an_iommu_a_card_is_refused_and_goes_on_working() {
    let cards = Pair::new("e1000", 0x10);
    in_guest_with(CHECKED, &words(&cards.arguments()), |guest| {
        guest.ok("modprobe e1000");
        guest.serve_far();
        let near = cards.link(guest);
        assert_eq!(guest.audited_mode(&cards.addresses()[0]), "off");
        guest.sh(&format!("limen dma protect {near} --force")).exits(3).says("no IOMMU").says("intel_iommu=on");
        guest.drive("edu 00:10.0").exits(1).says("no IOMMU");
        guest.ok(&format!("pump {FAR} 1 1000 1000"));
    });
}
