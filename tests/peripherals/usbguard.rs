//! USBGuard's rules and settings mean what they do to its daemon.

use std::fs;
use std::sync::Arc;

use limen_peripherals::{Audit, AuditBackend};
use limen_policy::Source;

use crate::support::*;
use crate::traffic::*;

const ID: (u16, u16) = (0x1209, 0x00ab);
const MOUSE: [u8; 3] = [3, 1, 2];

#[test]
fn each_line_is_read_or_refused_as_by_usbguards_parser() {
    let Some(corpus) = corpus() else { return };
    let (mut read, mut named, mut rejected) = (0, 0, 0);
    for row in fs::read_to_string(corpus.join("RULE_ORACLE.tsv")).unwrap().lines().skip(1) {
        let [file, number, verdict] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let text = fs::read_to_string(corpus.join(file)).unwrap();
        let line = text.lines().nth(number.parse::<usize>().unwrap() - 1).unwrap();
        match (
            limen_peripherals::read(&Arc::new(Source::new("rules", &format!("block id 0000:0000\n{line}")))),
            verdict,
        ) {
            (Ok(found), _) if verdict == "accept" || line.trim() != line => {
                assert!(rules(&found.policy.to_string()).policy == found.policy, "{line}");
                found.compile().unwrap_or_else(|error| panic!("{error}"));
                read += 1;
            }
            (Err(refusal), "accept") => {
                let condition = refusal
                    .diagnostic
                    .message
                    .strip_suffix("` cannot be honoured")
                    .and_then(|start| start.rsplit('`').next());
                assert!(condition == Some("random") && line.contains("random"), "{refusal}");
                named += 1;
            }
            (Err(_), "reject") => rejected += 1,
            _ => panic!("{row}: {line}"),
        }
    }
    assert!(read > 750 && named > 30 && rejected == 75, "{read} read, {named} refused by name, {rejected} rejected");
}

#[test]
fn kicksecures_policies_let_in_one_keyboard_and_plain_storage() {
    let Some(policies) = corpus_files(&["kicksecure/rules"]) else { return };
    for policy in &policies {
        limen(&["check", policy]).exits(0);
        assert!(
            admits(policy, &descriptors(ID, &[DRIVE]), &[])
                && !admits(policy, &descriptors(ID, &[DRIVE, KEYBOARD]), &[])
        );
    }
    let (files, mut usb) = (Files::new(), Recording::usb());
    let plugged = [KEYBOARD, MOUSE, KEYBOARD].map(|class| usb.plug(&descriptors(ID, &[class]), &[]));
    assert_eq!(dropped(&policies[1], &usb.save(&files), &[]), [plugged[2], plugged[2] + 1]);
}

#[test]
fn set_operators_have_the_daemons_meaning() {
    let (files, device) = (Files::new(), descriptors(ID, &[KEYBOARD, MOUSE, MOUSE]));
    for (attributes, matches) in [
        ("with-interface 03:01:01", false),
        ("with-interface { 03:01:02 03:01:01 03:01:02 }", true),
        ("with-interface equals { 03:01:01 03:01:02 }", false),
        ("with-interface equals { 03:*:* 03:01:01 03:01:01 }", true),
        ("with-interface equals-ordered { 03:01:01 03:01:* 03:*:* }", true),
        ("with-interface equals-ordered { 03:01:02 03:01:01 03:01:02 }", false),
        ("with-interface all-of { 03:01:02 03:*:* }", true),
        ("with-interface all-of { 03:01:02 08:*:* }", false),
        ("with-interface one-of { 03:01:02 08:*:* }", true),
        ("with-interface none-of { 08:*:* 03:00:* }", true),
        ("with-interface match-all { 03:01:* 08:*:* }", true),
        ("with-interface match-all { 03:01:02 }", false),
        ("1209:* serial \"\" name none-of { \"a\\x22\" } label \"mine\" # a comment", true),
        ("id one-of { 1209:00ac 1209:00ab }", true),
        ("id { 1209:00ab 1209:00ab }", false),
        ("if one-of { false !allowed-matches(id *:*) }", true),
        ("if { true !true }", false),
    ] {
        assert_eq!(
            admits(&files.write("rules.conf", format!("allow {attributes}")), &device, &[]),
            matches,
            "{attributes}"
        );
    }
}

