//! The kernel's own drivers, unmodified, under the module.

use std::time::Duration;

use crate::cards::{FAR, FAR_IPV6, INTEL, KERNEL, Pair, VIRTIO, sysfs, total, words};
use crate::harness::count;
use crate::rig::{CHECKED, Guest, in_guest_with};

const PAIRS: [Pair; 3] = [Pair::new("e1000", 0x10), Pair::new("e1000e", 0x12), Pair::new(VIRTIO, 0x14)];
const HEADERS_ONLY: &str = "--headers-only";
const DISK: &str = "0000:00:16.0";

/// How much each of these counters grows while a script runs.
fn growth<const N: usize>(guest: &Guest, script: &str, counters: [&str; N]) -> [u64; N] {
    let before = guest.protected();
    guest.ok(script);
    let after = guest.protected();
    counters.map(|counter| total(&after, counter) - total(&before, counter))
}

fn carry(guest: &Guest, pair: &Pair, flags: &str) {
    let bytes = count(2, 100) as u64 * (1 << 20);
    let lends = flags == HEADERS_ONLY && pair.model != VIRTIO;
    pair.each(guest, &format!("limen dma protect $card {flags}"));
    let near = pair.link(guest);
    guest.sh(&format!("limen dma release {near}")).exits(3).says(&format!("{near} is up"));
    guest.sh(&format!("limen dma release {}", pair.addresses()[1])).exits(3).says("another network namespace");
    assert!(guest.protected().iter().all(|card| card["copies"] == if lends { "headers" } else { "everything" }));

    // A pool is warm once it has met the deepest queue, which a later round may be the first to bring.
    let counters = ["maps", "unmaps", "bytes_copied_to_device", "bytes_copied_from_device", "bytes_not_copied"];
    let rounds = (1..=12).map(|round| (round, growth(guest, &format!("pump {FAR} 1 {bytes} {bytes}"), counters)));
    let (round, [_, unmaps, filled, copied, spared]) =
        rounds.into_iter().find(|(_, grown)| grown[0] == 0).expect("it warms up");
    let (status, share) = (guest.protected(), copied as f64 / (2 * bytes) as f64);
    println!("{}: warm in round {round}, {} KiB, {share:.3} copied", pair.model, total(&status, "pool_bytes") >> 10);
    assert_eq!([unmaps, total(&status, "fallbacks"), total(&status, "failures")], [0; 3]);
    assert!(if lends { share <= 0.25 && spared > bytes } else { share >= 1.0 && spared == 0 });

    // A buffer to receive into is filled at each map, unless it is known to be blank. On page_pool it stays mapped.
    let is_pooled = guest.sh("xz -dcf $(modinfo -n virtio_net) | grep -q page_pool_create").status == 0;
    let filled = filled as f64 / (2 * bytes) as f64;
    println!("{}: {filled:.3} copied to the cards; virtio_net is on page_pool: {is_pooled}", pair.model);
    assert!(if pair.model != VIRTIO || is_pooled { filled < 1.25 } else { filled > 1.9 });
}

/// What a firewall finds changed under it: in how many packets, and at what least offset.
fn changes(guest: &Guest) -> [u64; 2] {
    let read = format!(
        "modprobe rig_firewall; pump {FAR} 1 0 100000
        (cd /sys/module/rig_firewall/parameters; cat bytes_read packets_changed first_change); rmmod rig_firewall"
    );
    let figures: Vec<u64> = guest.ok(&read).lines().map(|line| line.parse().unwrap()).collect();
    assert!(figures[0] > 100_000);
    [figures[1], figures[2]]
}

fn inspect(guest: &Guest, pair: &Pair) {
    let spared = |address: &str| growth(guest, &format!("pump {address} 1 0 100000"), ["bytes_not_copied"])[0];
    let near = guest.ok(&format!("ls {}/net", sysfs(&pair.addresses()[0])));
    assert_eq!(changes(guest)[0], 0);
    assert!(spared(FAR_IPV6) > 50_000);
    let classifier = format!("tc filter add dev {near} ingress u32 match u32 0 0 at 1000");
    guest.ok(&format!("tc qdisc add dev {near} ingress; {classifier}"));
    assert_eq!(spared(FAR), 0);
    guest.ok(&format!("tc qdisc del dev {near} ingress"));
    // The driver now moves every frame to a new skb, before the payload is there.
    guest.ok("echo 2000 >/sys/module/e1000e/parameters/copybreak");
    assert!(spared(FAR) > 50_000);
    guest.ok(&format!("echo 256 >/sys/module/e1000e/parameters/copybreak; ip link set {near} mtu 4000"));
    guest.until(&format!("grep -qx up /sys/class/net/{near}/operstate; pump {FAR} 1 1 1"));
    assert_eq!(spared(FAR), 0);

    // The control: a firewall that reads more than was promised.
    pair.each(guest, "limen dma release $card --force; limen dma protect $card --inspect 300 --cap 4 --huge-pages");
    pair.link(guest);
    assert!(matches!(changes(guest), [(1..), 300]));
}

/// A socket that is never read holds only so many payloads where they arrived.
fn hoard(guest: &Guest) {
    // What `pump` would send to fetch 7 MiB, which is 5,070 frames.
    let plan: String =
        [1u64, 0, 7 << 20, 0].iter().flat_map(|n| n.to_le_bytes()).map(|byte| format!("\\x{byte:02x}")).collect();
    let script = format!(
        "sizes=/proc/sys/net/ipv4/tcp_rmem; usual=$(cat $sizes); echo 4096 67108864 67108864 >$sizes
        bash -ec 'exec 3<>/dev/tcp/192.0.2.2/9; printf \"{plan}\" >&3; until ss -tnH | grep -q CLOSE-WAIT; do sleep 1; done'
        echo $usual >$sizes"
    );
    let frames = growth(guest, &script, ["bytes_not_copied"])[0] / (1514 - 128);
    // A few are short, and a few come twice.
    assert!((3_900..4_200).contains(&frames), "{frames}");
}

