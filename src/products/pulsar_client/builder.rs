//! Makes the calls of one builder on a component, as the client's release would.

use std::sync::Arc;

use super::arguments::{self, places, unknown};
use super::chains::{self, Chain};
use super::notation::Link;
use super::pass;
use crate::knowledge::keys::pulsar_consumer::*;
use crate::knowledge::keys::pulsar_producer::{MAX_PENDING_MESSAGES, MAX_PENDING_MESSAGES_ACROSS_PARTITIONS};
use crate::knowledge::pulsar_client::{Builder, Method};
use crate::knowledge::{Era, Product, Type, Version};
use crate::model::{Assignment, BuilderRemark, Cause, Component, Notation, RemarkKind};
use crate::products::code::site::text_of;
use crate::resolve::code::{Call, Trace, Value};
use crate::source::{Doubt, Span, Text};

/// The releases that raise the receiver queue to the size of a batch.
const RAISE_QUEUE: [(&str, &str); 2] = [("3.0.5", "3.0"), ("3.2.3", "999")];

pub struct Filler<'f, 'a> {
    pub trace: &'f Trace<'a>,
    pub builder: Builder,
    /// `None` if neither the build nor the user gives it.
    pub version: Option<Version>,
    pub component: Component,
    /// What every value rests on.
    pub doubt: Option<Doubt>,
}

pub fn condition() -> Doubt {
    Doubt::Unknown("a condition in the code".into())
}

