//! The manual agrees with the code. `LIMEN_UPDATE=1` rewrites the page that is made from it.

use std::fs;
use std::path::PathBuf;

use crate::harness::*;

pub fn pages() -> Vec<PathBuf> {
    let all = files_under(&repository().join("docs"))
        .into_iter()
        .chain(["README.md", "CHANGELOG.md"].map(|name| repository().join(name)));
    all.filter(|path| path.extension().unwrap() == "md").collect()
}

#[test]
fn the_page_of_fields_is_current() {
    let mut page = "# Fields\n\nThis page is generated from the tables that the parser and the compilers use; `limen fields` prints it too.\n\
        On the network, the *peer* is whoever is at the other end from the device.\n"
        .to_owned();
    for (boundary, fields) in limen(&["fields", "--json"]).json().as_object().unwrap() {
        page += &format!("\n## `policy {boundary}`\n\n| Field | Type | Present | Meaning |\n|---|---|---|---|\n");
        for field in fields.as_array().unwrap() {
            let [name, kind, meaning] = ["name", "type", "meaning"].map(|key| field[key].as_str().unwrap());
            let kinds: Vec<_> = field["events"].as_array().unwrap().iter().map(|kind| kind.as_str().unwrap()).collect();
            let on = (boundary == "peripherals" && kinds.len() < 10).then(|| format!("on {}", kinds.join(", ")));
            let when = on
                .into_iter()
                .chain(field["when"].as_str().map(|when| format!("if `{when}`")))
                .collect::<Vec<_>>()
                .join(" ");
            page += &format!("| `{name}` | {kind} | {when} | {meaning} |\n");
        }
    }
    assert_current("docs/fields.md", page.as_bytes());
}

#[test]
fn every_policy_in_the_manual_is_read() {
    let (files, mut found) = (Files::new(), 0);
    for page in pages() {
        for block in fs::read_to_string(page).unwrap().split("```\n").filter(|block| block.starts_with("policy ")) {
            limen(&["check", &files.write("policy", block)]).exits(0);
            found += 1;
        }
    }
    assert!(found >= 3);
}

#[test]
fn every_link_leads_somewhere() {
    let slug = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && slug(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}
