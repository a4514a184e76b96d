//! A policy of minijail's together with the files that it names.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use limen_policy::{Diagnostic, Refusal, Source, SourceError, Span};

use super::tokens::Lines;

/// The most files that one policy may name.
const MAX_FILES: usize = 100;

pub struct Files {
    /// The policy, and after it each other file once.
    pub joined: Arc<Source>,
    /// Where the text of each file is. The first is the policy's.
    pub parts: Vec<Range<usize>>,
    /// The file that each path names, by that path's own file and its text.
    pub named: HashMap<(usize, String), usize>,
    /// What `constants.json` beside the policy holds.
    pub constants: Option<Source>,
    pub warnings: Vec<Diagnostic>,
}

impl Files {
    pub fn gather(policy: &Arc<Source>) -> Result<Self, Refusal> {
        let mut sources = vec![Arc::new(Source::new(&*policy.name, &policy.text))];
        let mut paths = vec![Path::new(&policy.name).canonicalize().unwrap_or_default()];
        let (mut named, mut warnings) = (HashMap::new(), Vec::new());
        let mut index = 0;
        while let Some(source) = sources.get(index).cloned() {
            let refuse = |error| Refusal::new(&source, error);
            for (text, span) in paths_in(&source).map_err(refuse)? {
                let path = find(&source, &paths[index], text, &mut warnings).map_err(|error| refuse(error.at(span)))?;
                let same = path.canonicalize().unwrap_or_default();
                let at = paths.iter().position(|known| *known == same).unwrap_or(paths.len());
                if at == MAX_FILES {
                    return Err(refuse(Diagnostic::error(span, format!("a policy names at most {MAX_FILES} files"))));
                } else if at == paths.len() {
                    sources.push(Arc::new(Source::read(&path).map_err(|error| unreadable(&source, span, error))?));
                    paths.push(same);
                }
                named.insert((index, text.to_owned()), at);
            }
            index += 1;
        }
        let copies = sources.iter().map(|source| Ok(Source::new(&*source.name, &source.text)));
        let joined = match sources.len() {
            1 => policy.clone(),
            _ => {
                Arc::new(Source::joined(policy.name.clone(), copies).map_err(|error| unreadable(policy, None, error))?)
            }
        };
        let starts = joined.parts().iter().map(|part| part.0).chain([0]);
        let parts = starts.zip(&sources).map(|(start, source)| start..start + source.text.len()).collect();
        // Text that came from no file has nothing beside it.
        let beside = Some(Path::new(&policy.name).with_file_name("constants.json"))
            .filter(|path| paths[0].is_file() && path.is_file());
        let constants =
            beside.map(|path| Source::read(&path)).transpose().map_err(|error| unreadable(policy, None, error))?;
        Ok(Self { joined, parts, named, constants, warnings })
    }
}

fn unreadable(source: &Arc<Source>, span: impl Into<Option<Span>>, error: SourceError) -> Refusal {
    match error {
        SourceError::Refused(refusal) => refusal,
        other => Refusal::new(source, Diagnostic::error(span, other.to_string())),
    }
}

fn paths_in(source: &Source) -> Result<Vec<(&str, Span)>, Diagnostic> {
    let mut paths = Vec::new();
    for line in Lines::new(&source.text, 0..source.text.len()) {
        let mut line = line?;
        if line.eat("@include") || line.eat("@frequency") {
            paths.push(line.path()?);
        }
    }
    Ok(paths)
}

/// Policies name each other by where they will be installed, so a file of that name beside this one comes first.
fn find(source: &Source, own: &Path, named: &str, warnings: &mut Vec<Diagnostic>) -> Result<PathBuf, Diagnostic> {
    let directory = Path::new(&source.name).parent().unwrap_or(Path::new(""));
    let exact: PathBuf = directory.join(named).components().collect();
    let beside = Path::new(named).file_name().map(|name| directory.join(name));
    let is_other_file = |path: &PathBuf| path.is_file() && path.canonicalize().is_ok_and(|path| path != own);
    match beside.filter(|path| named.starts_with('/') && is_other_file(path)) {
        Some(beside) => {
            let text = |path| Source::read(path).ok().map(|source| source.text);
            if exact.is_file() && text(&exact) != text(&beside) {
                let message = format!("{} is read in place of {named}, which differs from it", beside.display());
                warnings.push(Diagnostic::warning(None, message));
            }
            Ok(beside)
        }
        None if exact.is_file() => Ok(exact),
        None => Err(Diagnostic::error(None, format!("there is no file {named}")).hint("put it beside this one")),
    }
}
