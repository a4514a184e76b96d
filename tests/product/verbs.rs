//! The same verb behaves the same at each boundary.

use std::process::Command;

use crate::harness::*;

fn policies() -> [String; 3] {
    [example("camera.limen"), shipped("compute"), shipped("read-only-storage")]
}

#[test]
fn answers_have_the_same_status_and_come_as_json() {
    let files = Files::new();
    for policy in policies() {
        let text = std::fs::read_to_string(&policy).unwrap();
        let first = text.lines().position(|line| line.starts_with("default ")).unwrap() + 1;
        let with_rule = |name: &str, rule: &str| {
            let lines: Vec<_> = text.lines().collect();
            files.write(name, [&lines[..first], &[rule], &lines[first..]].concat().join("\n"))
        };
        let (wider, wrong) = (with_rule("wider", "allow"), with_rule("wrong", "allow if no.such == 1"));
        for (arguments, status) in [
            (&["check", &policy][..], 0),
            (&["check", "--strict", &wider], 1),
            (&["show", &policy], 0),
            (&["fmt", "--check", &policy], 0),
            (&["diff", &policy, &policy], 0),
            (&["diff", &policy, &wider], 1),
        ] {
            limen(arguments).exits(status);
            assert!(limen(&[arguments, &["--json"]].concat()).exits(status).json().is_object(), "{arguments:?}");
        }
        for verb in ["check", "show", "fmt"] {
            let refusal = limen(&[verb, &wrong]).exits(2).err;
            assert!(
                refusal.starts_with("error: ") && refusal.contains(&format!("wrong:{}:10", first + 1)),
                "{refusal}"
            );
            limen(&[verb, &files.path("missing")]).exits(2).says("cannot read");
        }
    }
}

#[test]
fn only_a_terminal_gets_colour_and_no_color_stops_it() {
    let is_coloured = |no_color: &str, redirection: &str| {
        let command = format!("{LIMEN} check /missing {redirection}");
        let mut script = Command::new("script");
        script.args(["-qc", &command, "/dev/null"]).env_clear().envs([("TERM", "xterm"), ("NO_COLOR", no_color)]);
        Run::from(script.env("PATH", "/usr/bin:/bin").output().unwrap()).says("error:").out.contains('\u{1b}')
    };
    assert_eq!([is_coloured("", ""), is_coloured("1", ""), is_coloured("", "2>&1 | cat")], [true, false, false]);
}
