//! Advice for scripts. Add fields, and never rename or remove one.

use std::path::Path;

use serde::Serialize;

use super::advice::{Row, Topic, Want};
use super::{Advice, Status};
use crate::report::View;
use crate::report::json::{self, Component, Location};
use crate::safe;

#[derive(Serialize)]
pub struct Report<'a> {
    schema_version: u32,
    advice: Vec<Entry<'a>>,
    skipped: Vec<json::Skipped<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    topic: Topic,
    component: Component<'a>,
    status: Status,
    settings: Vec<Setting<'a>>,
    arithmetic: &'a [String],
    trade_offs: &'a [String],
    cautions: Vec<String>,
    obstacles: &'a [String],
    commands: &'a [String],
    missing_facts: &'a [Want],
}

#[derive(Serialize)]
struct Setting<'a> {
    component: &'a str,
    key: &'a str,
    current: &'a str,
    recommended: &'a str,
    changed: bool,
    /// The recommended value in the file's own syntax.
    text: String,
    location: Option<Location>,
}

fn setting<'a>(row: &'a Row, base: &Path) -> Setting<'a> {
    Setting {
        component: &row.component.id,
        key: row.key,
        current: &row.current,
        recommended: &row.recommended,
        changed: row.changes(),
        text: row.spell(&row.recommended),
        location: row.span().map(|span| Location::new(&span, base)),
    }
}

pub fn report<'a>(view: View<'a>, all: &'a [Advice]) -> Report<'a> {
    let entry = |advice: &'a Advice| Entry {
        topic: advice.topic,
        component: Component::new(advice.component, view.base),
        status: advice.status(),
        settings: advice.rows.iter().map(|row| setting(row, view.base)).collect(),
        arithmetic: &advice.arithmetic,
        trade_offs: &advice.trade_offs,
        cautions: advice.cautions.iter().map(|text| safe::prose(text).into_owned()).collect(),
        obstacles: &advice.obstacles,
        commands: &advice.commands,
        missing_facts: &advice.wants,
    };
    Report { schema_version: 1, advice: all.iter().map(entry).collect(), skipped: json::skipped(view) }
}
