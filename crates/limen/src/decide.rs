//! `limen allow` and `limen block`: with a peer for a device on the network, and without one for a peripheral.

use std::time::Duration;

use limen_error::Error;
use limen_gateway::{Action, parse_time};

use crate::devices::{self, Which};
use crate::output::Output;
use crate::{Outcome, managed};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    which: Which,
    /// On the network: a name, a pattern such as '*.example.com', an address, a prefix or another device
    #[arg(value_name = "PEER[:PORT]", conflicts_with_all = ["always", "force", "serial", "overrule"])]
    peer: Option<String>,
    /// Only for so long, such as 30m or 2d
    #[arg(long = "for", value_name = "TIME", value_parser = parse_time, requires = "peer")]
    time: Option<Duration>,
    /// Take back the rule for that peer
    #[arg(long, requires = "peer", conflicts_with = "time")]
    lift: bool,
    /// For a peripheral: for good and in any port, where else it is until the device is unplugged
    #[arg(long)]
    always: bool,
    /// With `allow`: this policy is not to judge the peripheral's interfaces and traffic either; can be repeated
    #[arg(long, value_name = "POLICY")]
    overrule: Vec<String>,
}

pub fn run(allows: bool, options: Options, out: &mut Output) -> Outcome {
    let Some(peer) = options.peer else { return peripheral(allows, options, out) };
    let seconds = options.time.map(|time| time.as_secs());
    let action = match allows {
        _ if options.lift => Action::Lift { peer },
        true => Action::Allow { peer, seconds },
        false => Action::Block { peer, seconds },
    };
    managed::act(managed::find(&options.which.device)?, action, out)
}

#[cfg_attr(not(feature = "peripherals"), expect(unused_variables))]
fn peripheral(allows: bool, Options { which, always, overrule, .. }: Options, out: &mut Output) -> Outcome {
    if !allows && !overrule.is_empty() {
        return Err(Error::input("only `limen allow` can overrule a policy"));
    }
    if !devices::is_peripheral(&which.device) && managed::find(&which.device).is_ok() {
        let whole = if allows { "`limen pause` lets all its traffic pass" } else { "`limen quarantine` cuts it off" };
        return Err(Error::input("a device on the network needs a PEER after it").remedy(whole));
    }
    #[cfg(feature = "peripherals")]
    return crate::attached::decide(which, Some(allows), always, overrule, out);
    #[cfg(not(feature = "peripherals"))]
    Err(Error::machine(crate::boundaries::LEFT_OUT))
}
