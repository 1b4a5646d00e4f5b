//! A listed transform or predicate that Connect cannot set up.

use std::collections::HashSet;

use crate::knowledge::keys::connector::{PREDICATES, TRANSFORMS};
use crate::knowledge::{Key, Table};
use crate::model::value;
use crate::rules::prelude::*;

const PACKAGE: &str = "org.apache.kafka.connect.transforms.";
/// It has each class by its name in the package, and each of their keys as `Class/key`.
const CLASSES: Table = Table::KafkaConnectorTransform;

pub fn check(cx: &Context) -> Check {
    cx.each([TRANSFORMS, PREDICATES].into_iter().filter(|list| cx.has(list.name)), |list| {
        let aliases =
            cx.quietly(|| cx.text(list.name))?.filter(|it| !it.is_empty()).ok_or(Silent::NotApplicable)?;
        let mut seen = HashSet::new();
        cx.each(aliases.split(','), |alias| {
            if !seen.insert(alias) {
                return refuse(
                    cx,
                    Report::new(format!("{} lists {alias} twice", list.name)).at(list).about(list.name),
                );
            }
            let prefix = format!("{}.{alias}.", list.name);
            cx.attempt(|| predicate(cx, &prefix));
            class(cx, list, &prefix)
        })
    })
}

fn refuse(cx: &Context, report: Report) -> Check {
    cx.report(report.help("Connect refuses the connector."))
}

fn class(cx: &Context, list: Key<Vec<String>>, prefix: &str) -> Check {
    let key = format!("{prefix}type");
    let (Some(class), Some(line)) = (cx.text(&key)?, cx.line(&key)) else {
        let message = format!("{} lists an item whose {key} is not set", list.name);
        return refuse(cx, Report::new(message).at(list).about(list.name).level(cx.level_of_absence()));
    };
    let name = class.strip_prefix(PACKAGE).ok_or(Silent::NotApplicable)?;
    let outer = name.split('$').next().unwrap_or(name);
    if !CLASSES.has(name) {
        let outer = outer.trim_end_matches(".Key").trim_end_matches(".Value");
        return match CLASSES.has(&format!("{outer}$Value")) {
            true => refuse(
                cx,
                Report::new(format!(
                    "{name} is no class that can be used: write {outer}$Key or {outer}$Value"
                ))
                .on(line),
            ),
            false => Ok(()),
        };
    }
    let version = cx.version(Product::Kafka);
    let own = CLASSES
        .keys()
        .iter()
        .filter_map(|info| Some((info.name().strip_prefix(outer)?.strip_prefix('/')?, info.era(version)?)));
    cx.each(own, |(name, era)| {
        let key = format!("{prefix}{name}");
        // A format such as `${topic}` is no placeholder to ask for.
        match (cx.text(&key).map_err(|_| Silent::NotApplicable)?, cx.line(&key)) {
            (None, _) if era.required => refuse(
                cx,
                Report::new(format!("{outer} requires {key}, which is not set"))
                    .on(line)
                    .level(cx.level_of_absence()),
            ),
            (Some(text), Some(line)) if value::read(Kind::KafkaConnector, &key, era, &text).is_err() => {
                let choices = if era.allowed().is_empty() {
                    String::new()
                } else {
                    format!("; it takes {}", era.allowed().join(", "))
                };
                refuse(cx, Report::new(format!("{outer} refuses the value of {key}{choices}")).on(line))
            }
            _ => Ok(()),
        }
    })
}

fn predicate(cx: &Context, prefix: &str) -> Check {
    let key = format!("{prefix}predicate");
    let line =
        cx.user_line(&key).filter(|_| cx.era(PREDICATES.name).is_some()).ok_or(Silent::NotApplicable)?;
    let alias = cx.value_of(line)?.trim();
    if alias.is_empty() || alias == "null" || cx.text(&format!("predicates.{alias}.type"))?.is_some() {
        return Ok(());
    }
    cx.report(
        Report::new(format!("{key} is {alias}, and predicates.{alias}.type is not set"))
            .on(line)
            .help("The task fails when it sets up its transforms."),
    )
}
