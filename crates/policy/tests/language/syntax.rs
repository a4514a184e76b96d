use fastrand::Rng;

use crate::toy::*;

#[test]
fn rules_print_back_in_one_form() {
    for (written, printed) in [
        ("DROP If Vendor eq 0b101", "drop if vendor == 0x5"),
        ("read-only: drop if write && !(hub || port)", "read-only: drop if write and not (hub or port)"),
        ("\"a \\\"b\\\"\\n\": allow", "\"a \\\"b\\\"\\x0a\": allow"),
        ("or-else: allow limit 2000b/min, 5/s on plug", "or-else: allow limit 5/second, 2kb/minute on plug"),
        ("allow limit 20 peers/day, 50/second", "allow limit 50/second, 20 peers/day"),
        ("allow limit 1 Peer / Day, 60CONNECTION/m if hub", "allow limit 60 connections/minute, 1 peers/day if hub"),
        (
            "drop if name in { *.A.com, b.com } or name == *.c",
            "drop if name in { \"*.a.com\", \"b.com\" } or name == \"*.c\"",
        ),
        ("drop if size in { 9, 1..3 4, \"10\" } # why", "drop if size in { 1..4, 9..10 }"),
        (
            "set s = { 1,\n 2 }\ndrop if port not in S\n  and (hub\n or write)",
            "drop if port not in { 1..2 } and (hub or write)",
        ),
        ("drop if size & 0x60 == 0x40 or vendor & 4", "drop if size & 96 == 64 or vendor & 0x4 != 0x0"),
        ("drop if (size + 1) * 2 >> 1 > size - (port - 2 * 3)", "drop if (size + 1) * 2 >> 1 > size - (port - 6)"),
        ("drop if 5 < size", "drop if 5 < size"),
        (
            "drop if data[0:4] == 55:53:42:43 or data[1:2] == \"SB\"",
            "drop if data[0:4] == 0x55534243 or data[1:2] == 0x5342",
        ),
        ("drop if data == ff:41 or data[3] >= 7", "drop if data == \"\\xffA\" or data[3:1] >= 0x07"),
        ("drop if host in { FE80:0::/10, ::1..::5 }", "drop if host in { ::1..::5, fe80::/10 }"),
        ("drop if host & ::ff00 == ::100", "drop if host & ::ff00 == ::100"),
        (
            "drop if any classes == 3 and all classes != 0 and count classes > 1",
            "drop if classes == 3 and all classes != 0 and count(classes) > 1",
        ),
        ("drop if write == true or write == 0 or hub != 1", "drop if write or write == false or not hub"),
    ] {
        let read = policy(&format!("default allow\ndrop if hub\n{written}"));
        assert_eq!(read.rules[1].text(&SCHEMA), printed);
        assert_eq!(limen_policy::parse(&limen_policy::Source::new("", &read.to_string()), &[&SCHEMA]), Ok(read));
    }
}

#[test]
fn each_mistake_has_its_own_message_and_place() {
    for (written, place, expected_text) in [
        ("drop if vendr == 1", "vendr", "did you mean `vendor`?"),
        ("dorp if hub", "dorp", "did you mean `drop`?"),
        ("drop hub", "hub", "expected `if`"),
        ("drop if vendor = 1", "=", "write `==`"),
        ("drop if vendor == 8", "8", "out of range"),
        ("drop if size == 010", "010", "decimal or octal"),
        ("drop if size in { 5..1 }", "5..1", "range is empty"),
        ("drop if size in sizes", "sizes", "unknown set"),
        ("drop if serial == X1", "X1", "needs quotes"),
        ("drop if serial == \"X", "\"X", "has no end"),
        ("drop if serial < \"X\"", "< \"X\"", "no order"),
        ("drop if data[0:2] == 01:02:03", "01:02:03", "the slice has 2"),
        ("drop if data[30:4] == 0", "data[30:4]", "not within"),
        ("drop if size / port == 1", "size / port", "divisor"),
        ("drop if host == 10.0.0.1", "10.0.0.1", "not an IPv6 address"),
        ("drop if host == ::/129", "::/129", "not a prefix length"),
        ("drop if all size == 1", "all size == 1", "apply to lists"),
        ("drop if classes == size", "classes == size", "only be compared with constants"),
        ("drop if (hub", "", "expected `)`"),
        ("drop if hub write", "write", "expected the end of the line"),
        ("drop if write and classes", "drop if write and classes", "no kind of event"),
        ("drop limit 1/second", "1/second", "cannot have a limit"),
        ("allow limit 0/second", "0/second", "limit of 0"),
        ("allow limit 1/week", "1/week", "not a period"),
        ("allow limit 20 peers if hub", "20", "needs a period"),
        ("allow limit 20 piers/day", "20 piers/day", "connections or peers"),
        ("allow limit 2 peers/day, 1 peer/hour", "1 peer/hour", "one limit for each unit"),
        ("exempt yes", "yes", "expected the end of the line"),
        ("exempt\nexempt", "exempt", "given twice"),
        ("routes a, \"b!\"", "\"b!\"", "too loud"),
        ("routes \"a, b\"", "\"a, b\"", "cannot hold a list"),
        ("default drop", "default drop", "given twice"),
        ("", "policy toy", "covers no kind"),
    ] {
        let body = format!("default allow\n{written}");
        let error = parse(&body).expect_err(written);
        let source = source(&body);
        let span = error.span.unwrap();
        assert_eq!(&source.text[span.start..span.end], place, "{written}");
        assert!(error.render(&source).contains(expected_text), "{}", error.render(&source));
    }
    assert!(parse("drop if hub").unwrap_err().message.contains("no default"));
    assert!(
        parse(&format!("default allow\ndrop if size{} == 1", " + 1".repeat(100_000)))
            .unwrap_err()
            .message
            .contains("nested deeper")
    );
}

#[test]
fn mangled_text_is_refused_or_reads_back_the_same() {
    let pieces = [
        "(", ")", "{", "}", "[", "]", "\"", "\\", "\n", "#", "é", "..", ":", "not ", " in ", "&", "-", "0x", "9",
        "\u{202e}", " all ", "count", "::", " 1 & ",
    ];
    for seed in 0..3_000 {
        let rng = &mut Rng::with_seed(seed);
        let mut text: Vec<char> = crate::analysis::random_policy(rng).chars().collect();
        let at = rng.usize(..text.len());
        text.splice(at..(at + rng.usize(..4)).min(text.len()), pieces[rng.usize(..pieces.len())].chars());
        let text: String = text.into_iter().collect();
        match parse(&text) {
            Ok(read) => assert_eq!(policy(read.to_string().trim_start_matches("policy toy")), read, "{text}"),
            Err(error) => assert!(error.render(&source(&text)).contains("toy.limen:")),
        }
    }
}
