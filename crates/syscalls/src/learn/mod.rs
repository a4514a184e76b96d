//! The least policy that allows what a program was seen to do, and goes on working.

mod baseline;
mod calls;
mod files;
mod log;

use std::path::Path;

use calls::Calls;
use files::Files;
use limen_policy::{Expr, Refusal};
pub use log::{LogEntry, log_entries};

use crate::actions::{ALLOW, errno};
use crate::harden::port_rules;
use crate::language::{self, ALLOW_RUNTIME, CALL, NO_HARDEN};
use crate::multiplex::IO_URING;
use crate::process::{Event, Use, Uses, can_restrict_ports};
use crate::{Abi, Access, Call, Error, FileRight, Grant, Profile};

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Allow each call with any arguments.
    pub calls_only: bool,
    /// Add nothing that the program did not do, and name each file.
    pub exact: bool,
    /// Learn files and ports too.
    pub files: bool,
    /// Let the program use io_uring, which only a policy that is not hardened can allow.
    pub unhardened: bool,
}

pub struct Learner {
    options: Options,
    /// The policy to add to, or else the calls that every policy starts with.
    known: Profile,
    is_update: bool,
    abis: Vec<Abi>,
    calls: Calls,
    /// The calls that a rule of the known policy denies, though the program made them.
    overruled: Vec<&'static str>,
    uses: Uses,
    files: Files,
    /// What is to be restricted.
    access: Access,
}

impl Learner {
    /// Starts with nothing seen. With an `earlier` policy, it learns only what that leaves to its default.
    pub fn new(options: Options, earlier: Option<Profile>) -> Result<Self, Error> {
        let native =
            Abi::native().ok_or_else(|| Error::Machine("Limen has no table of this machine's calls".into()))?;
        let is_update = earlier.is_some();
        let known = match earlier {
            Some(earlier) => earlier,
            None => Profile::of_text(
                "baseline",
                &format!("policy syscalls\ndefault kill\n{}", baseline::rules(options, &Abi::ALL)),
                &native.with_companions(),
            )?,
        };
        let mut access = known.access().resolved();
        access.restricts_files |= options.files;
        access.restricts_ports |= options.files && can_restrict_ports();
        let (calls, uses, files) = (Calls::new(!options.calls_only), Uses::default(), Files::default());
        Ok(Self { options, known, is_update, abis: vec![native], calls, overruled: Vec::new(), uses, files, access })
    }

    /// Returns the filter to learn under. It closes what hardening will close, so that the program is seen doing without.
    pub fn detours(&self) -> Result<Profile, Refusal> {
        let abis = self.abis[0].with_companions();
        let action = |name| Call::named(abis[0], name, [0; 6]).map(|call| self.known.verdict(&call).0);
        let mut closed: Vec<_> = IO_URING.into_iter().filter(|_| !self.options.unhardened).collect();
        if !self.options.calls_only {
            closed.push("clone3");
        }
        closed.retain(|name| action(name).is_none_or(|action| !action.permits));
        closed.extend(["openat2", "clone3"].into_iter().filter(|name| action(name) == Some(errno("ENOSYS"))));
        let open = Profile::of_text("the filter for learning", "policy syscalls\ndefault allow", &abis)?;
        let mut policy = open.policy.clone();
        policy.rules.push(language::rule(errno("ENOSYS"), Expr::text_in(CALL, closed), None));
        policy.rules.extend(port_rules().filter(|_| self.access.restricts_ports && !self.options.unhardened));
        open.revised(policy)
    }

    /// Notes the command's own file, which may be a script that no mapping shows.
    pub fn starts(&mut self, program: &Path) {
        if let Ok(path) = program.canonicalize() {
            self.files.record(Use::Of(Grant::File(FileRight::Execute, path)));
        }
    }

    pub fn observe(&mut self, event: &Event<'_>) {
        match *event {
            Event::Entered { call, .. } if self.is_new(call) => self.calls.tried(call),
            Event::Returned { call, result, .. } if self.is_new(call) => self.calls.returned(call, result),
            Event::Returned { call, result: Ok(_), .. } if self.is_update && !self.known.verdict(call).0.permits => {
                self.overruled.extend(call.name().filter(|name| !self.overruled.contains(name)));
            }
            _ => {}
        }
        if self.access.restricts_anything() {
            for used in self.uses.of(event) {
                // A connection that is refused today is still one that the program makes.
                if matches!(used, Use::Of(Grant::Port(..))) || !matches!(event, Event::Returned { result: Err(_), .. })
                {
                    self.files.record(used);
                }
            }
        }
    }

