//! What changed between two policies, line by line.

use limen_policy::printable;
use maud::{Markup, html};

/// Bounds the table of common subsequences. Past it, all between the first and the last change counts as replaced.
const MAX_CELLS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Line<'a> {
    Same(&'a str),
    Removed(&'a str),
    Added(&'a str),
    /// Stands for lines that are the same, and not next to a change.
    Gap,
}

pub struct Diff<'a>(Vec<Line<'a>>);

impl<'a> Diff<'a> {
    pub fn new(old: &'a str, new: &'a str) -> Self {
        let [old, new] = [old, new].map(|text| text.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>());
        let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
        let mut lines: Vec<_> = old[..start].iter().copied().map(Line::Same).collect();
        lines.extend(align(&old[start..old.len() - end], &new[start..new.len() - end]));
        lines.extend(old[old.len() - end..].iter().copied().map(Line::Same));
        Self(abridge(&lines))
    }

    pub fn lines(&self) -> usize {
        self.0.len()
    }

    pub fn render(&self) -> Markup {
        html! {
            @if self.0.iter().all(|&line| line == Line::Gap) { p.quiet { "The rules are the same." } } @else {
                div.diff {
                    @for line in &self.0 {
                        @match line {
                            Line::Same(text) => div { "  " (printable(text)) },
                            Line::Removed(text) => del { "− " (printable(text)) },
                            Line::Added(text) => ins { "+ " (printable(text)) },
                            Line::Gap => div { "  …" },
                        }
                    }
                }
            }
        }
    }
}

/// The first rule that matches decides, so a line that has moved shows as removed and added.
fn align<'a>(old: &[&'a str], new: &[&'a str]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let (mut i, mut j) = (0, 0);
    if old.len().saturating_mul(new.len()) <= MAX_CELLS {
        // How many lines `old[i..]` and `new[j..]` have in common.
        let width = new.len() + 1;
        let mut common = vec![0u16; (old.len() + 1) * width];
        for i in (0..old.len()).rev() {
            for j in (0..new.len()).rev() {
                let cell = i * width + j;
                common[cell] = if old[i] == new[j] {
                    common[cell + width + 1] + 1
                } else {
                    common[cell + width].max(common[cell + 1])
                };
            }
        }
        while i < old.len() && j < new.len() {
            if old[i] == new[j] {
                lines.push(Line::Same(old[i]));
                (i, j) = (i + 1, j + 1);
            } else if common[(i + 1) * width + j] >= common[i * width + j + 1] {
                lines.push(Line::Removed(old[i]));
                i += 1;
            } else {
                lines.push(Line::Added(new[j]));
                j += 1;
            }
        }
    }
    lines.extend(old[i..].iter().copied().map(Line::Removed));
    lines.extend(new[j..].iter().copied().map(Line::Added));
    lines
}

fn abridge<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut kept = Vec::new();
    for (place, &line) in lines.iter().enumerate() {
        let around = &lines[place.saturating_sub(1)..lines.len().min(place + 2)];
        if around.iter().any(|line| !matches!(line, Line::Same(_))) {
            kept.push(line);
        } else if kept.last() != Some(&Line::Gap) {
            kept.push(Line::Gap);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::Line::*;
    use super::*;

    #[test]
    fn only_changes_and_their_neighbours_show() {
        let diff = Diff::new("a\nb\nc\nd\ne\nf", "a\nb\nx\nd\ne\nf\ng");
        assert_eq!(diff.0, [Gap, Same("b"), Removed("c"), Added("x"), Same("d"), Gap, Same("f"), Added("g")]);
        assert_eq!(Diff::new("a\nb", "a\n\nb").0, [Gap]);
        assert_eq!(Diff::new("", "a").0, [Added("a")]);
    }

    #[test]
    fn a_rule_that_moves_is_a_change() {
        assert_eq!(Diff::new("drop\nallow", "allow\ndrop").0, [Removed("drop"), Same("allow"), Added("drop")]);
    }

    #[test]
    fn no_line_of_a_huge_change_is_lost() {
        let [old, new] = ["old", "new"].map(|word| (0..5000).map(|n| format!("{word} {n}\n")).collect::<String>());
        assert_eq!(Diff::new(&old, &new).lines(), 10_000);
    }
}
