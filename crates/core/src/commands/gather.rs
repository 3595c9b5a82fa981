//! `/gather`.

use super::verb::{Action, Call};
use crate::settings::number_from_text;
use crate::text::message::say;

pub fn gather(call: &mut Call) -> Option<Action> {
    let server = call.server;
    let reach = match call.rest {
        "" => None,
        number => Some(number_from_text(number).ok().filter(|&reach| reach > 0.0)?),
    };
    Some(
        if let Some(feature) = server
            .outages
            .stopping_gather(&server.settings, call.caller.is_operator())
        {
            (say("gather.outage").with("outage", server.outages.line(feature))).into()
        } else if server.account(call.caller.id).is_none() || !call.caller.has_body() {
            say("gather.living-only").into()
        } else {
            Action::Gather(reach)
        },
    )
}
