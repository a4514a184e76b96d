//! `limen sign`.

use std::path::PathBuf;
use std::sync::Arc;

use limen_error::Error;
use limen_policy::{Refusal, Source};
use serde_json::json;

use crate::destination::Destination;
use crate::output::{Output, note, warn};
use crate::{Answer, Outcome, input};

#[derive(clap::Args)]
pub struct Options {
    /// A MUD file
    file: PathBuf,
    /// The signer's certificate, then those of its issuers, in PEM or DER; can be repeated
    #[arg(long, visible_alias = "cert", required = true, value_name = "FILE")]
    certificate: Vec<PathBuf>,
    /// The signer's key: RSA, P-256 or P-384, with no passphrase
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// Where to write the signature; by default beside the file, ending in .p7s
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let file = input::bytes(&options.file)?;
    let source = Arc::new(Source::decode(options.file.display().to_string(), &file)?);
    let metadata = limen_network::mud_metadata(&source).map_err(|error| Refusal::new(&source, error))?;
    input::warned(input::parse(source)?);
    let certificates: Vec<_> = options.certificate.iter().map(|path| input::bytes(path)).collect::<Result<_, _>>()?;
    let signature = limen_trust::sign(&file, &certificates, &input::bytes(&options.key)?);
    let signature = signature.map_err(|error| Error::input(format!("cannot sign: {error}")))?;
    let path = options.output.clone().unwrap_or_else(|| options.file.with_extension("p7s"));
    let inputs = [&options.certificate[..], &[options.file.clone(), options.key.clone()]].concat();
    Destination::new(&path, &inputs)?.save(&signature)?;
    if file.len() > limen_trust::MAX_FILE_BYTES {
        warn("the file is larger than Limen's daemon fetches");
    }
    if out.json {
        out.value(&json!({ "signature": path.display().to_string(), "url": metadata.signature }))?;
        return Ok(Answer::Done);
    }
    note(&format!(
        "publish {} at {}",
        path.display(),
        metadata.signature.as_deref().unwrap_or("the file's URL, with .p7s in place of .json")
    ));
    Ok(Answer::Done)
}
