//! What each address shows, and what posting to it does.

use std::time::{SystemTime, UNIX_EPOCH};

use limen_error::{Class, Error};
use limen_gateway::{Detail, Errand, Life, Overview, PageRequest, Proposal, Query, Summary};
use limen_network::Mac;
use serde::de::IgnoredAny;

use crate::http::{Method, Request, Response, Status};
use crate::manager::{Failure, Manager, User};
use crate::views::{self, Context, Notice};
use crate::{forgery, forms, metrics, session};

const MAX_CODE_BYTES: usize = 256;
/// How many events a device's page shows.
const RECENT_EVENTS: usize = 6;

/// The pages that need a session.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    Front,
    Device(Mac),
    Version(Mac, u32),
    History,
    Account,
}

impl Route {
    fn parse(path: &str) -> Option<Self> {
        match path.split('/').collect::<Vec<_>>()[..] {
            ["", ""] => Some(Self::Front),
            ["", "device", device] => Some(Self::Device(device.parse().ok()?)),
            ["", "device", device, "version", number] => {
                Some(Self::Version(device.parse().ok()?, number.parse().ok()?))
            }
            ["", "history"] => Some(Self::History),
            ["", "account"] => Some(Self::Account),
            _ => None,
        }
    }
}

pub fn respond(request: &Request, manager: &Manager) -> Response {
    let is_post = request.method == Method::Post;
    if !forgery::names_this_machine(request) {
        return Response::plain(Status::Misdirected);
    }
    if is_post && !forgery::is_same_origin(request) {
        return forged();
    }
    let outcome = match request.path.as_str() {
        "/metrics" if !is_post => return scrape(manager),
        "/login" if is_post => log_in(request, manager),
        "/login" => Ok(Response::html(Status::Ok, views::login::page(request.query.get("code"), None))),
        _ => respond_to_user(request, manager),
    };
    outcome.unwrap_or_else(|failure| match failure {
        Failure::NoSession => Response::html(Status::Unauthorized, views::login::page("", None)),
        Failure::NotFound => {
            let error = Error::input("there is no such page, or no such device");
            Response::html(Status::NotFound, views::failure("Not found", &error))
        }
        Failure::Manager(error) => Response::html(status_of(&error), views::failure("This cannot be shown", &error)),
    })
}

/// Off loopback and without TLS, anyone on the way could read a code or a cookie. So none is asked for, or taken.
pub fn respond_in_the_open(request: &Request, manager: &Manager) -> Response {
    if request.path == "/metrics" && request.method != Method::Post {
        return scrape(manager);
    }
    let error = Error::input("off loopback the page needs TLS, so only `/metrics` is served here")
        .remedy("set `page-certificate` and `page-key` under `[network]`");
    Response::html(Status::Forbidden, views::failure("Refused", &error))
}

fn forged() -> Response {
    let error = Error::input("the form is from another site or an earlier login, so nothing was done");
    Response::html(Status::Forbidden, views::failure("Refused", &error.remedy("load the page again, and retry")))
}

fn status_of(error: &Error) -> Status {
    if error.class == Class::Input { Status::Unprocessable } else { Status::Unavailable }
}

fn scrape(manager: &Manager) -> Response {
    match metrics::gather(manager) {
        Ok(text) => Response::new(Status::Ok, "text/plain; version=0.0.4", text),
        Err(error) => Response::new(Status::Unavailable, "text/plain", format!("{}\n", error.one_line())),
    }
}

fn log_in(request: &Request, manager: &Manager) -> Result<Response, Failure> {
    // People paste the whole link, too.
    let typed = request.form.get("code");
    let code = typed.rsplit_once("code=").map_or(typed, |(_, code)| code).trim();
    let secret: Option<String> = match code.len() {
        1..=MAX_CODE_BYTES => manager.ask(&PageRequest::LogIn(code.into())).map_err(Failure::Manager)?,
        _ => None,
    };
    Ok(match secret {
        Some(secret) => Response::redirect("/".into()).with("Set-Cookie", session::start(request, &secret)),
        None => {
            let error = Error::input("that code is wrong, used or too old").remedy("get a new one");
            Response::html(Status::Unauthorized, views::login::page("", Some(&error)))
        }
    })
}

