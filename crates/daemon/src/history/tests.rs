//! The history as a whole, in a directory of its own and with clocks that the tests set.

use std::fs;

use super::*;

const MINUTE: u64 = 60;
const HOUR: u64 = 3600;
const DAY: u64 = 86_400;

struct Machine {
    root: tempfile::TempDir,
    history: History,
    now: Now,
}

fn location(root: &tempfile::TempDir) -> Location {
    Location { state: root.path().join("state"), runtime: root.path().join("run"), boot: None }
}

impl Machine {
    fn new(days: u64, megabytes: u64) -> Self {
        let root = tempfile::tempdir().unwrap();
        let history = History::new(location(&root), Mode::Daemon, HistorySettings { days, megabytes });
        Self { root, history, now: Now { uptime: Duration::from_secs(5), wall: 1_798_000_000 } }
    }

    fn restart(&mut self) {
        let settings = lock(&self.history.intake).settings;
        self.history = History::new(location(&self.root), Mode::Daemon, settings);
    }

    fn cut_power(&mut self, wall: u64) {
        let _ = fs::remove_dir_all(self.root.path().join("run"));
        // No two boots take the same time, to the microsecond.
        self.now = Now { uptime: Duration::new(5, self.now.uptime.subsec_nanos() + 1000), wall };
        self.restart();
    }

    fn event(&self, device: &str, kind: &str, message: impl ToString) -> Event {
        let time = std::time::UNIX_EPOCH + Duration::from_secs(self.now.wall);
        let time = humantime::format_rfc3339_millis(time).to_string();
        Event { time, ..Event::new(Level::Info, kind, message).with_device(device) }
    }

    fn add(&self, device: &str, kind: &str, message: impl ToString) {
        self.history.add(self.event(device, kind, message), self.now);
    }

    fn save_after(&mut self, seconds: u64) {
        self.now = Now { uptime: self.now.uptime + Duration::from_secs(seconds), wall: self.now.wall + seconds };
        self.history.save(self.now).unwrap();
    }

    fn events(&self, filter: Filter) -> Vec<Event> {
        query::recall(&self.history.location, &self.history.index, &filter)
    }

    fn messages(&self, filter: Filter) -> String {
        self.events(filter).into_iter().map(|event| event.message).collect::<Vec<_>>().join(" ")
    }

    fn all(&self) -> String {
        self.messages(Filter::default())
    }

    fn files(&self, directory: &str) -> Vec<PathBuf> {
        let directory = self.root.path().join(directory);
        segment::list(&directory).unwrap().into_iter().map(|number| segment::path(&directory, number)).collect()
    }

    fn segments(&self) -> Vec<PathBuf> {
        self.files("state/history")
    }

    fn disk_bytes(&self) -> u64 {
        self.segments().iter().map(|path| path.metadata().unwrap().len().next_multiple_of(4096)).sum()
    }

    /// All that the files hold, inflated.
    fn raw(&self) -> String {
        let mut text = String::new();
        for path in self.segments().into_iter().chain(self.files("run/spool.v1")) {
            text += &String::from_utf8_lossy(&fs::read(&path).unwrap());
            text.extend(segment::Segment::read(&path).unwrap().blocks().filter_map(|block| block.text()));
        }
        text
    }
}

fn of(device: &str) -> Filter {
    Filter { device: Some(device.into()), ..Filter::default() }
}

fn noise(rng: &mut fastrand::Rng, length: usize) -> String {
    std::iter::repeat_with(|| rng.alphanumeric()).take(length).collect()
}

#[test]
fn events_come_back_in_order_from_the_disk_and_the_spool_as_the_filter_says() {
    let mut machine = Machine::new(30, 32);
    let start = machine.now.wall;
    for number in 0..9 {
        machine.add(["b", "a\"\t\n"][number % 2], ["flow", "drop", "traffic"][number % 3], number);
        if number % 3 == 2 && number < 8 {
            machine.save_after([DAY, HOUR][number / 3]);
        }
    }
    machine.restart();
    assert_eq!(machine.all(), "0 1 2 3 4 5 6 7 8");
    assert_eq!(machine.messages(of("a\"\t\n")), "1 3 5 7");
    assert_eq!(machine.messages(Filter { limit: Some(3), ..of("b") }), "4 6 8");
    assert_eq!(machine.messages(Filter { only: vec!["drop".into()], ..Filter::default() }), "1 4 7");
    assert_eq!(machine.messages(Filter { without: vec!["traffic".into()], ..of("b") }), "0 4 6");
    assert_eq!(machine.messages(Filter { since: start + 1, ..of("b") }), "4 6 8");
    machine.cut_power(0);
    assert_eq!(machine.all(), "0 1 2 3 4 5");
}

