//! What a release stored opens whole. tests/stored says how each file was made.

use limen_lab::Home;

use crate::site::*;

/// The manufacturer's server has none of the files, so all that is enforced was stored.
fn site_with(files: &[&str]) -> Site {
    let site = Site::new(7);
    site.copy_stored(files);
    site
}

#[test]
fn fetched_files_approvals_and_quarantines_of_version_1_are_in_force() {
    if !have_lab() {
        return;
    }
    let mut site = site_with(&["network.json", "network-files"]);
    site.start("waiting = 'nothing'");
    let states: Vec<_> = (0..4).map(|device| site.await_device(device, "state", "")["state"].clone()).collect();
    assert_eq!(states, ["confined", "confined", "waiting", "quarantined"]);
    for device in [0, 1] {
        site.look_up_the_cloud(device);
    }
    site.expect(&[
        (0, CLOUD, 7001, true),
        (0, CLOUD, 7003, false),
        (1, CLOUD, 7002, true),
        (1, CLOUD, 7001, false),
        (2, CLOUD, 7003, false),
        (3, CLOUD, 7001, false),
    ]);

    // An update that widens, and a file that is not signed, were waiting.
    for name in ["signed", "waiting"] {
        site.limen(&["approve", &url(name)]).exits(0);
    }
    for device in [0, 2] {
        site.look_up_the_cloud(device);
    }
    site.expect(&[(0, CLOUD, 7003, true), (2, CLOUD, 7003, true), (2, CLOUD, 7001, false), (3, CLOUD, 7003, false)]);
}

#[test]
fn applied_policies_of_version_1_mean_what_they_did() {
    if !have_lab() {
        return;
    }
    let site = site_with(&["network-applied.json"]);
    site.configure("");
    site.limen(&["restore"]).exits(0).says("are in force");
    let status = site.limen(&["status", "--json"]).exits(0).json();
    let policies: Vec<_> = [4, 5]
        .iter()
        .flat_map(|&number| {
            let device =
                status["devices"].as_array().unwrap().iter().find(|device| device["device"] == Home::mac(number));
            device.unwrap()["policies"].as_array().unwrap()
        })
        .map(|policy| (policy["name"].as_str().unwrap(), policy["monitor"] == true))
        .collect();
    assert_eq!(policies, [("default", false), ("ports", false), ("default", false), ("watch", true)]);
    site.look_up_the_cloud(4);
    site.expect(&[
        (4, CLOUD, 7001, true),
        // It was written as `7000 | 2`.
        (4, CLOUD, 7002, false),
        (4, STRANGER, 7001, false),
        // It was written as `203.0.113.10/26`.
        (5, CLOUD, 7000, true),
        (5, STRANGER, 7000, false),
        // The interface is closed.
        (6, CLOUD, 7000, false),
    ]);
}
