//! What the page's worker may ask. Without a user's session it gets counts, and can change nothing.

use std::net::{Ipv4Addr, SocketAddr};

use limen_daemon::{Event, Level, Reply};
use limen_error::{Error, Result};

use super::Manager;
use super::pending::Awaited;
use crate::applied::MANAGED;
use crate::logins::INVITATION_TIME;
use crate::messages::{Detail, Errand, Invitation, PageRequest, Request, Summary};
use crate::own;

/// Takes out what tells where a device went.
fn blank(summary: &mut Summary) {
    summary.progress.alarm = None;
}

impl Manager {
    pub(super) fn serve_page(&mut self, request: PageRequest, reply: Reply) {
        match request {
            PageRequest::Counts => self.wait_for(Awaited::Question, |manager, _| {
                let mut overview = manager.overview();
                overview.devices.iter_mut().for_each(blank);
                reply.send(Ok(overview));
            }),
            PageRequest::CountsOf(devices) => {
                let details = self.details(&devices);
                reply.send(details.map(|all| Vec::from_iter(all.into_iter().map(|detail| self.counts_in(detail)))));
            }
            PageRequest::LogIn(code) => match self.page_address().and_then(|_| self.facts.state.logins.log_in(&code)) {
                Ok(Some(session)) => {
                    self.log(Event::new(Level::Info, "login", "someone has logged in to the page"));
                    self.wait_for(Awaited::Devices(Vec::new()), |_, _| reply.send(Ok(session)));
                }
                refusal => reply.send(refusal),
            },
            PageRequest::AsUser { session, .. }
                if self.page_address().is_err() || !self.facts.state.logins.is_valid(&session) =>
            {
                reply.send(Ok(()));
            }
            PageRequest::AsUser { session, errand } => match errand {
                Errand::Query(query) => self.handle(Request::Query(query), reply),
                Errand::Act { device, action } => self.handle(Request::Act { device, action }, reply),
                Errand::Proposals => self.handle(Request::Proposals, reply),
                Errand::Approve(approvals) => self.handle(Request::Approve(approvals), reply),
                Errand::Invite => self.handle(Request::Invite, reply),
                Errand::LogOut => {
                    self.facts.state.logins.log_out(&session);
                    self.wait_for(Awaited::Devices(Vec::new()), |_, outcome| reply.send(outcome.saved.map(|()| true)));
                }
            },
        }
    }

    /// A learned rule is named for its peer, so in the counts only its place tells it from the others.
    fn counts_in(&self, mut detail: Detail) -> Detail {
        let roster = self.facts.roster();
        let mac = detail.summary.device;
        let is_learned = roster.hosts.get(&mac).is_some_and(|host| roster.principal(mac, host).1.own.learned.is_some());
        blank(&mut detail.summary);
        detail.drops.clear();
        detail.enforced.iter_mut().for_each(|status| status.names.clear());
        for policy in detail.enforced.iter_mut().flat_map(|status| &mut status.policies) {
            policy.text.clear();
            let own = policy.rules.iter_mut().filter(|rule| is_learned && policy.name == MANAGED && !rule.builtin);
            for name in own.filter_map(|rule| rule.rule.as_mut()).filter(|name| !name.starts_with(own::PREFIX)) {
                *name = "learned".into();
            }
        }
        detail
    }

    /// Where the page is, if it is safe to log in there.
    fn page_address(&self) -> Result<SocketAddr> {
        self.require_daemon()?;
        match self.facts.setup.page {
            None => Err(Error::input("the page is off").remedy("set `page` under [network]")),
            Some(address) if !address.ip().is_loopback() && self.facts.setup.page_tls.is_none() => {
                Err(Error::input(format!("off loopback the page needs TLS, so {address} serves only /metrics"))
                    .remedy("set `page-certificate` and `page-key` under [network]"))
            }
            Some(address) => Ok(address),
        }
    }

    pub(super) fn invite(&mut self) -> Result<Invitation> {
        let mut address = self.page_address()?;
        if address.ip().is_unspecified() {
            let own = self.site.gateways.iter().copied().find(|gateway| gateway.is_ipv4());
            address.set_ip(own.unwrap_or(Ipv4Addr::LOCALHOST.into()));
        }
        let scheme = if self.facts.setup.page_tls.is_some() { "https" } else { "http" };
        let code = self.facts.state.logins.invite()?;
        Ok(Invitation {
            url: format!("{scheme}://{address}/login?code={code}"),
            code,
            seconds: INVITATION_TIME.as_secs(),
        })
    }
}