#[test]
fn a_daemon_that_is_killed_while_it_saves_doubles_nothing() {
    let mut machine = Machine::new(30, 32);
    machine.add("a", "flow", 1);
    let batch = machine.files("run/spool.v1").remove(0);
    let bytes = fs::read(&batch).unwrap();
    machine.save_after(MINUTE);
    fs::write(batch, [&bytes[..], b"{\"time\":\"cut"].concat()).unwrap();
    machine.restart();
    machine.add("a", "flow", 2);
    assert_eq!(machine.all(), "1 2");
    machine.save_after(MINUTE);
    assert_eq!(machine.all(), "1 2");
}

#[test]
fn a_damaged_or_cut_line_loses_only_itself() {
    let mut machine = Machine::new(30, 32);
    for number in 1..=3 {
        machine.add("a", "flow", number);
        machine.save_after(MINUTE);
    }
    let path = machine.segments().remove(0);
    let bytes = fs::read(&path).unwrap();
    let ends: Vec<_> = (0..bytes.len()).filter(|&offset| bytes[offset] == b'\n').collect();
    for offset in ends[1] + 1..ends[2] {
        let mut changed = bytes.clone();
        changed[offset] ^= 1;
        fs::write(&path, changed).unwrap();
        assert_eq!(machine.all(), "1 3", "at {offset}");
    }
    fs::write(&path, &bytes[..bytes.len() - 9]).unwrap();
    machine.add("a", "flow", 4);
    machine.save_after(MINUTE);
    assert_eq!(machine.all(), "1 2 4");

    fs::write(&path, "limen history 2\nwhatever").unwrap();
    machine.history.erase("a", &[], machine.now).unwrap();
    machine.add("a", "flow", 5);
    machine.save_after(MINUTE);
    assert_eq!((machine.all(), fs::read(&path).unwrap()), ("5".into(), b"limen history 2\nwhatever".into()));
}

#[test]
fn what_is_erased_is_hidden_at_once_and_then_leaves_every_file() {
    let mut machine = Machine::new(30, 32);
    for is_saved in [true, false] {
        machine.add("phone", "flow", "secret");
        machine.add("phone", "left", "kept");
        machine.add("gone", "flow", "secret");
        machine.add("plug", "flow", "kept");
        if is_saved {
            machine.save_after(MINUTE);
        }
    }
    machine.history.erase("phone", &["flow", "drop"], machine.now).unwrap();
    machine.history.erase("gone", &[], machine.now).unwrap();
    machine.add("phone", "flow", "later");
    machine.restart();
    assert_eq!(machine.all(), "kept kept kept kept later");
    assert_eq!(lock(&machine.history.intake).spool.first_due(machine.now.uptime), machine.now.uptime + ERASE_DELAY);
    assert!(machine.raw().contains("secret"));
    machine.save_after(5);
    assert_eq!(machine.all(), "kept kept kept kept later");
    assert!(!machine.raw().contains("secret") && !machine.raw().contains("gone"));
}

#[test]
fn events_age_out_on_time_and_no_jump_of_the_clock_wipes_them() {
    let mut machine = Machine::new(30, 32);
    let right = machine.now.wall;
    machine.add("a", "flow", "old");
    machine.save_after(MINUTE);
    machine.now.wall += 50 * 365 * DAY;
    machine.save_after(MINUTE);
    machine.cut_power(0);
    machine.add("a", "flow", "in-1970");
    machine.save_after(MINUTE);
    machine.now.wall = right + HOUR;
    machine.save_after(10 * DAY);
    machine.add("a", "flow", "new");
    machine.save_after(MINUTE);
    machine.cut_power(right + 50 * 365 * DAY);
    machine.save_after(MINUTE);
    assert_eq!(machine.all(), "old in-1970 new");
    assert_eq!(machine.messages(Filter { since: right, ..Filter::default() }), "old new");

    // That restart counted for seven and a half days.
    machine.save_after(12 * DAY);
    assert_eq!(machine.all(), "old in-1970 new");
    machine.save_after(DAY);
    assert_eq!(machine.all(), "new");
    machine.history.set_settings(HistorySettings { days: 0, megabytes: 32 });
    machine.add("a", "flow", "unwanted");
    machine.save_after(0);
    assert!(machine.all().is_empty() && !machine.root.path().join("state/history").exists());
}

#[test]
fn a_storm_stays_within_its_share_and_is_counted() {
    let (mut machine, mut rng) = (Machine::new(30, 1), fastrand::Rng::with_seed(1));
    let mut kept_at_first = 0;
    for hour in 0..48 {
        for _ in 0..if hour == 0 { 2000 } else { 200 } {
            machine.add("noisy", "flow", noise(&mut rng, 250));
        }
        machine.add("noisy", "confined", "decided");
        machine.add("quiet", "flow", hour);
        machine.save_after(HOUR);
        assert!(machine.disk_bytes() <= 1_000_000);
        if hour == 0 {
            let events = machine.events(of("noisy"));
            kept_at_first = events.iter().filter(|event| event.event == "flow").count();
            assert_eq!(events[kept_at_first].message, "decided");
            assert_eq!(events[kept_at_first + 1].details["count"], 2000 - kept_at_first);
        }
    }
    assert!((300..400).contains(&kept_at_first), "{kept_at_first}");
    assert!(machine.disk_bytes() > 900_000, "the bound was never reached");
    assert_eq!(machine.events(of("quiet")).len(), 48);
}

