//! The local time, which only the C library knows how to work out.

use std::mem::MaybeUninit;

/// Returns the local time of day as a decimal, in which 173000 is 17:30:00.
pub fn time_of_day() -> u32 {
    unsafe extern "C" {
        fn tzset();
    }
    let mut fields = MaybeUninit::<libc::tm>::zeroed();
    // SAFETY: `tzset` rereads the zone, which a laptop changes; it and `localtime_r` read the environment, which this
    // program never writes. `time` takes a null pointer, and zeroes are a `tm` if `localtime_r` writes none.
    let fields = unsafe {
        tzset();
        libc::localtime_r(&libc::time(std::ptr::null_mut()), fields.as_mut_ptr());
        fields.assume_init()
    };
    (10_000 * fields.tm_hour + 100 * fields.tm_min + fields.tm_sec) as u32
}
