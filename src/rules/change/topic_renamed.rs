//! A managed topic, or the resource that manages it, gets a new name.

use super::compare::{known, only_if};
use crate::model::deployed::{Manager, TopicResource};
use crate::rules::prelude::*;

pub fn check(cx: &Context, before: &Reader) -> Check {
    let (was, is) = before.topic_resource().zip(cx.topic_resource()).ok_or(Silent::NotApplicable)?;
    let (old, new) = (known(before, Some(&was.topic))?.as_str(), known(cx, Some(&is.topic))?.as_str());
    only_if(was.manager == is.manager)?;
    if old == new && is.manager.is_terraform() {
        return readdressed(cx, before, was, is);
    } else if old == new {
        only_if(is.manager == Manager::Strimzi && was.address != is.address && !was.is_protected)?;
        let message = format!("the KafkaTopic of {new} is renamed from {} to {}", was.address, is.address);
        return cx.report(Report::new(message).about(new).help(
            "Kubernetes takes that for a deletion and a creation, and the operator deletes the topic of a \
             deleted resource. First annotate the old one with strimzi.io/managed: \"false\".",
        ));
    }
    let (level, effect) = match is.manager {
        Manager::Strimzi => (Level::Error, "the operator refuses the change"),
        Manager::ConfluentOperator => return Ok(()),
        _ if is.is_protected => (Level::Error, "Terraform would replace it, which prevent_destroy refuses"),
        _ => (Level::Warning, "Terraform deletes it with its records, and creates an empty one"),
    };
    let report =
        Report::new(format!("the topic {old} is renamed to {new}")).label(is.topic.span(), "").about(new);
    cx.report(report.level(level).help(format!(
        "Kafka cannot rename a topic, so {effect}. Add the new topic beside the old one, and remove that \
         once it is read."
    )))
}

fn readdressed(cx: &Context, before: &Reader, was: &TopicResource, is: &TopicResource) -> Check {
    // Terraform follows a `count` that comes or goes, and an address lacks the key that we cannot work out.
    only_if(!was.is_within(&is.address) && !is.is_within(&was.address))?;
    only_if(!is.may_adopt && cx.shares_stack(before))?;
    // Terraform refuses a resource that is named after a topic with dots, so that one was never applied.
    only_if(!before.anchor().text().contains('.'))?;
    let name = is.topic.as_str();
    let message = format!("the resource of {name} is renamed from {} to {}", was.address, is.address);
    cx.report(Report::new(message).about(name).help(
        "Terraform plans to destroy the old resource, and so the topic with its records. Add a `moved` block, \
         unless you move the state by hand.",
    ))
}
