//! Names for transfer types, classes, functions, and the usages of the HID Usage Tables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A prefix, a first value, and names that count up from it.
const RUNS: &[(&str, u64, &str)] = &[
    ("", 0, "ISOCHRONOUS INTERRUPT CONTROL BULK"),
    ("CLASS_", 0x01, "AUDIO COMMUNICATIONS HID"),
    ("CLASS_", 0x06, "IMAGE PRINTER STORAGE HUB DATA SMART_CARD"),
    ("CLASS_", 0x0e, "VIDEO"),
    ("CLASS_", 0xe0, "WIRELESS"),
    ("CLASS_", 0xff, "VENDOR"),
    ("FUNCTION_", 0, "DISK CARD FILES INPUT NETWORK SOUND VIDEO BLUETOOTH SERIAL UNKNOWN"),
    ("KEY_", 0x04, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0"),
    ("KEY_", 0x28, "ENTER ESCAPE BACKSPACE TAB SPACE MINUS EQUAL LEFT_BRACKET RIGHT_BRACKET BACKSLASH"),
    ("KEY_", 0x33, "SEMICOLON APOSTROPHE GRAVE COMMA DOT SLASH CAPS_LOCK F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"),
    ("KEY_", 0x46, "PRINT_SCREEN SCROLL_LOCK PAUSE INSERT HOME PAGE_UP DELETE END PAGE_DOWN RIGHT LEFT DOWN UP"),
    ("KEY_", 0xe0, "LEFT_CTRL LEFT_SHIFT LEFT_ALT LEFT_GUI RIGHT_CTRL RIGHT_SHIFT RIGHT_ALT RIGHT_GUI"),
    ("MEDIA_", 0xc_00b5, "NEXT PREVIOUS STOP"),
    ("MEDIA_", 0xc_00cd, "PLAY_PAUSE"),
    ("MEDIA_", 0xc_00e2, "MUTE"),
    ("MEDIA_", 0xc_00e9, "VOLUME_UP VOLUME_DOWN"),
];

static VALUES: LazyLock<BTreeMap<String, u64>> = LazyLock::new(|| {
    let named = |&(prefix, first, names): &(&'static str, u64, &'static str)| {
        names.split(' ').map(move |name| format!("{prefix}{name}")).zip(first..)
    };
    RUNS.iter().flat_map(named).collect()
});

pub fn value(name: &str) -> Option<u64> {
    if name.contains('.') { None } else { VALUES.get(&name.to_ascii_uppercase()).copied() }
}

pub fn names() -> Vec<&'static str> {
    VALUES.keys().map(String::as_str).collect()
}
