//! `limen sockets`.

use std::sync::Arc;

use limen_error::Error;
use limen_jit::diag::{Bound, Condition, Instruction, Side};
use limen_policy::Source;
use limen_sockets::{Listing, Query, Runner, Selection, Socket};
use serde_json::json;

use crate::boundaries::Run;
use crate::output::{Output, listed, note};
use crate::{Answer, Outcome, filter};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Select a capture's frames with classic BPF, through the proved JIT
    Filter(filter::Options),
    /// List the TCP and UDP sockets that an expression selects
    Sockets(Options),
}

impl Run for Verb {
    fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::Filter(options) => filter::run(&options, out),
            Self::Sockets(options) => run(&options, out),
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = fields())]
pub struct Options {
    /// As in `tcp.srcport == 22 and ip.dst in 10.0.0.0/8`; without one, every socket
    expression: Vec<String>,
    /// Fetch every socket, and run the bytecode through the proved JIT
    #[arg(long)]
    jit: bool,
    /// Print the bytecode, and ask the kernel nothing
    #[arg(long, conflicts_with = "jit")]
    listing: bool,
}

fn fields() -> String {
    let mut help = String::from("Fields:");
    for field in limen_sockets::schema().boundary.fields {
        help += &format!("\n  {:<13}{}", field.name, field.doc);
    }
    help
}

fn run(options: &Options, out: &mut Output) -> Outcome {
    let text = options.expression.join(" ");
    let source = Source::new("the expression", if text.trim().is_empty() { "true" } else { &text });
    let selection = Selection::compile(&Arc::new(source))?;
    if options.listing {
        return list_bytecode(&selection.queries, out).map(|()| Answer::Done);
    }
    let Listing { sockets, why_interpreted } =
        selection.list(if options.jit { Runner::Jit } else { Runner::Kernel })?;
    if let Some(reason) = why_interpreted {
        note(&format!("using the proved interpreter, since {reason}"));
    }
    if out.json {
        let describe = |socket: &Socket| {
            json!({
                "protocol": socket.protocol.to_string(), "state": socket.state.name(), "local": socket.local, "peer": socket.peer,
                "device": socket.device_name(), "mark": socket.mark, "uid": socket.uid, "inode": socket.inode,
            })
        };
        out.value(&json!({ "sockets": sockets.iter().map(describe).collect::<Vec<_>>() }))?;
    } else {
        let rows: Vec<_> = sockets.iter().map(row).collect();
        out.table("", ["protocol", "state", "local", "peer", "uid", "device", "mark"], &rows)?;
    }
    Ok(Answer::Done)
}

fn row(socket: &Socket) -> [String; 7] {
    [
        socket.protocol.to_string(),
        socket.state.name().into(),
        socket.local.to_string(),
        if socket.peer.port() == 0 { "*".into() } else { socket.peer.to_string() },
        socket.uid.to_string(),
        socket.device_name().unwrap_or_default(),
        socket.mark.filter(|&mark| mark != 0).map(|mark| format!("{mark:#x}")).unwrap_or_default(),
    ]
}

fn list_bytecode(queries: &[Query], out: &mut Output) -> Result<(), Error> {
    let states = |query: &Query| query.states.iter().map(|state| state.name()).collect::<Vec<_>>();
    if out.json {
        let describe = |query: &Query| {
            let bytes: String = query.bytecode.bytes().iter().map(|byte| format!("{byte:02x}")).collect();
            json!({ "protocol": query.protocol.to_string(), "states": states(query), "bytecode": bytes, "listing": listing(query) })
        };
        return out.value(&json!({ "queries": queries.iter().map(describe).collect::<Vec<_>>() }));
    }
    for query in queries {
        let is_all = query.states.len() == query.protocol.states().count();
        out.line(format!(
            "; {}, in {}",
            query.protocol,
            if is_all { "any state".into() } else { listed(states(query)) }
        ))?;
        out.lines(listing(query))?;
    }
    Ok(())
}

fn listing(query: &Query) -> Vec<String> {
    let (end, mut next) = (query.bytecode.bytes().len(), 0);
    let line = |Instruction { condition, yes, no }| {
        let at = next;
        next += usize::from(yes);
        let otherwise = match at + usize::from(no) {
            to if to < end => format!("go to {to}"),
            to if to == end => "select".into(),
            _ => "reject".into(),
        };
        let text = match condition {
            Condition::Always => "nothing".into(),
            Condition::Never => otherwise,
            _ => format!("unless {}, {otherwise}", describe(condition)),
        };
        format!("{:<7}{text}", format!("{at}:"))
    };
    query.bytecode.decode().into_iter().map(line).chain([format!("{:<7}select", format!("{end}:"))]).collect()
}

fn describe(condition: Condition) -> String {
    let named = |side, source, destination| match side {
        Side::Source => source,
        Side::Destination => destination,
    };
    match condition {
        Condition::Always | Condition::Never => (condition == Condition::Always).to_string(),
        Condition::Autobound => "autobound".into(),
        Condition::Port(side, bound, port) => {
            let relation = match bound {
                Bound::AtLeast => ">=",
                Bound::AtMost => "<=",
                Bound::Exactly => "==",
            };
            format!("{} {relation} {port}", named(side, "sport", "dport"))
        }
        Condition::Host { side, port, prefix } => {
            let prefix = prefix.map_or("any".into(), |(address, bits)| format!("{address}/{bits}"));
            format!(
                "{} in {prefix}{}",
                named(side, "src", "dst"),
                port.map(|port| format!(" port {port}")).unwrap_or_default()
            )
        }
        Condition::Device(index) => format!("device == {index}"),
        Condition::Mark { value, mask } => format!("mark & {mask:#x} == {value:#x}"),
        Condition::Cgroup(id) => format!("cgroup == {id}"),
    }
}