#[test]
fn made_up_devices_share_one_budget_and_leave_the_known_ones_theirs() {
    let mut machine = Machine::new(30, 32);
    machine.add("real", "flow", 1);
    machine.save_after(HOUR);
    let long = "x".repeat(900);
    for number in 0..5000 {
        machine.add(&format!("made-up-{number}"), "flow", &long);
        if number % 1000 == 0 {
            machine.save_after(0);
        }
    }
    machine.add("real", "flow", 2);
    machine.save_after(0);
    assert_eq!(machine.messages(of("real")), "1 2");
    let events = machine.events(Filter::default());
    let kept = events.iter().filter(|event| event.message == long).count() as u64;
    let left_out: u64 = events.iter().filter_map(|event| event.details.get("count")?.as_u64()).sum();
    assert!(kept < 2200 && kept + left_out == 5000, "{kept} and {left_out}");
}

#[test]
fn fifty_busy_devices_write_under_ten_megabytes_a_day() {
    let (mut machine, mut rng) = (Machine::new(30, 32), fastrand::Rng::with_seed(2));
    let names: Vec<_> =
        (0..400).map(|_| format!("{}.{}.example.com", noise(&mut rng, 6), noise(&mut rng, 8))).collect();
    let length = |machine: &Machine| machine.segments().iter().map(|path| path.metadata().unwrap().len()).sum::<u64>();
    let (mut written, mut count) = (0, 0);
    for _ in 0..6 {
        // A hundred events for each device each hour.
        for number in 0..50 * 17 {
            let (device, peer) = (number % 50, number % 50 * 8 + rng.usize(..8));
            let message = format!("connected to {} on TCP port 443", names[peer]);
            let mut event = machine.event(&format!("02:00:00:00:77:{device:02x}"), "flow", message);
            event.time.replace_range(15..23, &format!("{}:{:02}.{:03}", rng.u8(..10), rng.u8(..60), rng.u16(..1000)));
            let details = serde_json::json!({
                "name": names[peer], "address": format!("203.0.{}.{}", peer % 256, rng.u8(..)), "protocol": "tcp",
                "port": 443, "packets": rng.u32(..5000), "bytes": rng.u32(..5_000_000),
            });
            event.details = details.as_object().unwrap().clone();
            machine.history.add(event, machine.now);
            count += 1;
        }
        let before = length(&machine);
        machine.save_after(10 * MINUTE);
        // The page that was begun is written again, and so are the inode and the file system's journal.
        written += (length(&machine) - before).next_multiple_of(4096) + 3 * 4096;
    }
    assert_eq!(machine.events(Filter::default()).len(), count);
    assert!(written * 24 < 9_000_000, "{} bytes a day", written * 24);
}

#[test]
fn while_the_disk_refuses_the_spool_keeps_the_latest_and_forgets_the_erased() {
    let mut machine = Machine::new(30, 32);
    fs::write(machine.root.path().join("state"), "not a directory").unwrap();
    machine.add("phone", "flow", "secret");
    machine.history.erase("phone", &[], machine.now).unwrap();
    for hour in 0..6 {
        for number in 0..600 {
            machine.add(&format!("device-{}", number % 20), "flow", format!("{hour:900}"));
        }
        machine.now.uptime += Duration::from_secs(HOUR);
        assert!(machine.history.save(machine.now).is_err());
        let spool: String =
            machine.files("run/spool.v1").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
        assert!(spool.len() < 3 << 20 && !spool.contains("secret"));
    }
    fs::remove_file(machine.root.path().join("state")).unwrap();
    machine.save_after(0);
    let events = machine.events(Filter::default());
    let left_out: u64 = events.iter().filter_map(|event| event.details.get("count")?.as_u64()).sum();
    assert_eq!((events[0].message.trim(), left_out), ("2", 1200));
}

#[test]
fn a_command_makes_no_state_and_leaves_the_disk_to_the_daemon() {
    let mut machine = Machine::new(30, 32);
    for mode in [Mode::Command, Mode::Early] {
        machine.history = History::new(location(&machine.root), mode, HistorySettings::default());
        machine.add("a", "quarantined", "unwanted");
        machine.history.erase("a", &[], machine.now).unwrap();
        assert_eq!(fs::read_dir(machine.root.path()).unwrap().count(), 0);
    }
    fs::create_dir(machine.root.path().join("state")).unwrap();
    fs::write(machine.root.path().join("state/store"), "").unwrap();
    machine.add("a", "quarantined", "wanted");
    assert!(machine.all() == "wanted" && machine.segments().is_empty());
    machine.restart();
    machine.save_after(0);
    assert!(machine.all() == "wanted" && machine.segments().len() == 1);
}
