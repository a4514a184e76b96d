use std::sync::LazyLock;

use limen_policy::analysis::newly_granted;
use limen_policy::{Boundary, Schema, Source};

use crate::toy::*;

#[test]
fn flags_and_values_print_in_the_heading_and_read_back() {
    let read = policy(
        "default drop\nroutes ::1/128, FD00::/8,\n 10.9.0.0/16\nallow if hub\n\nAny-Queries\nexempt # why\n\
         routes \"a b\", fd00::/8",
    );
    assert_eq!(read.settings["exempt"], "");
    assert_eq!(read.settings["routes"], "::1/128, fd00::/8, 10.9.0.0/16, a b");
    let printed = read.to_string();
    let heading = "policy toy\nany-queries\nexempt\nroutes ::1/128, fd00::/8, 10.9.0.0/16, \"a b\"\ndefault";
    assert!(printed.starts_with(heading), "{printed}");
    assert_eq!(limen_policy::parse(&Source::new("", &printed), &[&SCHEMA]), Ok(read));
}

#[test]
fn a_rule_or_a_set_may_have_the_name_of_a_flag() {
    let read = policy("default drop\nset exempt = { 1 }\nexempt: allow if size in exempt");
    assert!(read.settings.is_empty());
    assert_eq!(read.rules[0].text(&SCHEMA), "exempt: allow if size == 1");
}

#[test]
fn formatting_keeps_settings_limits_and_patterns() {
    let body = "any-queries\nroutes ::/1, fd00::/8\ndefault drop\nallow limit 20 peers/day if name in { *.a.com }\n";
    assert_eq!(limen_policy::format(&source(body), &[&SCHEMA]), Ok(source(body).text.to_string()));
}

#[test]
fn only_a_boundary_with_connections_counts_them() {
    static PLAIN: LazyLock<Schema> = LazyLock::new(|| Schema::new(Boundary { name: "toy", ..Boundary::PLAIN }));
    for unit in ["peers", "connections"] {
        let error = limen_policy::parse(&source(&format!("default drop\nallow limit 2 {unit}/day")), &[&PLAIN]);
        assert_eq!(error.unwrap_err().message, "a `policy toy` has no connections or peers to count");
    }
}

#[test]
fn a_new_flag_or_value_is_a_grant() {
    let old = policy("url \"a\"\nexempt\nroutes a, b\ndefault drop\nallow if hub");
    let new = policy("url \"b\"\nany-queries\nroutes c, b, a\ndefault drop\nallow if hub");
    let granted = |old, new| Vec::from_iter(newly_granted(old, new).iter().map(|grant| (grant.setting, grant.value)));
    assert_eq!(granted(&old, &new), [("any-queries", ""), ("routes", "c")]);
    assert_eq!(granted(&new, &old), [("exempt", "")]);
}
