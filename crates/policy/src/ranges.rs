//! Sets of numbers.

/// Returns the largest number of this many bits.
pub const fn ones(bits: u32) -> u128 {
    if bits >= 128 { u128::MAX } else { (1 << bits) - 1 }
}

/// A set of numbers, kept as sorted inclusive ranges that do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ranges(Vec<(u128, u128)>);

impl Ranges {
    pub fn one(value: u128) -> Self {
        Self::between(value, value)
    }

    pub fn between(low: u128, high: u128) -> Self {
        Self(if low <= high { vec![(low, high)] } else { Vec::new() })
    }

    pub fn as_slice(&self) -> &[(u128, u128)] {
        &self.0
    }

    pub fn contains(&self, value: u128) -> bool {
        let index = self.0.partition_point(|&(_, high)| high < value);
        self.0.get(index).is_some_and(|&(low, _)| low <= value)
    }

    /// Returns the numbers up to `max` that are not in this set.
    pub fn complement(&self, max: u128) -> Self {
        let mut gaps = Vec::new();
        let mut next = Some(0);
        for &(low, high) in &self.0 {
            if let Some(start) = next.filter(|&start| start < low) {
                gaps.push((start, (low - 1).min(max)));
            }
            next = high.checked_add(1);
        }
        if let Some(start) = next {
            gaps.push((start, max));
        }
        gaps.into_iter().collect()
    }

    pub fn union(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).copied().collect()
    }

    pub fn without(&self, other: &Self) -> Self {
        self.complement(u128::MAX).union(other).complement(u128::MAX)
    }

    /// Returns the part of this set between `low` and `high`, counted from `low`.
    pub fn window(&self, low: u128, high: u128) -> Self {
        let first = self.0.partition_point(|&(_, end)| end < low);
        let inside = self.0[first..self.0.partition_point(|&(start, _)| start <= high).max(first)].iter();
        Self(inside.map(|&(start, end)| (start.max(low) - low, end.min(high) - low)).collect())
    }
}

impl FromIterator<(u128, u128)> for Ranges {
    fn from_iter<I: IntoIterator<Item = (u128, u128)>>(ranges: I) -> Self {
        let mut ranges = Vec::from_iter(ranges);
        ranges.retain(|(low, high)| low <= high);
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        ranges.shrink_to_fit();
        Self(ranges)
    }
}

impl FromIterator<u128> for Ranges {
    fn from_iter<I: IntoIterator<Item = u128>>(values: I) -> Self {
        values.into_iter().map(|value| (value, value)).collect()
    }
}
