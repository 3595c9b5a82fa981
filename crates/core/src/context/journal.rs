//! The lines from which an owner can tell who took what.

use crate::context::Context;
use crate::context::outbox::Outbox;
use crate::text::message::one_line;
use crate::{Loot, PlayerId, Point, Task};

pub fn place(Point { x, y, z }: Point) -> String {
    format!("({x:.1}, {y:.1}, {z:.1})")
}

pub fn name(cx: Context<'_>, player: PlayerId) -> &str {
    cx.server
        .account(player)
        .map_or("The server", |account| &account.name)
}

/// Logs that `taker` has just taken `count` items of this drop, if they came from another player. `act` is a verb.
pub fn note_taken(
    cx: Context,
    taker: PlayerId,
    act: &str,
    loot: &Loot,
    count: u32,
    outbox: &mut Outbox,
) {
    let origins = [
        (loot.death, "died with"),
        (loot.earned, "earned"),
        (loot.thrown, "threw"),
    ];
    let mut origins = origins
        .into_iter()
        .filter_map(|(origin, deed)| Some((origin?.player, deed)));
    if let Some((owner, deed)) = origins.find(|&(owner, _)| owner != taker) {
        let (kind, place) = (cx.server.kind_name(loot.kind), place(loot.pos));
        let (taker, owner) = (name(cx, taker), name(cx, owner));
        outbox.push(Task::Log(one_line(&format!(
            "{taker} {act} {count} {kind} from {place}, which {owner} {deed}."
        ))));
    }
}
