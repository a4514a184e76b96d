//! `limen reload`, SIGHUP and `limen refresh` take up changed files: all of them, or none.

use crate::site::*;

#[test]
fn changed_files_are_taken_up_together_or_not_at_all() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let mut site = Site::new(2);
        let write =
            |site: &Site, name, port| site.files.write(name, policy(&format!("allow if udp.dstport == {port}")));
        let open_ports =
            |site: &Site| [0, 1].map(|device| (7000..7004).find(|&port| site.passes(device, end(device), port)));
        write(&site, "a.limen", "7000");
        write(&site, "b.limen", "7000");
        site.start(&format!(
            "backend = '{backend}'\n{}{}",
            binding(0, "policy = 'a.limen'"),
            binding(1, "policy = 'b.limen'")
        ));

        write(&site, "a.limen", "7001");
        write(&site, "b.limen", "oops");
        site.limen(&["reload"]).exits(2).says("b.limen:3");
        site.limen(&["status"]).exits(1).says("b.limen:3");
        assert_eq!(open_ports(&site), [Some(7000); 2]);

        write(&site, "b.limen", "7001");
        site.hang_up();
        site.await_log("reloaded", "in force");
        assert_eq!(open_ports(&site), [Some(7001); 2]);
        site.limen(&["status"]).exits(0);

        write(&site, "a.limen", "7002");
        site.limen(&["refresh"]).exits(0);
        assert_eq!(open_ports(&site), [Some(7002), Some(7001)]);
        site.daemon = None;
        site.limen(&["reload"]).exits(3).says("not running");
    }
}
