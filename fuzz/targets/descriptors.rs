//! What peripherals send: descriptors, `lsusb -v`, NCI traces, and captures of USB, Bluetooth and NFC.
//! Each frame gets a verdict, and what is learned from them is a policy.

#![no_main]

use std::sync::LazyLock;

use limen_fuzz::file;
use limen_fuzz::policies::assert_printable;
use limen_peripherals::replay::{Input, Replay};
use limen_peripherals::{Error, Rules, learn, read};
use limen_policy::Source;

/// Reads something of every kind of event.
const EVERYTHING: &str = "policy peripherals\ndefault allow
drop if usb.malformed and usb.serial == \"x\" or hid.pressed == 9 or hid.usages == 9 or scsi.lun == 9
    or usb.interfaces == 77:*:* or bthci_evt.advert_length == 9 or btl2cap.psm == 9 or nci.oid == 9";

fn rules(text: &str) -> Rules {
    read(&Source::new("policy", text).into()).unwrap_or_else(|refusal| panic!("{refusal}"))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static RULES: LazyLock<Rules> = LazyLock::new(|| rules(EVERYTHING));
    let Ok(input) = Input::open(file(bytes).path()) else { return };
    let mut verdicts = 0;
    let count = |number, _| {
        verdicts += 1;
        assert_eq!(number, verdicts);
        Ok::<_, Error>(())
    };
    let Ok(report) = Replay::new(&RULES, &[]).unwrap().run(&input, &|_| (), count) else { return };
    assert_eq!(report.frames, verdicts);
    if let Ok(learned) = learn(&input, None) {
        assert_printable(&learned.text);
        rules(&learned.text);
    }
});
