//! The group id is blank, or the instance id is not a legal name.

use super::setup;
use crate::knowledge::keys::consumer::{GROUP_ID, GROUP_INSTANCE_ID};
use crate::rules::prelude::*;

const LONGEST_ID: usize = 249;

pub fn check(cx: &Context) -> Check {
    cx.attempt(|| blank_group(cx));
    instance_id(cx)
}

fn blank_group(cx: &Context) -> Check {
    if !cx.get(GROUP_ID)?.is_empty() || cx.version(Product::Kafka).before("4.0") || setup::built_by_spring(cx)
    {
        return Ok(());
    }
    cx.report(
        Report::new("group.id is blank").at(GROUP_ID).help(
            "The client refuses to build this consumer. Name the group, or remove the key to have none.",
        ),
    )
}

fn instance_id(cx: &Context) -> Check {
    let Some(fault) = instance_id_fault(&cx.get(GROUP_INSTANCE_ID)?) else { return Ok(()) };
    cx.report(
        Report::new(format!("group.instance.id {fault}"))
            .at(GROUP_INSTANCE_ID)
            .help("The client refuses to build this consumer."),
    )
}

pub fn instance_id_fault(id: &str) -> Option<String> {
    let legal = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '.' | '_' | '-');
    Some(match id {
        "" => "is blank".to_owned(),
        "." | ".." => "is only dots".to_owned(),
        _ if !id.chars().all(legal) => "may hold only ASCII letters, digits, `.`, `_` and `-`".to_owned(),
        _ if id.len() > LONGEST_ID => format!("has {} characters, but may have {LONGEST_ID}", id.len()),
        _ => return None,
    })
}
