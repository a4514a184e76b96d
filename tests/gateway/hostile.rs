//! URLs, servers and storms that mean harm.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use limen_lab::Home;
use limen_lab::frames::{self, End};

use crate::harness::*;
use crate::maker::{Page, mud};
use crate::site::*;

#[test]
fn no_url_reaches_inside_and_no_answer_lifts_a_policy_or_holds_up_another_device() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    let inside = site.home.gateway.run(|| TcpListener::bind("[::]:443")).unwrap();
    inside.set_nonblocking(true).unwrap();
    let pages = [
        ("in", Page::Redirect("https://inside.example/x".into()), "not a public address"),
        ("plain", Page::Redirect("http://maker.example/x".into()), "is not HTTPS"),
        ("round", Page::Redirect("/round.json".into()), "more than 5 redirects"),
        ("slow", Page::Slow, "took too long"),
        ("huge", Page::Huge, "larger than 1 MiB"),
        ("broken", Page::Status(500), "answered 500"),
        ("html", Page::File("<html>".into()), "line 1"),
        ("language", Page::File("policy network\ndefault allow".into()), "line 1"),
        ("unknown", Page::File(mud(&[1]).replace("\"operator\"", "\"operand\"").into()), "operand"),
        ("gone", Page::Status(404), "no such file"),
    ];
    pages.iter().for_each(|(name, page, _)| site.server.put(&format!("/{name}.json"), page.clone()));
    let hosts = [
        "127.0.0.1",
        "[::1]",
        "0x7f.1",
        "2130706433",
        "[::ffff:192.168.77.1]",
        "inside.example",
        "198.51.100.1",
        "[fd00:77::1]",
    ];
    let urls = hosts
        .map(|host| (format!("https://{host}/x"), "not a public address"))
        .into_iter()
        .chain(pages.iter().map(|page| (url(page.0), page.2)));
    let urls: Vec<_> = urls.chain([("https://203.0.113.81/x".into(), "certificate")]).zip(0x0200_0000_0100..).collect();
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.server.put("/moved.json", Page::Redirect("camera.json".into()));
    site.server.put("/moved.p7s", Page::Redirect(url("camera").replace("json", "p7s")));
    site.start("fetch-seconds = 6");
    site.send(1, &urls.iter().map(|((url, _), mac)| discover(*mac, url, "")).collect::<Vec<_>>());
    site.announce(0, &url("moved"));
    site.await_device(0, "state", "confined");
    assert!(
        !site.log().iter().any(|entry| entry["message"] == "the server took too long"),
        "it waited for the slow server"
    );
    for ((_, why), mac) in &urls {
        let found = site.await_mac(&limen_network::Mac(*mac).to_string(), "problem", why);
        assert!(found["state"] == "waiting" && found["next_fetch"].as_u64() > found["seen"].as_u64(), "{found}");
    }
    assert!(inside.accept().is_err());
    assert_eq!(site.server.requests().iter().filter(|request| request.0 == "/broken.json").count(), 1, "it backs off");

    for (_, page, why) in pages.iter().filter(|page| page.0 != "slow" && page.0 != "language") {
        site.server.put("/moved.json", page.clone());
        site.limen(&["refresh", &Home::mac(0)]).exits(0);
        assert_eq!(site.await_device(0, "problem", why)["state"], "confined");
    }
    site.expect(&[(0, CLOUD, 7001, true), (0, STRANGER, 7001, false)]);

    site.start("permit-fetch = '192.168.77.1'");
    until("a permitted address is tried", || inside.accept().ok());
}

#[test]
fn a_storm_of_requests_takes_bounded_memory_and_fetches_and_displaces_no_device() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(3);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.start("max-devices = 200\nfetches-per-minute = 120");
    site.announce(0, &url("camera"));
    site.await_device(0, "addresses", "192.168.77.10");
    site.await_device(0, "state", "confined");
    let (mut rng, start, mut memory) = (fastrand::Rng::with_seed(6), std::time::Instant::now(), Vec::new());
    for _ in 0..count(6, 60) {
        let request =
            |_| discover(0x0200_0000_0000 | rng.u64(1 << 16..1 << 40), &url(&rng.u32(..).to_string()), "storm");
        site.send(1, &(0..3000).map(request).collect::<Vec<_>>());
        assert!(site.devices().len() <= 200);
        memory.push(site.memory("Pss_Anon"));
    }
    assert!(memory.iter().all(|&megabytes| megabytes < 64.0), "{memory:?}");
    assert!(site.server.requests().len() as f64 <= 122.0 + 2.0 * start.elapsed().as_secs_f64());
    until("a real device still gets in", || {
        site.announce(2, &url("camera"));
        site.devices().into_iter().find(|device| device["device"] == Home::mac(2) && device["state"] == "confined")
    });
    site.expect(&[(0, CLOUD, 7001, true), (0, STRANGER, 7001, false), (2, STRANGER, 7001, false)]);
    let status = site.limen(&["status", "--json"]).json();
    assert!(
        status["devices"].as_array().unwrap().len() <= 200 && status["manager"]["crowded_out"].as_u64() > Some(1000)
    );
}

