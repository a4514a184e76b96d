//! The files that are made from the code are current. `LIMEN_UPDATE=1` rewrites them.

use limen_capture::link;

use crate::support::*;

#[test]
fn the_example_capture_is_current() {
    assert_current("examples/thermostat.pcap", &pcap(link::ETHERNET, &crate::captures::thermostat()));
}

#[test]
fn the_page_of_fields_is_current() {
    let mut page = "# Fields of `policy network`\n\nThis page is generated from the table that the parser and the datapath use; `limen fields` prints it too.\n\
        The *peer* is whoever is at the other end from the device.\n\n| Field | Type | Present when | Meaning |\n|---|---|---|---|\n"
        .to_owned();
    for field in limen(&["fields", "--json"]).json()["network"].as_array().unwrap() {
        let [name, kind, meaning] = ["name", "type", "meaning"].map(|key| field[key].as_str().unwrap());
        page += &format!(
            "| `{name}` | {kind} | {} | {meaning} |\n",
            field["when"].as_str().map(|when| format!("`{when}`")).unwrap_or_default()
        );
    }
    assert_current("docs/fields.md", page.as_bytes());
}