fn store(guest: &Guest) {
    guest.ok(&format!("modprobe nvme; limen dma protect {DISK} --cap 1"));
    let disk = guest.until("ls /dev/nvme?n1");
    // Huge pages make segments that no pool can serve. The other reads are in small, scattered and odd pieces.
    let script = format!(
        "head -c {} /dev/urandom >/tmp/data; dd if=/tmp/data of={disk} bs=4M oflag=direct
        for size in 4M 28k 1536; do dd if={disk} bs=$size count=200 iflag=direct | head -c 300000 | cmp -n 300000 - /tmp/data; done
        cmp -n $(wc -c </tmp/data) {disk} /tmp/data; rm /tmp/data",
        count(4, 32) << 20
    );
    let [fallbacks, unmaps, failures, spared] =
        growth(guest, &script, ["fallbacks", "unmaps", "failures", "bytes_not_copied"]);
    assert!(spared > 0, "whole pages are written from where they lie");
    assert!(fallbacks > 0 && unmaps >= fallbacks && failures == 0, "{fallbacks} {unmaps} {failures}");
    guest.ok(&format!("mkswap {disk}; swapon {disk}"));
    guest.sh(&format!("limen dma release {DISK} --force")).exits(3).says(&format!("{disk} is mounted"));
    // Removing it lets go of the module.
    guest.ok(&format!("swapoff {disk}; echo 1 >{}/remove; rmmod limen_dma", sysfs(DISK)));
}

/// What the module's kinds of memory come to, in KiB. A leak of any one thing in each cycle would show.
fn kernel_memory(guest: &Guest) -> [i64; 3] {
    let script = r"sleep 1; echo 3 >/proc/sys/vm/drop_caches; echo 1 >/proc/sys/vm/stat_refresh
        sed -n 's/^\(MemFree\|VmallocUsed\|Percpu\): *//p' /proc/meminfo; sed -n 's/^ *count: *//p' /proc/zoneinfo";
    let figures: Vec<i64> = guest.ok(script).lines().map(|line| words(line)[0].parse().unwrap()).collect();
    [-figures[0] - 4 * figures[3..].iter().sum::<i64>(), figures[1], figures[2]]
}

fn cycle(guest: &Guest, pair: &Pair) {
    let (card, cycles) = (&pair.addresses()[0], count(3, 50));
    let up = format!("ip link set $(ls {}/net) up", sysfs(card));
    let run = |cycles| {
        guest.ok(&format!(
            "for i in $(seq {cycles}); do limen dma protect {card}; {up}; limen dma release {card} --force; done"
        ))
    };
    run(1);
    let before = kernel_memory(guest);
    run(cycles);
    let after = kernel_memory(guest);
    let grown = [0, 1, 2].map(|figure| after[figure] - before[figure]);
    println!("{cycles} cycles: KiB used, in vmalloc and per processor grew by {grown:?}");
    // Each cycle has 512 KiB of pools, 168 KiB for the device and 28 KiB for the processors.
    assert!(grown[1] < 256 && grown[2] < 512, "{grown:?}");
    // Free memory wanders by as much as a few cycles would leak.
    assert!(cycles < 50 || grown[0] < 2048, "{grown:?}");
    assert_eq!(guest.ok("cat /sys/module/limen_dma/refcnt"), "0");
}

fn squeeze(guest: &Guest, pair: &Pair) {
    let before = total(&guest.protected(), "pool_bytes");
    // Both run the shrinkers. The slow one reclaims as a shortage would, and fails when there is no more to be had.
    guest.ok(["echo 2 >/proc/sys/vm/drop_caches", "echo 1G >/sys/fs/cgroup/memory.reclaim || :"][count(0, 1)]);
    let after = guest.protected();
    println!(
        "{}: pressure took the pools from {} to {} KiB",
        pair.model,
        before >> 10,
        total(&after, "pool_bytes") >> 10
    );
    assert!(total(&after, "pool_bytes") < before && total(&after, "unmaps") > 0);
    guest.ok(&format!("pump {FAR} 1 500000 500000"));
}

#[test]
fn cards_and_a_disk_work_from_the_pools_and_leave_nothing_behind() {
    let files = crate::harness::Files::new();
    let image = files.write("disk", vec![0; 32 << 20]);
    let disk = format!("-drive file={image},if=none,id=disk,format=raw -device nvme,drive=disk,serial=disk,addr=16");
    let qemu = format!("{INTEL} {disk} {}", PAIRS.each_ref().map(Pair::arguments).concat());
    in_guest_with(&format!("{CHECKED} {KERNEL}"), &words(&qemu), |guest| {
        guest.patience = Duration::from_secs(900);
        guest.ok("modprobe -a e1000 e1000e virtio_net");
        guest.serve_far();
        store(guest);
        for pair in &PAIRS {
            // By default no payload stays where the card could change it, between a peek and a read.
            if pair.model == "e1000" || count(0, 1) == 1 {
                carry(guest, pair, "");
                pair.each(guest, "limen dma release $card --force");
            }
            carry(guest, pair, HEADERS_ONLY);
            match pair.model {
                "e1000e" => inspect(guest, pair),
                VIRTIO => squeeze(guest, pair),
                _ => hoard(guest),
            }
            pair.each(guest, "limen dma release $card --force");
        }
        cycle(guest, &PAIRS[0]);
    });
}