#[test]
fn the_daemons_settings_bring_in_its_rules_and_treat_present_devices() {
    let files = Files::new();
    fs::create_dir(files.path("rules.d")).unwrap();
    files.write("rules.conf", "block id 1209:0001\r\n");
    files.write("rules.d/20-rest.conf", "# others\nreject id 1209:*");
    files.write("rules.d/10-mine.conf", "allow id one-of { 1209:0001 1209:0002 }\n");
    let settings = "RuleFile=rules.conf\nRuleFolder=rules.d/\nImplicitPolicyTarget=allow\nPresentDevicePolicy=keep\nIPCAllowedUsers=root";
    let policy = files.write("usbguard-daemon.conf", settings);
    let admitted = |id, flags: &[&str]| admits(&policy, &descriptors(id, &[DRIVE]), flags);
    assert_eq!(
        [(0x1209, 1), (0x1209, 2), (0x1209, 3), (0x1210, 1)].map(|id| admitted(id, &[])),
        [false, true, false, true]
    );
    assert!(admitted((0x1209, 3), &["--assume=usb.present=true", "--assume=usb.authorized=true"]));
    assert!(!admitted((0x1209, 2), &["--assume=usb.present=true"]));
    limen(&["test", &files.path(""), &files.write("d", descriptors((0x1209, 3), &[DRIVE]))])
        .exits(0)
        .says("drop (line 2 of 20-rest.conf)");
    limen(&["show", &files.path("rules.d")]).exits(0).says("default drop on plug");
    files.write("rules.d/30-late.conf", "\n\nallow if random(0.5)");
    limen(&["check", &policy]).exits(2).says("30-late.conf:3:10").says("`random` cannot be honoured");
    limen(&["check", &files.write("lost.conf", "RuleFile=nowhere.conf")]).exits(2).says("nowhere.conf");
}

#[test]
fn a_file_with_no_rules_is_an_empty_policy() {
    let (files, device) = (Files::new(), descriptors(ID, &[DRIVE]));
    for policy in [files.write("mine", "# nothing yet\n\n"), files.write("rules.conf", "")] {
        limen(&["check", &policy]).exits(0).says("there is no rule");
        limen(&["test", &policy, &example("thermostat.pcap"), "--lan=10.0.0.0/8"]).exits(2).says("has no policy in it");
        assert!(!admits(&policy, &device, &[]));
    }
    limen(&["check", &files.write("download.json", "\n")]).exits(2);
}

#[test]
fn rules_that_are_named_but_missing_are_refused() {
    let files = Files::new();
    fs::create_dir(files.path("rules.d")).unwrap();
    files.write("rules.conf", "allow");
    for (settings, place) in [
        ("RuleFile=rule.conf\nRuleFolder=rules.d", "d.conf:1:"),
        ("RuleFile=rules.conf\nRuleFolder=rule.d", "d.conf:2:"),
    ] {
        limen(&["check", &files.write("d.conf", settings)]).exits(2).says(place).says("no such file");
    }
    std::os::unix::fs::symlink("gone", files.path("rules.d/10-block.conf")).unwrap();
    limen(&["check", &files.path("")]).exits(2).says("10-block.conf");
}

#[test]
fn localtime_is_the_time_at_which_a_device_came() {
    let files = Files::new();
    let policy =
        files.write("rules.conf", "allow if localtime(09:00-17:30:15)\nallow id 1209:00ab if !LocalTime(6:00-22:00)");
    let at = |time: u32| admits(&policy, &descriptors(ID, &[DRIVE]), &[&format!("--assume=usb.plugged_at={time}")]);
    assert_eq!(
        [55959, 60000, 85959, 90000, 173015, 173016, 220001].map(at),
        [true, false, false, true, true, false, true]
    );
    for (condition, cause) in [
        ("localtime(22:00-06:00)", "ends before it starts"),
        ("localtime(24:00)", "not a time of day"),
        ("localtime", "not a time of day"),
        ("rule-applied(soon)", "not a duration"),
    ] {
        limen(&["check", &files.write("bad.conf", format!("\nallow if {condition}"))])
            .exits(2)
            .says(":2:10")
            .says(cause);
    }
}