impl<'a> Filler<'_, 'a> {
    pub fn run(&mut self, chain: &Chain) {
        for &at in &chain.calls {
            let call = &self.trace.calls[at];
            let is_sure =
                self.trace.surely_made(at, chain.first, chain.last.unwrap_or(self.trace.calls.len()));
            match self.builder.method(&call.name) {
                Some(_) if call.name == "loadConf" => self.load(call, is_sure),
                // What follows it is another builder's.
                Some(_) if call.name == "topicConfiguration" && call.arguments.len() == 1 => {
                    return self.lose_sight();
                }
                Some(method) => self.call(call, method, is_sure),
                None => self.lose_sight(),
            }
        }
        if chain.escapes {
            self.lose_sight();
        }
        self.raise_queue();
    }

    /// Something that we do not follow may have set any key.
    pub fn lose_sight(&mut self) {
        self.component.add_gap_over_all(Cause::Code);
        self.component.add_gap(Cause::OpenBuilder);
    }

    pub fn release(&self) -> Version {
        self.version
            .or(Product::PulsarClient.releases().last().map(|it| it.version))
            .expect("a catalogued product")
    }

    pub fn era(&self, key: &str) -> Option<&'static Era> {
        let kind = self.builder.kind();
        kind.era(key, self.release()).or_else(|| kind.key_info(key)?.eras().last())
    }

    /// Adds the files of an assignment's value, and the doubts of its call.
    pub fn placed(&mut self, mut assignment: Assignment, is_sure: bool) -> Assignment {
        for doubt in self.doubt.clone().into_iter().chain((!is_sure).then(condition)) {
            assignment.value = assignment.value.doubted(doubt);
        }
        let places = assignment.value.spans().chain(assignment.source.iter().map(|it| it.span()));
        places.for_each(|span| self.component.add_file(&span.file));
        assignment
    }

    fn assignment(&mut self, call: &Call, key: &str, value: Text, is_sure: bool) -> Assignment {
        let ((name, value_span), takes_more) = (places(call), is_sure && !key.contains('.'));
        let notation: Arc<dyn Notation> =
            Arc::new(Link::new(takes_more.then_some(self.builder), call.class.unit));
        let source = arguments::source(call.argument(0), &value);
        let written = Assignment::new(&Text::new(call.name.as_str(), name), value, &notation);
        self.placed(Assignment { value_span, source, ..written }.renamed(key), is_sure)
    }

    fn call(&mut self, call: &Call<'a>, method: Method, is_sure: bool) {
        let (era, span) = (method.on(self.version), places(call).1);
        // The overload that takes one object sets only the key of its own name.
        let keys = era
            .sets()
            .iter()
            .filter(|key| era.sets().len() == 1 || call.arguments.len() > 1 || **key == call.name);
        for &key in keys {
            let value = arguments::value(self.trace, call, era, self.builder.kind(), key, &span);
            let mut value = value.unwrap_or_else(|| unknown(&span));
            if let Some(earlier) = self.component.winner(key).filter(|_| key == TOPIC_NAMES.name) {
                let more = std::mem::replace(&mut value, earlier.value.clone());
                [Text::new(",", span.clone()), more].iter().for_each(|it| value.push(it));
            }
            let assignment = self.assignment(call, key, value, is_sure);
            if key == MAX_PENDING_MESSAGES_ACROSS_PARTITIONS.name {
                self.compare_with_pending(&assignment);
            }
            pass(&mut self.component, method, assignment, call.argument(0).number());
            if [DEAD_LETTER_POLICY.name, BATCH_RECEIVE_POLICY.name].contains(&key) {
                self.policy(key, call.argument(0), &span, is_sure);
            }
            if key == DEAD_LETTER_POLICY.name {
                self.turn_on_ack_timeout();
            } else if key == BATCH_RECEIVE_POLICY.name {
                self.look_for_batch_limit();
            }
        }
    }

    /// The number that a key has so far, if that is known.
    pub fn number(&self, key: &str) -> Option<i64> {
        match self.component.winner(key) {
            Some(line) => line.value.parse().ok().filter(|_| !line.value.is_unknown()),
            None => self
                .era(key)?
                .default()?
                .parse()
                .ok()
                .filter(|_| !self.component.gaps.has(&Cause::OpenBuilder)),
        }
    }

    fn compare_with_pending(&mut self, across: &Assignment) {
        if let Some(limit) = self.number(MAX_PENDING_MESSAGES.name) {
            self.remark(across, BuilderRemark::AfterPendingLimit(limit));
        }
    }

    pub fn remark(&mut self, about: &Assignment, kind: BuilderRemark) {
        self.component.remark(&Arc::new(about.clone()), RemarkKind::Builder(kind));
    }

    /// Gives each part of a policy its own key.
    pub fn policy(&mut self, key: &str, policy: &Value<'a>, span: &Span, is_sure: bool) {
        let (trace, prefix) = (self.trace, format!("{key}."));
        self.component.settings.retain(|it, _| !it.starts_with(&prefix));
        let built = trace.maker(policy).filter(|(_, it)| it.name == "build" && it.followers.is_empty());
        let first = built.and_then(|(last, _)| {
            let earlier = |&at: &usize| Some(trace.maker(trace.calls[at].receiver.as_ref()?)?.0);
            let first = std::iter::successors(Some(last), earlier).last()?;
            trace.calls[first].name.eq_ignore_ascii_case("builder").then_some((first, last))
        });
        let Some((first, last)) = first else {
            let all = self.builder.kind().tables()[0].keys().iter().map(|it| it.name());
            let parts = all.filter(|it| it.starts_with(&prefix) && !matches!(policy, Value::Null(None)));
            return self.component.hide(parts.map(String::from).collect(), Cause::Code, span.clone());
        };
        for at in chains::calls_on(trace, first).into_iter().filter(|&at| at < last) {
            let (call, part) = (&trace.calls[at], format!("{prefix}{}", trace.calls[at].name));
            if self.era(&part).is_some_and(|it| matches!(it.value_type, Some(Type::Int | Type::String))) {
                let value = text_of(call.argument(0), &places(call).1);
                let assignment =
                    self.assignment(call, &part, value, is_sure && trace.surely_made(at, first, last));
                self.component.assign(assignment);
            }
        }
    }

    fn turn_on_ack_timeout(&mut self) {
        let policy = self.component.winner(DEAD_LETTER_POLICY.name).filter(|it| !it.value.is_empty());
        if let Some(policy) = policy.filter(|_| self.release().before("3.0"))
            && self.number(ACK_TIMEOUT_MILLIS.name) == Some(0)
        {
            let doubt = policy.value.doubt().cloned();
            self.imply("the dead letter policy, before Pulsar 3.0", ACK_TIMEOUT_MILLIS.name, 30_000, doubt);
        }
    }

    fn look_for_batch_limit(&mut self) {
        let limits = [
            BATCH_RECEIVE_POLICY_MAX_NUM_MESSAGES.name,
            BATCH_RECEIVE_POLICY_MAX_NUM_BYTES.name,
            BATCH_RECEIVE_POLICY_TIMEOUT.name,
        ];
        let is_off = |key: &&str| !self.component.has(key) || self.number(key).is_some_and(|it| it <= 0);
        if let Some(policy) =
            self.component.winner(BATCH_RECEIVE_POLICY.name).filter(|_| limits.iter().all(is_off))
        {
            self.remark(&Arc::clone(policy), BuilderRemark::NoBatchLimit);
        }
    }

    fn raise_queue(&mut self) {
        let Some(batch) = self.component.winner(BATCH_RECEIVE_POLICY_MAX_NUM_MESSAGES.name) else { return };
        let (doubt, batch) = (batch.value.doubt().cloned(), batch.value.parse().unwrap_or(i64::MAX));
        if RAISE_QUEUE.iter().any(|(first, last)| self.release().within(first, last))
            && self.number(RECEIVER_QUEUE_SIZE.name).is_some_and(|queue| queue < batch)
        {
            self.imply("the batch receive policy", RECEIVER_QUEUE_SIZE.name, batch, doubt);
        }
    }

    fn imply(&mut self, cause: &str, key: &str, value: i64, doubt: Option<Doubt>) {
        let mut implied = Assignment::builtin(cause, key, &value.to_string(), &self.component.notation);
        implied.value = doubt.into_iter().fold(implied.value, Text::doubted);
        self.component.assign(implied);
    }
}
