//! Rules on files and ports, on a kernel whose Landlock sees neither ports nor truncation.

use crate::rig::{CHECKED, in_guests_of};

const EMPTIES: &str = "#include <fcntl.h>
#include <unistd.h>
int main(int count, char **arguments) {
    return count < 2 || (truncate(arguments[1], 0) && open(arguments[1], O_RDONLY | O_TRUNC) < 0);
}";

#[test]
fn linux_6_1_keeps_a_file_from_being_emptied_and_refuses_rules_on_ports() {
    in_guests_of(&["6.1"], CHECKED, &[], |guest| {
        let (source, program) = (guest.files.write("empties.c", EMPTIES), guest.files.path("empties"));
        crate::harness::tool("cc", &["-static", &source, "-o", &program]);
        let rules = "policy syscalls\ndefault allow\nexecute /usr, /run/empties\nread /run/kept\n".to_owned();
        guest.files.write("files.limen", &rules);
        guest.files.write("ports.limen", rules + "connect 443\n");
        // The shared directory gives a file a new inode at each lookup, so no rule holds there.
        guest.ok("cp empties /run; echo kept >/run/kept; echo other >/run/other");
        guest
            .sh("limen run files.limen -- cat /run/kept /run/other")
            .exits(1)
            .says("kept")
            .says("other: Permission denied");
        guest.sh("limen run files.limen -- /run/empties /run/kept").exits(1);
        guest.ok("test -s /run/kept && /run/empties /run/kept && test ! -s /run/kept");
        guest.sh("limen run ports.limen -- true").exits(3).says("cannot enforce the rules on ports");
        guest
            .sh("limen learn --files -o learned -- true && limen run learned -- true")
            .exits(0)
            .says("ports are left open");
    });
}
