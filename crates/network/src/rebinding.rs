//! Whoever runs a public name can point it at the LAN. So such a name lets no local peer through, unless its rule says
//! that the peer is local.

use std::collections::BTreeSet;

use limen_policy::{Expr, Relation, Set, Term};

use crate::Site;
use crate::address::{IPV4_FIRST, private};
use crate::fields::{Place, id, place, schema};
use crate::names::{any_of, listed_names};

/// Rewrites a rule's condition. `widens` says that more gets through where the condition holds.
pub fn keep_off_the_lan(condition: &Expr, widens: bool, site: &Site) -> Expr {
    rewrite(condition, widens, &[], site)
}

/// `stated` holds where the conditions around this one say that the peer is local.
fn rewrite(condition: &Expr, widens: bool, stated: &[Expr], site: &Site) -> Expr {
    match condition {
        Expr::Not(inner) => !rewrite(inner, !widens, &[], site),
        Expr::Or(parts) => Expr::any(parts.iter().map(|part| rewrite(part, widens, stated, site))),
        Expr::And(parts) => {
            let stated: Vec<_> = stated.iter().cloned().chain(parts.iter().filter_map(says_local)).collect();
            Expr::all(parts.iter().map(|part| rewrite(part, widens, &stated, site)))
        }
        atom => match listed_names(atom) {
            Some(names) if widens && !stated.contains(&Expr::Const(true)) => guarded(atom, names, stated, site),
            _ => atom.clone(),
        },
    }
}

fn guarded(atom: &Expr, names: &BTreeSet<Vec<u8>>, stated: &[Expr], site: &Site) -> Expr {
    let guard = Expr::any(stated.iter().cloned().chain([!Expr::Field(id("peer.local"))]));
    if !names.iter().any(|name| site.is_local_name(name)) {
        return Expr::all([atom.clone(), guard]);
    }
    let (local, public): (BTreeSet<_>, BTreeSet<_>) = names.iter().cloned().partition(|name| site.is_local_name(name));
    if public.is_empty() { atom.clone() } else { Expr::any([any_of(local), Expr::all([any_of(public), guard])]) }
}

/// For which packets a condition, if it holds, says that the peer is local. `None` if for none.
fn says_local(condition: &Expr) -> Option<Expr> {
    let test = match condition {
        Expr::Field(field) => {
            let is_local = ["peer.local", "peer.neighbour", "peer.group"].map(id).contains(field)
                || matches!(place(*field), Place::Class(_) | Place::Digest(_));
            return is_local.then_some(Expr::Const(true));
        }
        Expr::And(parts) => return parts.iter().find_map(says_local),
        Expr::Or(parts) => return parts.iter().map(says_local).collect::<Option<Vec<_>>>().map(Expr::all),
        Expr::Test(test) => test,
        Expr::Const(_) | Expr::Not(_) => return None,
    };
    let (Term::Field(field), Relation::In(set)) = (&test.term, &test.relation) else { return None };
    let Set::Numbers(addresses) = &**set else {
        return matches!(place(*field), Place::Controller | Place::Digest(_)).then_some(Expr::Const(true));
    };
    let (base, direction) = match schema().field(*field).name {
        "ip.dst" => (IPV4_FIRST, "from_device"),
        "ip.src" => (IPV4_FIRST, "to_device"),
        "ipv6.dst" => (0, "from_device"),
        "ipv6.src" => (0, "to_device"),
        _ => return None,
    };
    let private = private();
    let is_private = |&(low, high): &(u128, u128)| {
        private.as_slice().iter().any(|range| range.0 <= base | low && base | high <= range.1)
    };
    addresses.as_slice().iter().all(is_private).then(|| Expr::Field(id(direction)))
}
