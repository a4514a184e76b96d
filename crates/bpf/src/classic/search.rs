//! The comparisons that find a value's run soonest, on average and at worst.

use super::Test;
use super::blocks::Label;

/// The values from `from` up to the next run's, which all go to one place.
#[derive(Clone, Copy)]
pub struct Run {
    pub from: u32,
    pub is_single: bool,
    pub label: Label,
    /// How often the run's values occur.
    pub weight: u64,
    /// The length of the longest path after the run.
    pub depth: u32,
}

pub enum Search {
    Leaf(Label),
    /// A test, with the searches that follow if it holds and if it fails.
    Branch(Test, Box<[Search; 2]>),
}

/// The best search costs the cube of the runs to find, so longer lists are halved first.
const MAX_PLANNED_RUNS: usize = 128;
/// The most tests for equality that are made in a row.
const MAX_EQUALITY_TESTS: usize = 6;

pub fn plan(runs: &[Run]) -> Search {
    let total: u64 = runs.iter().map(|run| run.weight).sum();
    let deepest = runs.iter().map(|run| run.depth).max().unwrap_or(0);
    // A run that weighs half as much ends a step later, so this evens out the longest paths.
    let depth_weight = |run: &Run| 1.0 / 2f64.powi((deepest - run.depth).min(64) as i32);
    let total_depth_weight: f64 = runs.iter().map(depth_weight).sum();
    let weigh =
        |run: &Run| run.weight + (total as f64 * WORST_CASE_WEIGHT * depth_weight(run) / total_depth_weight) as u64;
    let runs: Vec<_> = runs.iter().map(|run| Run { weight: weigh(run), ..*run }).collect();
    halve(&runs, (total as f64 * SIZE_WEIGHT / runs.len() as f64) as u64)
}

/// The weight of the longest path in a search's cost, where the mean path has a weight of 1.
const WORST_CASE_WEIGHT: f64 = 0.5;
/// The weight of one instruction for each run in a search's cost, where the mean path has a weight of 1.
const SIZE_WEIGHT: f64 = 5.0;

fn halve(runs: &[Run], instruction: u64) -> Search {
    if runs.len() <= MAX_PLANNED_RUNS {
        return Table::new(runs, instruction).search(0, runs.len());
    }
    let half = runs.iter().map(|run| run.weight).sum::<u64>() / 2;
    let mut before = 0;
    let passes_half = |run: &Run| {
        before += run.weight;
        before > half
    };
    let middle = runs.iter().position(passes_half).unwrap_or(0).clamp(runs.len() / 4, 3 * runs.len() / 4);
    let (below, above) = runs.split_at(middle);
    Search::Branch(Test::AtLeast(above[0].from), Box::new([halve(above, instruction), halve(below, instruction)]))
}

#[derive(Clone, Copy)]
enum Choice {
    /// Compare with the start of this run.
    Split(usize),
    /// Test for each run that does not go to this place.
    Singles(Label),
}

/// The least cost and the first step, for each stretch of runs.
struct Table<'a> {
    runs: &'a [Run],
    costs: Vec<u64>,
    choices: Vec<Choice>,
}

impl<'a> Table<'a> {
    fn new(runs: &'a [Run], instruction: u64) -> Self {
        let width = runs.len() + 1;
        let mut table = Self { runs, costs: vec![0; width * width], choices: vec![Choice::Split(0); width * width] };
        for start in (0..runs.len()).rev() {
            let mut weight = runs[start].weight;
            for end in start + 2..width {
                weight += runs[end - 1].weight;
                // Each cost is kept at its mirror place too, so that both halves are read in order.
                let halves = table.costs[start * width..][start + 1..end]
                    .iter()
                    .zip(&table.costs[end * width..][start + 1..end]);
                let split =
                    halves.zip(start + 1..).map(|((below, above), at)| (below + above, at)).min_by_key(|way| way.0);
                let split = split.map(|(cost, at)| (cost + weight + instruction, Choice::Split(at)));
                let ways = singles(&runs[start..end], weight, instruction).into_iter().chain(split);
                let (cost, choice) = ways.min_by_key(|way| way.0).expect("two runs can be split");
                table.costs[start * width + end] = cost;
                table.costs[end * width + start] = cost;
                table.choices[start * width + end] = choice;
            }
        }
        table
    }

    fn search(&self, start: usize, end: usize) -> Search {
        match self.choices[start * (self.runs.len() + 1) + end] {
            _ if end - start == 1 => Search::Leaf(self.runs[start].label),
            Choice::Split(at) => Search::Branch(
                Test::AtLeast(self.runs[at].from),
                Box::new([self.search(at, end), self.search(start, at)]),
            ),
            Choice::Singles(rest) => {
                let mut singles: Vec<_> = self.runs[start..end].iter().filter(|run| run.label != rest).collect();
                singles.sort_by_key(|run| run.weight);
                singles.into_iter().fold(Search::Leaf(rest), |no, run| {
                    Search::Branch(Test::Equals(run.from), Box::new([Search::Leaf(run.label), no]))
                })
            }
        }
    }
}

/// Returns the cost of testing for single values, heaviest first, if all other runs go to one place.
fn singles(runs: &[Run], weight: u64, instruction: u64) -> Option<(u64, Choice)> {
    if runs.len() > 2 * MAX_EQUALITY_TESTS + 1 {
        return None;
    }
    let rest = runs.iter().find(|run| !run.is_single).unwrap_or(&runs[runs.len() / 2]).label;
    let mut weights = [0; MAX_EQUALITY_TESTS];
    let mut count = 0;
    for run in runs.iter().filter(|run| run.label != rest) {
        *weights.get_mut(count).filter(|_| run.is_single)? = run.weight;
        count += 1;
    }
    weights[..count].sort_unstable();
    let mut cost = 0;
    let mut left = weight;
    for single in weights[..count].iter().rev() {
        cost += left + instruction;
        left -= single;
    }
    Some((cost, Choice::Singles(rest)))
}
