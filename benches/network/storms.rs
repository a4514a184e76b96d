//! How long the whole command `limen quarantine` takes while the daemon is under each kind of load.

use std::net::TcpStream;
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Duration;

use limen_lab::Home;

use crate::load::{during_a_dhcp_flood, fill_the_table, large_rules, name_large_files};
use crate::maker::mud;
use crate::samples::{Samples, milliseconds, table, target};
use crate::site::{Site, discover, end, url};

const ROUNDS: usize = 21;

type Storm = fn(&Site) -> Samples;

/// Of device 0, while device 1 makes the storm.
fn time_quarantines(site: &Site) -> Samples {
    let mut samples = Samples::default();
    for _ in 0..ROUNDS {
        samples.0.push(milliseconds(|| drop(site.limen(&["quarantine", &Home::mac(0)]).exits(0))));
        assert!(!site.passes(0, end(0), 7001));
        site.limen(&["quarantine", "--lift", &Home::mac(0)]).exits(0);
        thread::sleep(Duration::from_millis(20));
    }
    samples
}

fn beside(site: &Site, storm: impl FnOnce() + Send) -> Samples {
    thread::scope(|scope| {
        scope.spawn(storm);
        time_quarantines(site)
    })
}

fn with_new_names(site: &Site) -> Samples {
    let request = |n: u64, name: &str| discover(0x0200_0001_0000 + n, &url("camera"), name);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.send(1, &(0..1000).map(|n| request(n, "old")).collect::<Vec<_>>());
    thread::sleep(Duration::from_secs(3));
    beside(site, || {
        for n in 0..100 {
            site.send(1, &[request(n, "new")]);
            thread::sleep(Duration::from_millis(10));
        }
    })
}

fn with_idle_clients(site: &Site) -> Samples {
    site.get("GET / HTTP/1.0");
    let _controls = [(); 2].map(|()| UnixStream::connect(site.files.path("run/control")).unwrap());
    let _pages = site.home.gateway.run(|| [(); 40].map(|()| TcpStream::connect("127.0.0.1:8520").unwrap()));
    time_quarantines(site)
}

pub fn run() {
    let storms: [(&str, bool, Storm); 7] = [
        ("None", false, time_quarantines),
        ("30,000 DHCP requests a second", false, |site| during_a_dhcp_flood(site, 1, || time_quarantines(site))),
        ("2,200 made-up hosts", false, |site| beside(site, || fill_the_table(site, 1))),
        ("Three unsigned files of over 900 kB", false, |site| {
            name_large_files(site, 1);
            time_quarantines(site)
        }),
        ("100,000 addresses in `rules`, and devices join", true, |site| {
            beside(site, || {
                for n in 0..4 {
                    site.send(1, &[discover(0x0200_0001_0000 + n, &url("missing"), "")]);
                    thread::sleep(Duration::from_millis(200));
                }
            })
        }),
        ("1,000 devices, and 100 new host names", false, with_new_names),
        ("42 idle clients", false, with_idle_clients),
    ];
    table("`limen quarantine` during a storm", &["Storm", "Whole command, ms", "Slowest, ms"]);
    let mut slowest: f64 = 0.0;
    for (name, has_large_rules, storm) in storms {
        let mut site = Site::new(2);
        let settings = if has_large_rules { large_rules(&site) } else { String::new() };
        site.start(&settings);
        let samples = storm(&site);
        let most = samples.0.iter().copied().fold(0.0, f64::max);
        println!("| {name} | {samples} | {most:.0} |");
        slowest = slowest.max(most);
    }
    println!();
    target("The slowest of all, in ms", slowest, 100.0);
}
