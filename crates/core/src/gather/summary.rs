//! What players and the log are told of a sweep.

use std::collections::BTreeMap;

use super::request::Request;
use super::selection::Left;
use super::tally::Tally;
use crate::context::Context;
use crate::context::journal;
use crate::context::outbox::Outbox;
use crate::text::catalogue::english;
use crate::text::message::{Message, Value, one_line, say};
use crate::text::reason::Reason;
use crate::{PlayerFlags, Task};

/// `None` if there was no loot to consider.
fn line(handed: usize, moved: usize, left: &[Left]) -> Option<Message> {
    let mut counts = BTreeMap::new();
    for left in left.iter().filter(|left| left.is_loot) {
        *counts.entry(left.reason).or_insert(0) += 1;
    }
    let describe = |(reason, &count): (&Reason, &usize)| match counts.len() {
        1 => reason.message().into(),
        _ => (say("gather.counted")
            .with("reason", reason.message())
            .count(count))
        .into(),
    };
    let reasons = Value::List(counts.iter().map(describe).collect());
    let stayed = say("gather.stayed")
        .count(counts.values().sum())
        .with("reasons", reasons);
    let stayed = (!counts.is_empty()).then_some(stayed);
    (handed + moved > 0 || stayed.is_some()).then(|| gathered(handed, moved).then(stayed))
}

fn gathered(handed: usize, moved: usize) -> Message {
    match handed {
        0 => say("gather.moved").count(moved),
        _ => (say("gather.handed").count(handed + moved))
            .with("handed", handed as f64)
            .with("moved", moved as f64),
    }
}

fn log(cx: Context, request: Request, result: &str, outbox: &mut Outbox) {
    let (caller, centre) = (
        journal::name(cx, request.player),
        journal::place(request.centre),
    );
    let act = if request.is_typed() {
        "/gather"
    } else {
        "sweep"
    };
    outbox.push(Task::Log(one_line(&format!(
        "{caller}'s {act} at {centre}: {result}"
    ))));
}

pub fn tell_result(
    cx: Context,
    request: Request,
    &Tally { handed, moved, .. }: &Tally,
    left: &[Left],
    has_ring: bool,
    outbox: &mut Outbox,
) {
    let caller = cx
        .server
        .account(request.player)
        .filter(|_| request.is_typed());
    let summary = line(handed, moved, left);
    log(
        cx,
        request,
        &english(summary.as_ref().unwrap_or(&say("gather.nothing"))),
        outbox,
    );
    match (summary, caller) {
        (Some(summary), _) => {
            let line = match caller.filter(|_| !request.flags.contains(PlayerFlags::SINGLE)) {
                Some(caller) => (say("gather.by").with("player", caller.name.as_str()))
                    .with("summary", summary.clone()),
                None => summary.clone(),
            };
            if cx.settings.gather.announce {
                let typist = caller.map(|_| request.player);
                let others = (cx.roster.0.iter())
                    .filter(|player| Some(player.id) != typist && request.reaches(player))
                    .map(|player| player.id);
                for reader in others.chain(typist) {
                    outbox.tell(reader, line.clone());
                }
            } else if caller.is_some() {
                outbox.tell(request.player, summary);
            }
        }
        (None, Some(_)) if has_ring => outbox.tell(request.player, say("gather.nothing-new")),
        (None, Some(_)) => outbox.tell(request.player, say("gather.nothing")),
        (None, None) => {}
    }
}

/// `line` says that nothing more moved, and why.
pub fn tell_skipped(
    cx: Context,
    request: Request,
    &Tally { handed, moved, .. }: &Tally,
    line: Message,
    outbox: &mut Outbox,
) {
    let line = match handed + moved {
        0 => line,
        _ => gathered(handed, moved).then(line),
    };
    if !request.is_late {
        log(
            cx,
            request,
            &format!("Skipped a sweep. {}", english(&line)),
            outbox,
        );
    }
    if request.is_typed() {
        outbox.tell(request.player, line);
    }
}
