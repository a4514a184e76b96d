//! How much stack the proved code needs, and how deep it may go in that.

use crate::lean;

/// Stack for each level of a condition's nesting, or digit of a number, or instruction of a program.
const STACK_PER_LEVEL: usize = 1024;
/// Stack for each test on a path through a diagram. Two such recursions can be under way at once.
const STACK_PER_TEST: usize = 2 * 256;
/// The most tests on a path through a diagram.
const MAX_DEPTH: usize = 1 << 22;
/// There is taken to be room for this much, so that small checks make no system call.
const ASSUMED_ROOM: usize = 64 << 20;
/// A stack for paths that are unlikely gets at most one part in this many of the addresses that are left.
const SPARE_SHARE: usize = 8;

/// What bounds the recursion of the proved code.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub levels: usize,
    pub comparisons: usize,
    /// The most rules in a policy, or members in a set.
    pub widest: usize,
}

impl Size {
    /// Returns how many tests a path may have. A comparison makes at most four tests, and a path may also test every bit
    /// of the input. Few paths come near that, so where addresses are scarce the bound is lower, and a check that meets
    /// it is undecided.
    pub fn depth(self) -> u32 {
        self.depth_within(|bytes| bytes <= ASSUMED_ROOM || lean::can_reserve(bytes))
    }

    fn depth_within(self, has_room: impl Fn(usize) -> bool) -> u32 {
        let tests = |comparisons: usize| (self.levels + 4 * comparisons + 1024).min(MAX_DEPTH);
        let (mut depth, likely) = (tests(self.comparisons), tests(self.widest));
        while depth > likely && !has_room(self.stack_bytes(depth).saturating_mul(SPARE_SHARE)) {
            depth = likely.max(depth / 2);
        }
        while depth > 0 && !has_room(self.stack_bytes(depth)) {
            depth /= 2;
        }
        depth as u32
    }

    fn stack_bytes(self, depth: usize) -> usize {
        (32 << 10) + STACK_PER_LEVEL * self.levels + STACK_PER_TEST * depth
    }

    /// Runs with enough stack for paths of `depth` tests. Only what is used takes memory.
    pub fn with_stack<T>(self, depth: u32, run: impl FnOnce() -> T) -> T {
        let bytes = self.stack_bytes(depth as usize);
        stacker::maybe_grow(bytes, bytes, run)
    }
}

#[test]
fn the_stack_shrinks_to_the_room_that_there_is() {
    let size = Size { levels: 0, comparisons: 1_000_000, widest: 10_000 };
    let within = |room: usize| size.depth_within(|bytes| bytes <= room) as usize;
    assert_eq!(within(usize::MAX), 4_001_024);
    assert!((41_025..(64 << 20) / STACK_PER_TEST).contains(&within(512 << 20)));
    assert_eq!(within(32 << 20), 41_024);
    assert!((1..(8 << 20) / STACK_PER_TEST).contains(&within(8 << 20)));
}
