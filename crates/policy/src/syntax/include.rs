//! `include`: the rules of a building block that the boundary ships.
//!
//! Blocks are part of the program and not files, so a stored policy needs nothing beside its own text.

use super::Parsed;
use super::statement::{Reader, parse};
use crate::{Diagnostic, MAX_RULES, Rule, Source, Span};

impl Reader<'_> {
    /// Reads the names after the keyword.
    pub(super) fn include(&mut self) -> Parsed<()> {
        let blocks = self.policy.schema.boundary.blocks;
        for literal in self.parser.cursor.list()? {
            let word = String::from_utf8_lossy(&literal.bytes);
            let stem = word.strip_suffix(".limen").unwrap_or(&word);
            let Some(&(name, text)) = blocks.iter().find(|block| block.0.eq_ignore_ascii_case(stem)) else {
                let names: Vec<_> = blocks.iter().map(|block| block.0).collect();
                let error = Diagnostic::error(literal.span, format!("there is no building block named `{word}`"));
                let hint = format!("`include` reads no files; the blocks are `{}`", names.join("`, `"));
                return Err(error.hint(hint).suggest(stem, names));
            };
            if self.included.insert(name, literal.span).is_none() {
                self.add_block(name, text, literal.span)?;
            }
        }
        Ok(())
    }

    fn add_block(&mut self, name: &str, text: &str, span: Span) -> Parsed<()> {
        let block = parse(&Source::new(name, text), &[self.policy.schema]).expect("a shipped block is valid");
        for (setting, values) in block.settings.iter() {
            self.listed.entry(setting).or_default().extend(values.split(", ").map(String::from));
        }
        for rule in block.rules {
            // Blocks share rules, such as the one for replies.
            let is_same = |earlier: &Rule| earlier.condition == rule.condition && earlier.outcome == rule.outcome;
            if self.policy.rules.iter().any(is_same) {
                continue;
            } else if self.policy.rules.len() == MAX_RULES {
                return Err(Diagnostic::error(span, format!("a policy holds at most {MAX_RULES} rules")));
            }
            let label = rule.name.map(|own| if own.contains('.') { own } else { format!("{name}.{own}") });
            self.policy.rules.push(Rule { name: label, span: Some(span), ..rule });
        }
        Ok(())
    }

    /// A block keeps a device from the rest only by not allowing it.
    pub(super) fn refuse_idle_blocks(&self) -> Parsed<()> {
        match self.included.first() {
            Some((name, &span)) if self.policy.defaults.iter().flatten().any(|action| action.permits) => {
                Err(Diagnostic::error(span, format!("`{name}` only allows, and so does this policy's default"))
                    .hint("write `default drop`"))
            }
            _ => Ok(()),
        }
    }
}
