//! What the administrator asks for. A change is saved and in force by the time that it is answered.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_network::Mac;
use limen_trust::Url;
use serde_json::{Value, json};

use super::review::Decision;
use super::state::{Claim, Via};
use super::{Change, Manager, Query, Request, workers};
use crate::Error;
use crate::log::{Entry, Level};

impl Manager {
    pub(super) fn answer(&mut self, request: Request) -> Result<Value, Error> {
        if matches!(request, Request::Query(_) | Request::Proposals | Request::Approve(_)) {
            // What was heard just before must show.
            let _ = self.settle();
        }
        let touched = match request {
            Request::Query(Query::Status) => return Ok(json!(self.status())),
            Request::Query(Query::Details(devices)) => return Ok(json!(self.details(&devices)?)),
            Request::Proposals => return Ok(json!(self.proposals()?)),
            Request::Approve(changes) => self.approve(&changes)?,
            Request::Quarantine { devices, lift } => {
                devices.iter().filter(|_| lift).try_for_each(|&mac| self.known(mac))?;
                for &mac in &devices {
                    let has_room = self.alter(mac, |device| (device.is_quarantined, device.is_settled) = (!lift, true));
                    self.require_room(has_room)?;
                }
                devices
            }
            Request::Refresh(devices) => self.refresh(devices)?,
            Request::Announce { device, url, certificate } => self.announce(device, url, certificate)?,
            Request::Lease { device, address, has_ended, name, url } => {
                if has_ended {
                    self.leave(device);
                } else {
                    self.introduce(
                        device,
                        name,
                        url.map(|url| Ok(Claim { url: url.parse()?, via: Via::Dnsmasq, signer: None })),
                        Via::Dnsmasq,
                    );
                    self.locate(device, address, true);
                }
                vec![device]
            }
            Request::Forget(mac) => {
                self.known(mac)?;
                self.forget(mac);
                // Lifted before it is saved, so that a crash leaves no policy that nobody knows of.
                self.enforce()?;
                self.log.add(Entry::new(Level::Info, "forgotten", "is forgotten").of(mac));
                Vec::new()
            }
        };
        self.settle()?;
        Ok(json!(touched.into_iter().filter_map(|mac| self.summary(mac)).collect::<Vec<_>>()))
    }

    fn known(&self, mac: Mac) -> Result<(), Error> {
        let unknown = || Error::Input(format!("{mac} is not known; `limen devices` lists those that are"));
        self.state.devices.get(&mac).map(drop).ok_or_else(unknown)
    }

    fn require_room(&self, has_room: bool) -> Result<(), Error> {
        if has_room { Ok(()) } else { Err(Error::Machine(self.problems.get("room").cloned().unwrap_or_default())) }
    }

    fn approve(&mut self, changes: &[Change]) -> Result<Vec<Mac>, Error> {
        let mut approved: Vec<(Mac, Url, bool)> = Vec::new();
        for change in changes {
            self.known(change.device)?;
            match self.pending(&self.state.devices[&change.device]) {
                Some((url, version, Decision::Hold(_)))
                    if url.as_str() == change.url && version.digest == change.digest =>
                {
                    approved.push((
                        change.device,
                        url.clone(),
                        self.state.files[url].offered.as_ref() == Some(version),
                    ));
                }
                _ => {
                    return Err(Error::Input(format!(
                        "what waits for {} is no longer what was shown; look again",
                        change.device
                    )));
                }
            }
        }
        self.accept(&approved.iter().filter(|change| change.2).map(|change| change.1.clone()).collect::<Vec<_>>());
        for (mac, url, _) in approved {
            self.log.add(Entry::new(Level::Info, "approved", "its change is approved").of(mac).about(Some(&url)));
            self.put_under(mac, url);
            self.alter(mac, |device| device.is_settled = true);
        }
        Ok(changes.iter().map(|change| change.device).collect())
    }

    fn refresh(&mut self, devices: Vec<Mac>) -> Result<Vec<Mac>, Error> {
        devices.iter().try_for_each(|&mac| self.known(mac))?;
        let chosen = self
            .state
            .devices
            .iter()
            .filter(|(mac, device)| device.claim.is_some() && (devices.is_empty() || devices.contains(mac)));
        for url in chosen.clone().flat_map(|(_, device)| device.claim.iter().map(|claim| &claim.url).chain(&device.url))
        {
            self.state.files.get_mut(url).into_iter().for_each(|file| file.due = 0);
        }
        Ok(chosen.map(|(mac, _)| *mac).collect())
    }

    fn announce(&mut self, mac: Mac, url: Option<String>, certificate: Option<String>) -> Result<Vec<Mac>, Error> {
        let claim = match (url, certificate.and_then(|text| STANDARD.decode(text).ok())) {
            (Some(url), None) => Claim {
                url: url.parse().map_err(|error| Error::Input(format!("{error}")))?,
                via: Via::Command,
                signer: None,
            },
            (None, Some(certificate)) => workers::read_certificate(self.setup.user, &certificate)?,
            _ => return Err(Error::Input("give a URL or a certificate".into())),
        };
        let device = self.state.devices.get(&mac).cloned().unwrap_or_default();
        if self.binding(mac, &device).is_some_and(|bound| bound.claim.is_some() || bound.policy.is_some()) {
            return Err(Error::Input(format!("the daemon's file says what {mac} is under; change it there")));
        }
        let via = claim.via;
        let has_room =
            self.introduce(mac, None, Some(Ok(claim)), via) && self.alter(mac, |device| device.is_settled = true);
        self.require_room(has_room).map(|()| vec![mac])
    }
}