fn respond_to_user(request: &Request, manager: &Manager) -> Result<Response, Failure> {
    let user = User { manager, session: session::secret(request).ok_or(Failure::NoSession)? };
    let Some(route) = Route::parse(&request.path) else {
        user.check_session()?;
        return Err(Failure::NotFound);
    };
    let context = Context {
        token: forgery::token(user.session),
        now: SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs()),
        notice: forms::confirmation(request.query.get("done")).map(Notice::Done),
        posted: &request.form,
    };
    if request.method != Method::Post {
        return Ok(Response::html(Status::Ok, show(route, request, &user, &context)?));
    }
    // Anyone can make up a cookie and its token. Such a form is not even read.
    user.check_session()?;
    if !forgery::is_token_of(user.session, request.form.get("token")) {
        return Ok(forged());
    }
    match post(route, request, &user, &context) {
        // The page that the form was on, with the error above it and what was typed still there.
        Err(Failure::Manager(error)) => {
            let status = status_of(&error);
            let context = Context { notice: Some(Notice::Failed(error)), ..context };
            Ok(Response::html(status, show(route, request, &user, &context)?))
        }
        outcome => outcome,
    }
}

fn post(route: Route, request: &Request, user: &User<'_>, context: &Context<'_>) -> Result<Response, Failure> {
    match (route, request.form.get("do")) {
        (Route::Account, "logout") => {
            user.send::<IgnoredAny>(Errand::LogOut)?;
            Ok(Response::redirect("/login".into()).with("Set-Cookie", session::end(request)))
        }
        // No redirect, which would put the code in the browser's history.
        (Route::Account, "invite") => {
            let invitation = user.send(Errand::Invite)?;
            Ok(Response::html(Status::Ok, views::account::page(context, request, Some(&invitation))))
        }
        _ => {
            let (verb, errands) = forms::read(&request.form).map_err(Failure::Manager)?;
            for errand in errands {
                user.send::<IgnoredAny>(errand)?;
            }
            let path = match route {
                Route::Device(device) | Route::Version(device, _) => views::device_path(device),
                Route::Front | Route::History | Route::Account => "/".into(),
            };
            Ok(Response::redirect(format!("{path}?done={}", verb.name())))
        }
    }
}

fn show(route: Route, request: &Request, user: &User<'_>, context: &Context<'_>) -> Result<String, Failure> {
    match route {
        Route::Front => {
            let overview: Overview = user.query(Query::Overview)?;
            let has_suggestions = overview.devices.iter().any(|device| device.progress.suggestions > 0);
            let suggestions = if has_suggestions { user.query(Query::Suggestions(None))? } else { Vec::new() };
            Ok(views::front::page(context, &overview, &suggestions, &proposals(user, &overview.devices)?))
        }
        Route::Device(device) => {
            let detail = detail(user, device)?;
            let life = user.query(Query::Life(device))?;
            let events: Vec<_> = user.query(Query::History { device: Some(device), limit: RECENT_EVENTS })?;
            let mut proposals = proposals(user, std::slice::from_ref(&detail.summary))?;
            proposals.retain(|proposal| proposal.devices.contains(&device));
            Ok(views::device::page(context, &detail, &life, &proposals, &events))
        }
        Route::Version(device, number) => {
            let summary = detail(user, device)?.summary;
            let Life { versions, .. } = user.query(Query::Life(device))?;
            let version = versions.iter().find(|version| version.number == number).ok_or(Failure::NotFound)?;
            let is_current = versions.last().is_some_and(|last| last.number == number);
            let change = user.query(Query::Change { device, version: number })?;
            Ok(views::versions::page(context, &summary, version, is_current, &change))
        }
        Route::History => {
            let overview: Overview = user.query(Query::Overview)?;
            let device = match request.query.get("device") {
                "" => None,
                text => Some(text.parse().map_err(|_| Failure::NotFound)?),
            };
            let limit = views::history::limit(request.query.get("limit"));
            let events: Vec<_> = user.query(Query::History { device, limit })?;
            Ok(views::history::page(context, &overview.devices, device, &events, limit))
        }
        Route::Account => {
            user.check_session()?;
            Ok(views::account::page(context, request, None))
        }
    }
}

fn detail(user: &User<'_>, device: Mac) -> Result<Detail, Failure> {
    user.query::<Vec<Detail>>(Query::Details(vec![device]))?.pop().ok_or(Failure::NotFound)
}

fn proposals(user: &User<'_>, devices: &[Summary]) -> Result<Vec<Proposal>, Failure> {
    if devices.iter().any(|device| device.awaits.is_some()) { user.send(Errand::Proposals) } else { Ok(Vec::new()) }
}
