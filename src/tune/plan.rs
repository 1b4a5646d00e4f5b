//! The edits that carry advice out. One piece of advice is written whole or not at all, as its values depend on
//! each other.

use std::collections::BTreeMap;

use super::{Advice, text};
use crate::fix::{self, Edit};
use crate::report::View;
use crate::rules::Intent;
use crate::source::relative;

#[derive(Default)]
pub struct Plan {
    pub edits: Vec<Edit>,
    /// Why some advice is left to the user.
    pub refusals: Vec<String>,
}

pub fn plan(view: View, all: &[Advice]) -> Plan {
    let mut plan = Plan::default();
    let mut refuse = |advice: &Advice, why: &str| {
        plan.refusals.push(format!("{} is not written: {why}", text::title(advice, view.base)));
    };
    // Profiles and servers in one group may share lines, so their edits are worked out together.
    let mut groups: BTreeMap<_, Vec<&Advice>> = BTreeMap::new();
    for advice in all {
        match edits(view, &advice.intents()) {
            Ok(edits) if edits.is_empty() => {}
            Ok(_) => groups.entry(&advice.component.group).or_default().push(advice),
            Err(why) => refuse(advice, &why),
        }
    }
    for group in groups.into_values() {
        match edits(view, &group.iter().flat_map(|advice| advice.intents()).collect::<Vec<_>>()) {
            Ok(edits) => plan.edits.extend(edits),
            Err(why) => group.into_iter().for_each(|advice| refuse(advice, &why)),
        }
    }
    plan
}

fn edits(view: View, intents: &[Intent]) -> Result<Vec<Edit>, String> {
    let edits = fix::edits(&view.analysis.world, intents)?;
    match edits.iter().map(|edit| &edit.span.file.path).find(|path| !view.request.in_focus(path)) {
        Some(path) => Err(format!("it changes {} too; name that file as well", relative(path, view.base))),
        None => Ok(edits),
    }
}
