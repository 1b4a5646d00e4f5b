//! `loadConf`, which writes a builder's settings and a map as JSON, and reads them back.

use super::arguments::{self, places, unknown};
use super::builder::{Filler, condition};
use crate::knowledge::keys::pulsar_consumer::DEAD_LETTER_POLICY;
use crate::knowledge::keys::pulsar_producer::{MAX_PENDING_MESSAGES, MAX_PENDING_MESSAGES_ACROSS_PARTITIONS};
use crate::knowledge::pulsar_client::Builder;
use crate::knowledge::{Era, Type, Version};
use crate::model::{Assignment, BuilderRemark, Cause};
use crate::products::code::site;
use crate::resolve::code::{Call, Value};
use crate::source::Text;

impl<'a> Filler<'_, 'a> {
    pub fn load(&mut self, call: &Call<'a>, is_sure: bool) {
        self.drop_objects(call, is_sure);
        let &Value::Map(map) = call.argument(0) else { return self.lose_sight() };
        let map = &self.trace.maps[map];
        if map.is_filled {
            self.lose_sight();
        } else if map.is_open {
            self.component.add_gap(Cause::OpenMap);
        }
        for (entry, (assignment, _)) in map.entries.iter().zip(site::assignments(map)) {
            let Some(era) = self.loaded(&assignment.key) else {
                let assignment = self.placed(assignment, is_sure);
                self.remark(&assignment, BuilderRemark::UnknownToLoadConf(self.builder));
                continue;
            };
            let value = self
                .coerced(&entry.value, era, &assignment)
                .unwrap_or_else(|| unknown(&assignment.value_span));
            let assignment = self.placed(Assignment { value, ..assignment }, is_sure);
            if era.internal {
                self.remark(&assignment, BuilderRemark::DroppedByLoadConf(None));
            } else if era.value_type == Some(Type::List)
                && entry.value.known().is_some_and(|it| it.class == "String")
            {
                self.remark(&assignment, BuilderRemark::UnreadableByLoadConf);
                self.component.hide(vec![assignment.key], Cause::Code, assignment.value_span);
            } else {
                let (is_policy, span) =
                    (assignment.key == DEAD_LETTER_POLICY.name, assignment.value_span.clone());
                self.component.assign(assignment);
                if is_policy {
                    self.policy(DEAD_LETTER_POLICY.name, &entry.value, &span, is_sure);
                }
            }
        }
        if is_sure {
            self.remark_on_unreadable();
        }
    }

    /// What the builder holds, and JSON's reader may refuse to give back.
    fn remark_on_unreadable(&mut self) {
        let is_over = |limit| self.number(MAX_PENDING_MESSAGES.name).is_some_and(|pending| pending > limit);
        let is_over = self.number(MAX_PENDING_MESSAGES_ACROSS_PARTITIONS.name).is_some_and(is_over);
        for key in [DEAD_LETTER_POLICY.name].into_iter().chain(is_over.then_some(MAX_PENDING_MESSAGES.name)) {
            if let Some(line) = self.component.winner(key).filter(|it| !it.value.is_empty()).cloned() {
                self.remark(&line, BuilderRemark::UnreadableByLoadConf);
            }
        }
    }

    /// A key's facts, if this builder's `loadConf` may know it.
    fn loaded(&self, key: &str) -> Option<&'static Era> {
        let kind = self.builder.kind();
        let is_own = !key.contains('.') && Builder::of_key(kind, key) == self.builder;
        // Patch releases add keys.
        let is_catalogued = |version: Version| {
            kind.product()
                .releases()
                .iter()
                .any(|it| it.version.line() == version.line() && it.version.reaches(version))
        };
        match self.version.filter(|&it| is_catalogued(it)) {
            Some(version) => kind.era(key, version),
            None => self.era(key),
        }
        .filter(|_| is_own)
    }

    /// `None` where JSON's reader converts the value in a way of its own, as a number to a boolean.
    fn coerced(&self, value: &Value<'a>, era: &Era, written: &Assignment) -> Option<Text> {
        let (text, span, class) = (&written.value, &written.value_span, value.known().map(|it| it.class));
        let is_number = text.trim().parse::<f64>().is_ok();
        match (era.value_type, class) {
            (None, _) => arguments::object(self.trace, value, &written.key, span),
            (Some(Type::String | Type::List), _) => Some(text.clone()),
            (_, Some("String")) if ["", "null"].contains(&text.trim()) => None,
            (Some(Type::Enum), Some("String")) => (!is_number).then(|| text.clone()),
            (Some(Type::Enum), _) => arguments::named(self.trace, value, era.allowed(), span),
            (Some(Type::Boolean), Some("String" | "Boolean")) => Some(text.clone()),
            (Some(Type::Int | Type::Long), Some("String" | "Integer" | "Long" | "Short" | "Boolean")) => {
                Some(text.clone())
            }
            _ => None,
        }
    }

    /// What JSON does not carry is lost.
    fn drop_objects(&mut self, call: &Call, is_sure: bool) {
        let is_lost = |key: &&String| {
            Builder::of_key(self.builder.kind(), key) == self.builder
                && self.era(key).is_some_and(|it| it.internal)
        };
        let lost: Vec<String> = self.component.settings.keys().filter(is_lost).cloned().collect();
        for key in lost {
            let line = self.component.settings[&key].winner().clone();
            if !is_sure || line.value.is_unknown() {
                self.component.settings[&key].doubt(&condition());
                continue;
            }
            self.remark(&line, BuilderRemark::DroppedByLoadConf(Some(places(call).0)));
            self.component.settings.retain(|it, _| it.split('.').next() != Some(&key));
        }
    }
}
