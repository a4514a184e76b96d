//! Keeps diagrams small where a number is tested against a great many values.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::Ranges;

/// A set is large if it has this many ranges.
const LARGE_SET: usize = 256;
/// A field is crowded if its ranges cut one another into more pieces than this for each range, and `FREE_PIECES` more.
const PIECES_PER_RANGE: usize = 4;
const FREE_PIECES: usize = 20_000;

/// All the sets that one field is tested for.
#[derive(Default)]
pub struct Tested {
    /// At most one for each bit of a `u128`. Any more count as small.
    large: Vec<Ranges>,
    small: Vec<(u128, u128)>,
}

impl Tested {
    pub fn add(&mut self, set: Ranges) {
        if set.as_slice().len() < LARGE_SET || self.large.len() == u128::BITS as usize {
            self.small.extend(set.as_slice());
        } else if !self.large.contains(&set) {
            self.large.push(set);
        }
    }

    /// Returns 0, unless the ranges overlap a great deal: then the logarithm of the pieces into which they cut one
    /// another. Each piece repeats all that is tested after it.
    pub fn crowding(&self) -> u32 {
        let mut starts: Vec<_> = self.small.iter().map(|range| range.0).collect();
        starts.sort_unstable();
        starts.dedup();
        let pieces = |&(low, high): &(u128, u128)| {
            starts.partition_point(|&start| start <= high) - starts.partition_point(|&start| start < low)
        };
        let wide = self.small.iter().filter(|(low, high)| low < high);
        let pieces = wide.map(pieces).fold(0, usize::saturating_add);
        if pieces > FREE_PIECES + PIECES_PER_RANGE * self.small.len() { pieces.ilog2() } else { 0 }
    }

    /// Returns 0, `typical`, and enough other values that each of the rest passes the same tests as one of them. There
    /// is nothing to gain without a large set.
    pub fn samples(&self, typical: u128, max: u128) -> Option<Samples> {
        if self.large.is_empty() {
            return None;
        }
        let small = self.small.iter().copied().chain([(0, max), (typical, typical)]);
        let mut cuts: Vec<_> = small.flat_map(ends).collect();
        cuts.sort_unstable();
        let mut cuts = cuts.into_iter();
        let mut large: Vec<_> = self.large.iter().map(|set| set.as_slice().iter().copied().flat_map(ends)).collect();
        // The next value at which each large set starts or stops, and the same for all the small ones together.
        let mut next_end = |set: Option<usize>| {
            let value = set.map_or_else(|| cuts.next(), |set| large[set].next())?;
            Some(Reverse((value, set)))
        };
        let mut waiting: BinaryHeap<_> =
            (0..self.large.len()).map(Some).chain([None]).filter_map(&mut next_end).collect();
        let (mut samples, mut inside, mut seen) = (Vec::new(), 0u128, FxHashSet::default());
        while let Some(Reverse((value, set))) = waiting.pop().filter(|next| next.0.0 <= max) {
            match set {
                Some(set) => inside ^= 1 << set,
                None => seen = FxHashSet::default(),
            }
            waiting.extend(next_end(set));
            if waiting.peek().is_none_or(|next| next.0.0 != value) && seen.insert(inside) {
                samples.push(value);
            }
        }
        Some(Samples(samples))
    }
}

/// Returns the first value in a range, and the first after it.
fn ends((low, high): (u128, u128)) -> impl Iterator<Item = u128> {
    [Some(low), high.checked_add(1)].into_iter().flatten()
}

/// The only values of a field that need to be thought of, in ascending order.
pub struct Samples(Vec<u128>);

impl Samples {
    /// Returns a set with the same samples, whose ranges run from one sample to just before another. An example takes
    /// the first value of a range, or the typical one, so it has a sample.
    pub fn simplified(&self, set: &Ranges) -> Ranges {
        let widened = |&(low, high): &(u128, u128)| {
            let first = *self.0.get(self.0.partition_point(|&sample| sample < low)).filter(|&&first| first <= high)?;
            let after = self.0.get(self.0.partition_point(|&sample| sample <= high));
            Some((first, after.map_or(u128::MAX, |after| after - 1)))
        };
        set.as_slice().iter().filter_map(widened).collect()
    }
}
