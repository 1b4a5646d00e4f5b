//! The settings and facts that a finding rests on, each of which the user may give another value.

use indexmap::IndexMap;

use crate::config;
use crate::engine::{Change, Trial};
use crate::knowledge::{Era, Type};
use crate::model::{Component, Facts, Kind, Read, Reader, Trail, World, facts};
use crate::rules::{self, Finding, Intent};
use crate::safe;
use crate::syntax::jvm_flags;

pub struct Knob {
    /// An upstream key, or a fact's name.
    pub name: String,
    /// The kind that has the setting; `None` for a fact.
    pub kind: Option<Kind>,
    /// The value in force, or the one last tried.
    value: Option<String>,
    pub tried: Option<Trial>,
    /// What to type.
    pub hint: String,
    /// The value that the finding advises.
    pub advised: Option<String>,
    components: Vec<String>,
}

pub fn knobs(world: &World, finding: &Finding) -> Vec<Knob> {
    let mut knobs: IndexMap<String, Knob> = IndexMap::new();
    let mut add = |knob: Knob, owner: &Component| {
        knobs.entry(knob.name.clone()).or_insert(knob).components.push(owner.id.clone());
    };
    let advice = finding.intents.iter().filter_map(|intent| match intent {
        Intent::Set { key, value, .. } => Some((key, value)),
        _ => None,
    });
    let advice: IndexMap<&String, &String> = advice.collect();
    for own in world.components.iter().filter(|it| finding.components.contains(&it.id)) {
        let trail = Trail::default();
        let rule =
            rules::all().filter(|rule| rule.page.id == finding.rule.id && rule.kinds.contains(&own.kind));
        rule.for_each(|rule| rule.consult(Reader::new(world, own, &trail)));
        let reads = trail.reads.take();
        for key in finding.settings.iter().chain(advice.keys().copied()) {
            let read_from = reads.iter().find_map(|read| match read {
                Read::Setting { component, key: read, .. } if read == key => Some(*component),
                _ => None,
            });
            // The finding also names keys as they were written, which may be another spelling or a slip.
            let owner = read_from.unwrap_or(own);
            let is_flag = owner.kind == Kind::Jvm && jvm_flags::is_sized(key);
            if read_from.is_some() || is_flag || owner.kind.key_info(key).is_some() {
                add(Knob::setting(world, owner, key, advice.get(key).copied()), owner);
            }
        }
        for (owner, name, example) in trail.facts.take() {
            add(Knob::fact(owner, name, example), owner);
        }
    }
    knobs.into_values().collect()
}

/// A JVM's sizes are kept in bytes, and typed with a letter.
fn takes_a_suffix(kind: Kind, key: &str) -> bool {
    let is_size = |era: &Era| era.value_type == Some(Type::Size);
    kind == Kind::Jvm
        && (jvm_flags::is_sized(key) || kind.key_info(key).is_some_and(|it| it.eras().iter().any(is_size)))
}

fn hint(era: Option<&Era>) -> String {
    let (allowed, unit) = era.map_or((&[][..], None), |era| (era.allowed(), era.unit()));
    match (era.and_then(|era| era.value_type), unit) {
        _ if !allowed.is_empty() => format!("one of {}", allowed.join(", ")),
        (_, Some(unit)) => format!("in {unit}"),
        (Some(Type::Boolean), _) => "true or false".into(),
        (Some(Type::Short | Type::Int | Type::Long), _) => "a whole number".into(),
        (Some(Type::Double), _) => "a number".into(),
        (Some(Type::List), _) => "a list, with commas".into(),
        _ => "a value".into(),
    }
}

fn fact_value(known: &Facts, name: &str) -> Option<String> {
    fn shown<T: ToString>(key: facts::FactKey<T>, known: &Facts, name: &str) -> Option<String> {
        (key.get)(known).as_ref().filter(|_| key.name == name).map(|fact| fact.value.to_string())
    }
    let mounts = known.mounts.as_ref().filter(|_| name == facts::MOUNTS.name).map(|it| it.value.join(","));
    mounts
        .or_else(|| shown(facts::RECORD_TIME, known, name))
        .or_else(|| shown(facts::MAX_RECORD_SIZE, known, name))
        .or_else(|| shown(facts::CONTAINER_MEMORY, known, name))
        .or_else(|| shown(facts::BROKERS, known, name))
        .or_else(|| shown(facts::BOOKIES, known, name))
        .or_else(|| shown(facts::GEO_REPLICATION, known, name))
}

impl Knob {
    fn new(name: &str, kind: Option<Kind>, value: Option<String>, hint: String) -> Self {
        Self { name: name.to_owned(), kind, value, tried: None, hint, advised: None, components: Vec::new() }
    }

    fn setting(world: &World, owner: &Component, key: &str, advised: Option<&String>) -> Self {
        let trail = Trail::default();
        let reader = Reader::new(world, owner, &trail);
        let sized = takes_a_suffix(owner.kind, key);
        let typed = |value: String| value.parse().ok().filter(|_| sized).map_or(value, jvm_flags::spell_size);
        let hint = if sized { "a size, such as 512m or 2g".to_owned() } else { hint(reader.era(key)) };
        let value = reader.resolve(key).value.map(typed);
        Self { advised: advised.cloned().map(typed), ..Self::new(key, Some(owner.kind), value, hint) }
    }

    fn fact(owner: &Component, name: &str, example: &str) -> Self {
        Self::new(name, None, fact_value(owner.facts(), name), format!("such as {example}"))
    }

    /// A prompt would show a secret as it is typed.
    pub fn can_be_tried(&self) -> bool {
        !safe::is_secret_key(&self.name)
    }

    /// The value with any secret hidden.
    pub fn shown(&self) -> Option<String> {
        self.value.as_ref().map(|value| safe::value(&self.name, value).into_owned())
    }

    pub fn try_value(&mut self, typed: &str) {
        (self.value, self.tried) = (Some(typed.to_owned()), self.trial(typed).ok());
    }

    /// A setting takes any text, and the rules judge it. A fact must be well formed.
    pub fn trial(&self, typed: &str) -> Result<Trial, String> {
        let change = match self.kind {
            Some(kind) => {
                let bytes = jvm_flags::size(typed).filter(|_| takes_a_suffix(kind, &self.name));
                let value = bytes.map_or_else(|| typed.to_owned(), |bytes| bytes.to_string());
                Change::Setting { key: self.name.clone(), value }
            }
            None => Change::Facts(Box::new(config::assume(&format!("{}={typed}", self.name))?)),
        };
        Ok(Trial { components: self.components.clone(), change })
    }
}
