//! The answer to `/magnet why`.

use std::collections::BTreeMap;

use super::seat::Seat;
use super::wishes::barred_to_all;
use crate::Loot;
use crate::context::Context;
use crate::context::outbox::Outbox;
use crate::text::message::{first_of, say};
use crate::text::reason::Reason;

const KINDS_PER_LINE: usize = 12;

pub fn reason(cx: Context, seat: &mut Seat, loot: &Loot, is_at_machine: bool) -> Reason {
    let reason = barred_to_all(cx, loot).or_else(|| seat.barred(cx, loot));
    reason
        .or(is_at_machine.then_some(Reason::AtMachine))
        .or_else(|| seat.memory.last_reason(loot))
        .unwrap_or(Reason::Waiting)
}

/// One line for each reason, naming its kinds.
pub fn answer(cx: Context, seat: &mut Seat, drops: &[(Loot, bool)], outbox: &mut Outbox) {
    let language = cx.server.language(seat.id);
    let mut kinds = BTreeMap::<Reason, Vec<&str>>::new();
    for (loot, is_at_machine) in drops {
        if seat.reaches(loot) {
            kinds
                .entry(reason(cx, seat, loot, *is_at_machine))
                .or_default()
                .push(
                    cx.server
                        .items
                        .shown(cx.server.kind_name(loot.kind), language),
                );
        }
    }
    if kinds.is_empty() {
        outbox.tell(seat.id, say("why.nothing").with("radius", seat.radius));
    }
    for (reason, mut names) in kinds {
        names.sort_unstable();
        names.dedup();
        let line = say("why.left").with("reason", reason.message());
        outbox.tell(seat.id, line.with("kinds", first_of(KINDS_PER_LINE, names)));
    }
}
