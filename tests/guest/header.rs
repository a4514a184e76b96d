//! The header that the modules and filters are built against.

use crate::harness::assert_current;

#[test]
fn the_published_record_is_current() {
    assert_current("kernel/include/limen/record.h", limen_peripherals::kernel::header().as_bytes());
}
