//! Signatures, against OpenSSL and against those that manufacturers made.

use std::fs;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use limen_trust::Anchors;

use crate::harness::*;
use crate::maker::*;

fn anchors(file: &[u8]) -> Anchors {
    let mut anchors = Anchors::default();
    anchors.add(file).map(|()| anchors).unwrap()
}

#[test]
fn the_corpus_signatures_hold_in_their_time_and_fail_with_any_byte_changed() {
    let Some(corpus) = corpus_of("network").filter(|_| have_tools(&["openssl"])) else { return };
    let read = |name: &str| fs::read(corpus.join(name)).unwrap();
    // The second brings its root with it.
    let enclosed = tool(
        "openssl",
        &["pkcs7", "-inform", "DER", "-print_certs", "-in", corpus.join("micronets/ciscopi2.p7s").to_str().unwrap()],
    );
    let root = enclosed
        .split("subject=")
        .find(|part| part.lines().next().is_some_and(|name| name.contains("Root CA")))
        .unwrap();
    let signed = [
        ("cisco/Luminaire_150", read("cisco/luminaire-cacert.pem"), 1_537_000_000),
        ("micronets/ciscopi2", root.into(), 1_544_900_000),
    ];
    for (number, (name, anchor, seconds)) in signed.iter().enumerate() {
        let (file, signature, then) =
            (read(&format!("{name}.json")), read(&format!("{name}.p7s")), UNIX_EPOCH + Duration::from_secs(*seconds));
        let (own, other) = (anchors(anchor), anchors(&signed[1 - number].1));
        own.verify(&file, &signature, then).unwrap();
        assert!(
            own.verify(&file, &signature, SystemTime::now() + Duration::from_secs(1 << 30)).is_err()
                && other.verify(&file, &signature, then).is_err()
        );
        let changed = |bytes: &[u8], at: usize| [&bytes[..at], &[bytes[at] ^ 1], &bytes[at + 1..]].concat();
        assert!(
            (0..file.len()).step_by(count(37, 1)).all(|at| own.verify(&changed(&file, at), &signature, then).is_err())
        );
        assert!((1..64).all(|back| own.verify(&file, &changed(&signature, signature.len() - back), then).is_err()));
        assert!((0..signature.len()).step_by(7).all(|end| own.verify(&file, &signature[..end], then).is_err()));
    }
}

#[test]
fn limen_and_openssl_take_each_others_signatures() {
    if !have_tools(&["openssl"]) {
        return;
    }
    let authority = Authority::new();
    let (text, path) = (mud(&[443]).replace('\n', "\r\n"), |name: &str| authority.0.path(name));
    let (file, root) = (authority.0.write("lamp.json", &text), anchors(&fs::read(path("root.pem")).unwrap()));
    let verify = |name| {
        root.verify(text.as_bytes(), &fs::read(path(name)).unwrap(), SystemTime::now())
            .map_err(|error| error.to_string())
    };
    let between = authority.issue("between", Some("root"), P256, ISSUES);
    for key in [P256, "ec -pkeyopt ec_paramgen_curve:P-384", "rsa:2048"] {
        let certificate = authority.issue("maker", Some("between"), key, SIGNS);
        limen(&["sign", &file, "--certificate", &certificate, "--certificate", &between, "--key", &path("maker.key")])
            .exits(0)
            .says("lamp.p7s");
        authority
            .openssl("cms -verify -in lamp.p7s -inform DER -content lamp.json -binary -CAfile root.pem -purpose any")
            .exits(0);
        assert_eq!(verify("lamp.p7s").unwrap(), "CN=maker,O=Example");
        for flags in ["", "-noattr", "-keyid", "-md sha384"] {
            authority.openssl(&format!("cms -sign -in lamp.json -binary -signer maker.pem -inkey maker.key -certfile between.pem -outform DER -out theirs {flags}")).exits(0);
            assert!(verify("theirs").is_ok(), "{key} {flags}");
        }
    }
    authority.issue("sealer", Some("root"), P256, "-addext keyUsage=nonRepudiation -addext basicConstraints=CA:false");
    authority.issue("underling", Some("signer"), P256, SIGNS);
    for (signer, flags, why) in [
        ("sealer", "", "digitalSignature"),
        ("underling", "-certfile signer.pem", "no trusted anchor"),
        ("signer", "-md sha1", "SHA-256"),
    ] {
        authority.openssl(&format!("cms -sign -in lamp.json -binary -signer {signer}.pem -inkey {signer}.key -outform DER -out theirs {flags}")).exits(0);
        assert!(verify("theirs").unwrap_err().contains(why), "{signer}");
    }
    for (file, signer, key, why) in [
        (&file, "signer", "root", "not that of"),
        (&file, "sealer", "sealer", "digitalSignature"),
        (&between, "signer", "signer", "between.pem"),
    ] {
        limen(&["sign", file, "--certificate", &path(&format!("{signer}.pem")), "--key", &path(&format!("{key}.key"))])
            .exits(2)
            .says(why);
    }
}

/// DER sorts a set by length, so the one good signer, whose key is the longest, comes last.
#[test]
fn only_so_many_signers_and_certificates_are_looked_at() {
    if !have_tools(&["openssl"]) {
        return;
    }
    let authority = Authority::new();
    let read = |name: &str| fs::read(authority.0.path(name)).unwrap();
    authority.0.write("file", "{}");
    authority.issue("maker", Some("root"), "rsa:2048", SIGNS);
    (0..16).for_each(|n| _ = authority.issue(&format!("s{n}"), None, P256, SIGNS));
    let holds = |others: String| {
        let sign = "cms -sign -in file -binary -outform DER -out signature -signer maker.pem -inkey maker.key";
        authority.openssl(&format!("{sign} {others}")).exits(0);
        anchors(&read("root.pem")).verify(b"{}", &read("signature"), SystemTime::now()).is_ok()
    };
    let signers = |count| holds((1..count).map(|n| format!("-signer s{n}.pem -inkey s{n}.key ")).collect());
    let certificates = |count| {
        authority.0.write("more.pem", (1..count).flat_map(|n| read(&format!("s{}.pem", n - 1))).collect::<Vec<_>>());
        holds("-certfile more.pem".into())
    };
    assert_eq!([signers(4), signers(5), certificates(16), certificates(17)], [true, false, true, false]);
}