    /// Whether the known policy leaves a call to its default, and that does not simply allow it.
    fn is_new(&mut self, call: &Call) -> bool {
        let Some(abi) = call.abi().filter(|abi| self.known.abis.contains(abi)) else { return false };
        if !self.abis.contains(&abi) {
            self.abis.push(abi);
        }
        let (action, rule) = self.known.as_written().verdict(call);
        action != ALLOW && (rule.is_none() || rule == self.known.policy.catch_all().and_then(|rule| rule.span))
    }

    /// Takes a call from the kernel's log, which has no arguments. Returns false if the earlier policy has a rule on the
    /// call, since allowing all its uses would undo that.
    pub fn logged(&mut self, call: &Call) -> bool {
        let names_it = |name: &str| {
            let mut conditions = self.known.as_written().policy.rules.iter().map(|rule| &rule.condition);
            conditions.any(|condition| {
                let mut found = false;
                condition.each_atom(true, &mut |atom, _| {
                    found |= crate::resolve::listed_calls(atom)
                        .is_some_and(|calls| calls.iter().any(|call| call.name == name))
                });
                found
            })
        };
        let has_rule = self.is_update && call.name().is_some_and(names_it);
        if !has_rule && (self.is_new(call) || !self.is_update) {
            self.calls.tried(call);
        }
        !has_rule
    }

    /// Returns the names of the calls, and the rights, that are new.
    pub fn news(&self) -> Vec<String> {
        self.calls.names().into_iter().chain(self.grants().iter().map(Grant::to_string)).collect()
    }

    pub fn has_nameless_calls(&self) -> bool {
        self.calls.has_nameless()
    }

    fn grants(&self) -> Vec<Grant> {
        let mut grants = self.files.grants(self.options.exact, &self.access);
        grants.retain(|grant| !self.access.allows(grant));
        grants
    }

    /// Returns what the user should look at before trusting the result.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.overruled.is_empty() {
            warnings.push(format!("the policy goes on denying {}, which the command did", self.overruled.join(", ")));
        }
        if self.uses.has_missed_some {
            warnings.push(
                "a process hid its memory, so some files and ports are missing; learn as root, with CAP_SYS_PTRACE"
                    .into(),
            );
        }
        if self.options.files && !self.access.restricts_ports {
            warnings.push("ports are left open, since this kernel cannot restrict them; that needs Linux 6.7".into());
        }
        let wide = self.grants().into_iter().filter(files::is_wide);
        warnings.extend(
            wide.map(|grant| {
                format!("`{grant}` covers other programs' files too; give this one a directory of its own")
            }),
        );
        warnings
    }

    /// Returns the statements for what is new, and for nothing else.
    pub fn additions(&self) -> String {
        self.calls.rules() + &self.access_statements()
    }

    fn access_statements(&self) -> String {
        let grants = self.grants();
        let mut text: String = grants.iter().map(|grant| format!("{grant}\n")).collect();
        if self.access.restricts_ports && !self.known.access().restricts_ports {
            for right in crate::PortRight::ALL {
                if !grants.iter().any(|grant| matches!(grant, Grant::Port(own, _) if *own == right)) {
                    text += &format!("{} {}\n", right.keyword(), crate::access::NONE);
                }
            }
        }
        text
    }

    /// Returns a whole policy, without the calls that have no name, which no other format can hold.
    pub fn portable_text(&self) -> String {
        self.text().lines().filter(|line| !line.starts_with("allow if ")).map(|line| format!("{line}\n")).collect()
    }

    /// Returns a whole policy.
    pub fn text(&self) -> String {
        let names: Vec<_> = self.abis.iter().map(|abi| abi.name()).collect();
        let mut text = format!("policy syscalls\narch {}\ndefault errno EPERM\n", names.join(", "));
        if self.options.unhardened {
            text += &format!("{NO_HARDEN}\n");
        }
        let mut section = |comment: &str, statements: String| {
            if !statements.is_empty() {
                text += &format!("\n# {comment}\n{statements}");
            }
        };
        section("What any program may need, by chance or on an error.", baseline::rules(self.options, &self.abis));
        section("What this one did.", self.calls.rules());
        if !self.options.exact && self.files.has_made_any() {
            section(
                "It makes files, so it may have to tidy them. `write` says where.",
                baseline::for_files(&self.abis),
            );
        }
        if !self.options.exact {
            section(
                "Under `default kill` these only fail, since a first start often tries them.",
                baseline::tolerated(&self.abis),
            );
        }
        section("An export for a container also allows what its runtime needs.", format!("{ALLOW_RUNTIME}\n"));
        let what = if self.access.restricts_ports {
            "The only files and TCP ports that it can use."
        } else {
            "The only files that it can use."
        };
        section(what, self.access_statements());
        text
    }
}
