//! `limen learn --update`, on a network.

use std::fs;

use crate::learning::{SITE, learn};
use crate::recordings::assert_valid;
use crate::rig::*;
use crate::support::*;
use crate::widening::{Frames, Learned, lookup_at, session, visit};

fn written(name: &str, text: &str) -> Learned {
    let files = Files::new();
    Learned { file: files.write(name, text), files, said: String::new() }
}

fn update(policy: &Learned, frames: Frames) -> Run {
    learn(&[&policy.files.capture("more", &frames), "-d", "02:00:00:00:00:0a", "--update", &policy.file])
}

const EDITED: &str = "# The hall camera.
policy network
default drop

# No telemetry, please.
drop if peer.name == \"*.ads.example\"
cloud:   allow limit 8/minute if from_device and tcp.dstport == 443 and peer.name == \"api.example\"  # mine
";

#[test]
fn what_is_new_is_added_and_comments_and_edits_stay() {
    let policy = written("camera.limen", EDITED);
    let (known, new) = (visit("api.example", "203.0.113.1", 443), visit("fw.example", "203.0.113.2", 80));
    let day =
        [known.clone(), known.clone(), known.clone(), visit("x.ads.example", "203.0.113.3", 443), new.clone()].concat();
    let day = [day, lookup_at(GATEWAY, "check.example", "203.0.113.4")].concat();
    update(&policy, day.clone())
        .says("`replies`, `fw.example-tcp-80`")
        .says("the lookup of check.example")
        .says("over the limit of `cloud`");
    let text = policy.text();
    assert!(
        text.starts_with(EDITED)
            && text.matches("ads.example").count() == 1
            && text.matches("api.example").count() == 1,
        "{text}"
    );
    policy.passes([known, new].concat()).stops(visit("x.ads.example", "203.0.113.3", 443));
    update(&policy, day).says("nothing is new");
    assert_eq!(policy.text(), text);
}

#[test]
fn what_a_policy_has_is_evidence_with_what_is_new() {
    let pool = |address| [visit("api.example", "203.0.113.1", 443), session(DEVICE, CLOUD.at(address), 8_886)].concat();
    let policy =
        Learned::from(&[[pool("198.51.100.1"), visit("eu.api.cam.example", "203.0.113.2", 443)].concat()], &[]);
    policy.stops(pool("198.51.100.3"));
    update(&policy, [pool("198.51.100.2"), visit("us.api.cam.example", "203.0.113.3", 443)].concat());
    policy.passes(pool("198.51.100.3")).passes(visit("ap.api.cam.example", "203.0.113.4", 443));
    assert_eq!(policy.text().matches("if reply").count(), 1);
}

#[test]
fn a_last_rule_that_drops_everything_stays_last_and_line_ends_stay() {
    let policy =
        written("a.limen", "\u{feff}policy network\r\ndefault drop\r\nallow if peer.dns\r\n# The rest.\r\ndrop");
    update(&policy, visit("api.example", "203.0.113.1", 443));
    policy.passes(visit("api.example", "203.0.113.1", 443));
    assert!(
        policy.text().ends_with("\r\n\r\n# The rest.\r\ndrop") && !policy.text().replace("\r\n", "").contains('\n')
    );
}

#[test]
fn a_mud_file_keeps_its_entries_and_stays_valid() {
    if !have_tools(&["yanglint"]) || corpus().is_none() {
        return;
    }
    let policy = written("a.json", "");
    let [old, new] = [visit("api.example", "203.0.113.1", 443), visit("n1.stream.example", "203.0.113.2", 443)];
    learn(&[&policy.files.capture("first", &old), "--plain", "-o", &policy.file]);
    let entries =
        |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()["ietf-access-control-list:acls"].clone();
    let before = entries(&policy.text());
    update(&policy, [old.clone(), new.clone()].concat());
    update(&policy, [new.clone(), lookup_at(GATEWAY, "check.example", "203.0.113.4")].concat());
    assert_eq!(entries(&policy.text()), before);
    assert_valid(&policy.passes([old, new.clone()].concat()).file, true);

    let commented =
        written("b.json", &format!("// Mine.\n{}", fs::read_to_string(example("thermostat.json")).unwrap()));
    let (capture, text) = (commented.files.capture("more", &new), commented.text());
    limen(&[&["learn", &capture, "--update", &commented.file][..], &SITE].concat()).exits(2).says("not plain JSON");
    assert_eq!(commented.text(), text);
}

#[test]
fn the_result_can_go_elsewhere_and_a_fault_changes_nothing() {
    let policy = written("camera.limen", EDITED);
    let (capture, other) =
        (policy.files.capture("more", &visit("fw.example", "203.0.113.2", 80)), policy.files.path("other"));
    learn(&[&capture, "--update", &policy.file, "-o", &other]);
    assert!(fs::read_to_string(&other).unwrap().contains("fw.example"));
    learn(&[&capture, "--update", &policy.file, "-o", "-"]).says("fw.example-tcp-80: allow");
    limen(&["learn", &capture, "--update", &shipped("compute")]).exits(2).says("system calls");
    limen(&["learn", &capture, "--update", &policy.files.path("missing")]).exits(2).says("cannot read");
    limen(&["learn", &capture, "--update", &policy.file, "-d", "02:00:00:00:00:99"]).exits(2);
    assert_eq!(policy.text(), EDITED);
}