#[test]
fn a_device_cannot_speak_for_another() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    site.start("");
    site.announce(0, &url("camera"));
    site.await_device(0, "state", "waiting");
    let request = |from: u64, about: u64, relay: u8| {
        let mut message = frames::dhcp(1, about, &[&[161, 10][..], b"https://a/"].concat());
        message[24] = relay;
        End::new(from, &format!("192.168.77.{}", from & 0xff)).udp(
            End::new(0x0200_0000_7701, "192.168.77.1"),
            (67, 67),
            &message,
        )
    };
    site.send(0, &[request(0x0200_0000_770a, 0x0200_0000_0001, 10)]);
    site.send(1, &[request(0x0200_0000_770b, 0x0200_0000_0002, 0), request(0x0200_0000_770b, 0x0200_0000_0003, 10)]);
    site.await_mac("02:00:00:00:00:03", "state", "waiting");
    assert_eq!(site.devices().iter().filter(|device| device["state"] == "waiting").count(), 2);
}

#[test]
fn workers_have_no_privilege_and_come_back_and_the_socket_is_roots() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.start("");
    // A compiler ends when it has been idle for a moment.
    let workers = until("only four workers stay", || Some(site.processes()[1..].to_vec()).filter(|all| all.len() == 4));
    for id in &workers {
        let read = || fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        let status = until("it has confined itself", || Some(read()).filter(|status| status.contains("Seccomp:\t2")));
        let wanted =
            ["Uid:\t65534\t65534\t65534", "Gid:\t65534\t65534\t65534", "CapPrm:\t0000000000000000", "NoNewPrivs:\t1"];
        assert!(wanted.iter().all(|line| status.contains(line)), "{status}");
        tool("kill", &["-KILL", &id.to_string()]);
    }
    for (path, mode) in [("run/control", 0o600), ("state", 0o700), ("state/store", 0o600)] {
        let found = fs::metadata(site.files.path(path)).unwrap();
        assert_eq!((found.uid(), found.permissions().mode() & 0o777), (0, mode), "{path}");
    }
    site.announce(0, &url("camera"));
    site.await_device(0, "state", "confined");
    assert!(site.get("GET /metrics HTTP/1.0").contains("camera.json"));
    let workers = site.processes();
    site.daemon = None;
    let is_gone =
        |id: &u32| fs::read_to_string(format!("/proc/{id}/status")).map_or(true, |status| status.contains("zombie"));
    until("the workers have gone with it", || workers.iter().all(is_gone).then_some(()));
}

#[test]
fn each_workers_policy_refuses_what_it_has_no_need_of() {
    let (files, directory) = (Files::new(), repository().join("crates/gateway/src/workers"));
    let [base, listener, fetcher, page] = ["worker", "listener", "fetcher", "page"]
        .map(|name| fs::read_to_string(directory.join(format!("{name}.limen"))).unwrap());
    let forbidden = "errno EPERM execve, execveat, fork, ptrace, bpf, io_uring_setup, kill, unlinkat, renameat, mkdirat
        errno EPERM socket if arg0 in { AF_UNIX, AF_PACKET, AF_NETLINK }\nerrno EPERM openat if arg2 & (O_WRONLY | O_RDWR | O_CREAT)\n";
    for (own, more) in [
        (listener, "errno EPERM socket, openat, sendto, sendmsg\nerrno EPERM write if arg0 in { 0, 3 }"),
        (fetcher, "errno EPERM listen"),
        (page, "errno EPERM socket, connect, openat"),
        (String::new(), "errno EPERM socket, connect, openat"),
    ] {
        let tighter = base.replace("default errno EPERM", &format!("default errno EPERM\n{forbidden}{more}"));
        limen(&["diff", &files.write("old", base.clone() + &own), &files.write("new", tighter + &own)]).exits(0);
    }
}
