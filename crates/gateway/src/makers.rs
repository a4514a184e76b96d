//! Who made a device, by the system's table of MAC prefixes. Limen has no table of its own.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader};

use limen_network::Mac;

/// Those of udev, ieee-data, hwdata, nmap and Wireshark. The first that is there is used.
const TABLES: [&str; 6] = [
    "/usr/lib/udev/hwdb.d/20-OUI.hwdb",
    "/lib/udev/hwdb.d/20-OUI.hwdb",
    "/usr/share/ieee-data/oui.txt",
    "/usr/share/hwdata/oui.txt",
    "/usr/share/nmap/nmap-mac-prefixes",
    "/usr/share/wireshark/manuf",
];
/// The lengths of the blocks that the IEEE assigns, in hexadecimal digits, the longest first.
const BLOCKS: [usize; 3] = [9, 7, 6];

/// Whether the address is locally administered, as those are that phones make up.
pub fn is_random(mac: Mac) -> bool {
    mac.bytes()[0] & 2 != 0
}

/// It reads the whole table, so ask for many at once.
pub fn find(macs: &[Mac]) -> HashMap<Mac, String> {
    let table = TABLES.iter().find_map(|path| File::open(path).ok());
    table.map(|table| search(BufReader::new(table), macs)).unwrap_or_default()
}

fn search(table: impl BufRead, macs: &[Mac]) -> HashMap<Mac, String> {
    let prefixes = |mac: Mac| BLOCKS.map(|length| format!("{:012X}", mac.0)[..length].to_owned());
    let wanted: BTreeSet<_> = macs.iter().flat_map(|&mac| prefixes(mac)).collect();
    let (mut makers, mut heading) = (HashMap::new(), String::new());
    for line in table.split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        if let Some(prefix) = line.strip_prefix("OUI:") {
            heading = prefix.trim_end_matches('*').into();
        } else if let Some(maker) = line.strip_prefix(" ID_OUI_FROM_DATABASE=") {
            makers.extend(wanted.get(&heading).map(|prefix| (prefix, maker.to_owned())));
        } else if let Some((prefix, rest)) = line.split_once([' ', '\t']) {
            let maker = rest.rsplit('\t').next().unwrap_or_default().trim();
            makers.extend(wanted.get(&prefix.replace(':', "")).map(|prefix| (prefix, maker.to_owned())));
        }
    }
    let maker = |&mac: &Mac| Some((mac, prefixes(mac).iter().find_map(|prefix| makers.get(prefix))?.clone()));
    macs.iter().filter_map(maker).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_is_read_and_the_longest_prefix_wins() {
        let [lamp, plug, unknown] = [0x00_00_5e_00_53_01, 0x00_00_5e_10_00_01, 0x00_00_5f_00_00_01].map(Mac);
        let udev = "OUI:00005E*\n ID_OUI_FROM_DATABASE=Wide Ltd\n\nOUI:00005E1*\n ID_OUI_FROM_DATABASE=Narrow Ltd\n";
        let found = search(udev.as_bytes(), &[lamp, plug, unknown]);
        assert_eq!(found, [(lamp, "Wide Ltd".into()), (plug, "Narrow Ltd".into())].into());
        for table in [
            "00-00-5E   (hex)\t\tWide Ltd\r\n00005E     (base 16)\t\tWide Ltd\r\n\t\t\t\tA street\r\n",
            "# comment\n00005E Wide Ltd\n",
            "00:00:5E\tWide\tWide Ltd\n",
        ] {
            assert_eq!(search(table.as_bytes(), &[lamp, unknown]), [(lamp, "Wide Ltd".into())].into());
        }
    }
}
