//! A policy of any number of rules, in each format.

use serde_json::{Value, json};

pub type Format = (&'static str, fn(usize) -> String);

pub const ALL: [Format; 9] = [
    ("network", network),
    ("MUD", mud),
    ("syscalls", syscalls),
    ("OCI", oci),
    ("Kubernetes", kubernetes),
    ("Firecracker", firecracker),
    ("peripherals", peripherals),
    ("USBGuard", usbguard),
    ("usbtables", usbtables),
];

pub fn joined(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

fn network(rules: usize) -> String {
    let rule = |n| format!("allow if udp.port == {} and peer.name == \"n{n}.example\"\n", n % 9);
    format!("policy network\ndefault drop\n{}", joined(rules, rule))
}

pub fn mud(rules: usize) -> String {
    let entry = |n| {
        let matches = json!({
            "ipv4": { "ietf-acldns:dst-dnsname": format!("n{n}.example") },
            "udp": { "destination-port": { "operator": "eq", "port": n % 9 } },
        });
        json!({ "name": format!("e{n}"), "matches": matches, "actions": { "forwarding": "accept" } })
    };
    let list =
        json!({ "name": "out", "type": "ipv4-acl-type", "aces": { "ace": (0..rules).map(entry).collect::<Value>() } });
    let policy = json!({ "access-lists": { "access-list": [{ "name": "out" }] } });
    let head = json!({ "mud-version": 1, "mud-url": "https://maker.example/thing", "from-device-policy": policy });
    json!({ "ietf-mud:mud": head, "ietf-access-control-list:acls": { "acl": [list] } }).to_string()
}

fn syscalls(rules: usize) -> String {
    format!("policy syscalls\ndefault kill\n{}", joined(rules, |n| format!("allow ioctl if arg1 == {}\n", 3 * n)))
}

fn profile(rules: usize) -> Value {
    let rule = |n| {
        let argument = json!({ "index": 1, "op": "SCMP_CMP_EQ", "value": 3 * n });
        json!({ "names": ["ioctl"], "action": "SCMP_ACT_ALLOW", "args": [argument] })
    };
    json!({ "defaultAction": "SCMP_ACT_ERRNO", "syscalls": (0..rules).map(rule).collect::<Value>() })
}

fn oci(rules: usize) -> String {
    profile(rules).to_string()
}

fn kubernetes(rules: usize) -> String {
    let resource = json!({ "kind": "SeccompProfile", "metadata": { "name": "app" }, "spec": profile(rules) });
    serde_yaml_ng::to_string(&resource).unwrap()
}

fn firecracker(rules: usize) -> String {
    let rule = |n| json!({ "syscall": "ioctl", "args": [{ "index": 1, "type": "dword", "op": "eq", "val": 3 * n }] });
    let filter: Value = (0..rules).map(rule).collect();
    json!({ "vmm": { "default_action": "trap", "filter_action": "allow", "filter": filter } }).to_string()
}

fn peripherals(rules: usize) -> String {
    let rule = |n| format!("drop if usb.idVendor == {} and usb.idProduct == {}\n", 3 * n, n % 1000);
    format!("policy peripherals\ndefault allow\n{}", joined(rules, rule))
}

fn usbguard(rules: usize) -> String {
    joined(rules, |n| format!("allow id {:04x}:{:04x}\n", 3 * n, n % 1000))
}

fn usbtables(rules: usize) -> String {
    joined(rules, |n| format!("usbtables -a r{n} -v serial=s{n} -t drop\n"))
}