#[test]
fn a_rule_knows_when_it_last_decided_and_when_a_device_last_reached_it() {
    let files = Files::new();
    let rules = "allow id 1209:0001 if !rule-applied(10)\nblock id 1209:0001\nallow id 1209:0002 if !rule-applied\n\
        allow id 1209:0003 if rule-evaluated(00:01)";
    let mut usb = Recording::usb();
    let visits = [(1, 0), (1, 5), (3, 0), (1, 6), (2, 0), (3, 0), (2, 3600), (3, 61)];
    for (product, seconds_later) in visits {
        usb.wait(1000 * seconds_later);
        usb.plug(&descriptors((0x1209, product), &[DRIVE]), &[]);
    }
    let (_, summary) = limen(&["test", "--json", &files.write("rules.conf", rules), &usb.save(&files)]).replay();
    let verdicts: Vec<_> =
        summary["devices"].as_array().unwrap().iter().map(|device| device["verdict"] == "allow").collect();
    assert_eq!(verdicts, [true, false, false, true, true, true, false, false]);

    let many = |rules| files.write("many.conf", "allow id 1209:0001 if rule-applied\n".repeat(rules));
    limen(&["show", &many(128)]).exits(0).says("rule.applied_ago[508:4]");
    limen(&["show", &many(129)]).exits(2).says("many.conf:129").says("at most 128");
}

#[test]
fn a_set_that_leaves_room_for_any_interface_is_warned_of() {
    let files = Files::new();
    let twice = files.write("twice.conf", "allow with-interface equals { 08:*:* 08:06:50 }");
    limen(&["check", "--strict", &twice]).exits(1).says("a device with a keyboard");
    assert!(admits(&twice, &descriptors(ID, &[DRIVE, KEYBOARD]), &[]));
    for sound in [
        "with-interface { 08:06:50 08:06:62 }",
        "with-interface match-all { 08:*:* 08:*:* }",
        "hash \"x\" with-interface { 0e:02:00 0e:02:00 }",
    ] {
        limen(&["check", "--strict", &files.write("sound.conf", format!("allow {sound}"))]).exits(0);
    }
}

#[test]
fn the_settings_on_auditing_and_access_are_read_however_they_were_saved() {
    let files = Files::new();
    fs::create_dir(files.path("access")).unwrap();
    files.write("access/:staff", "\u{feff}# Only looking\r\nDevices = list, listen\r\nPolicy=modify");
    files.write("access/1001", "devices=ALL");
    files.write("access/eve", "Policy=list");
    let read = |text: &str| {
        let source = limen_peripherals::gather(files.write("daemon.conf", text).as_ref()).unwrap();
        limen_peripherals::daemon_settings(&Arc::new(source))
    };
    let text = "\u{feff}auditfilepath = \"/var/log/a\"\r\nHidePII=True\r\nIPCAllowedUsers=root ann\r\nIPCAllowedGroups=plugdev\r\nIPCAccessControlFiles=access";
    let settings = read(text).unwrap().unwrap();
    assert_eq!(
        settings.audit,
        Audit { backend: Some(AuditBackend::File("/var/log/a".into())), hides_identities: true }
    );
    let grants: Vec<_> = settings.grants.iter().map(|grant| (&*grant.name, grant.is_group, grant.may_decide)).collect();
    assert_eq!(grants, [("ann", false, true), ("plugdev", true, true), ("1001", false, true), ("staff", true, false)]);
    assert_eq!(
        read("AuditBackend=LinuxAudit\nAuditFilePath=/a").unwrap().unwrap().audit.backend,
        Some(AuditBackend::Linux)
    );
    assert_eq!(read("IPCAllowedUsers=root").unwrap(), None);
    for faulty in ["AuditBackend=Syslog", "AuditFilePath=audit.log", "HidePII=perhaps"] {
        limen(&["check", &files.write("d.conf", format!("\n{faulty}"))]).exits(2).says("d.conf:2:1");
    }
}
