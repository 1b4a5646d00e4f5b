//! The setting that a house rule is about: which kinds have it, and how its values are read and compared.

use super::Wanted;
use super::page::lasting;
use crate::knowledge::keys::{consumer, jvm, producer, pulsar, topic};
use crate::knowledge::{Era, Type, Unit};
use crate::model::value::{self, Invalid};
use crate::model::{Kind, policy};
use crate::safe;
use crate::spelling::did_you_mean;

const JVM_SIZES: [&str; 5] =
    [jvm::MAX_HEAP.name, jvm::INITIAL_HEAP.name, "-Xss", "-Xmn", jvm::NETTY_DIRECT_LIMIT.name];
const TOPIC_COUNTS: [&str; 2] = [topic::PARTITIONS.name, topic::REPLICATION_FACTOR.name];

/// A client whose role is unclear is judged by what is asked of both roles.
const EITHER_ROLE: [([Kind; 2], Kind); 2] = [
    ([Kind::KafkaConsumer, Kind::KafkaProducer], Kind::KafkaClient),
    ([Kind::PulsarConsumer, Kind::PulsarProducer], Kind::PulsarClient),
];

pub struct Setting {
    pub(super) key: &'static str,
    /// Those that the user named, and the libraries and connectors that play them.
    pub(super) kinds: Vec<Kind>,
    /// The user vouches for a key that no catalogue has.
    pub(super) is_custom: bool,
    pub(super) is_secret: bool,
    pub(super) is_list: bool,
    /// What each release says of it, oldest first, with the kind whose catalogue that is.
    eras: Vec<(Kind, &'static Era)>,
    unit: Option<Unit>,
    is_number: bool,
}

/// The kind whose catalogue describes a kind's keys.
fn catalogue(kind: Kind) -> Kind {
    if matches!(kind, Kind::PulsarNamespace | Kind::PulsarTopic) { Kind::PulsarBroker } else { kind }
}

/// The keys of a kind that its tables do not list.
fn unlisted(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Jvm => &JVM_SIZES,
        Kind::KafkaTopic => &TOPIC_COUNTS,
        Kind::PulsarNamespace | Kind::PulsarTopic => &policy::KEYS,
        _ => &[],
    }
}

fn has(kind: Kind, key: &str) -> bool {
    unlisted(kind).contains(&key)
        || kind.key_info(key).is_some()
        || (kind == Kind::Jvm && key.starts_with("-D"))
}

fn no_such_key(kind: Kind, key: &str) -> String {
    let infos = kind.tables().iter().flat_map(|table| table.keys());
    let listed = infos.filter_map(|info| Some(kind.setting_name(info.name(), info.eras().last()?)));
    let names: Vec<String> = listed.chain(unlisted(kind).iter().map(ToString::to_string)).collect();
    // Spring's spelling and an image's variables end in upstream's name.
    let dotted = key.to_lowercase().replace(['-', '_'], ".");
    let ending = names.iter().filter(|name| dotted.ends_with(&format!(".{name}"))).max_by_key(|it| it.len());
    let advice = match did_you_mean(ending.map_or(key, String::as_str), names.iter().map(String::as_str)) {
        none if none.is_empty() => "; for a key of a plugin's or your own, add `custom-key = true`".into(),
        suggestion => suggestion,
    };
    format!("{kind} has no setting `{key}`{advice}")
}

impl Setting {
    pub fn find(named: &[Kind], key: &str, is_custom: bool) -> Result<Self, String> {
        let key = &*safe::printable(key);
        let mut kinds = Vec::new();
        let implied = EITHER_ROLE.iter().filter(|(roles, _)| roles.iter().all(|it| named.contains(it)));
        for kind in named.iter().copied().chain(implied.map(|(_, client)| *client)) {
            let mut players = Kind::playing(&[kind]);
            players.sort_by_key(|player| *player != kind);
            // A key that only some libraries or connectors have is asked only of them.
            players.retain(|&player| is_custom || has(kind, key) || has(player, key));
            if players.is_empty() && named.contains(&kind) {
                return Err(no_such_key(kind, key));
            }
            kinds.extend(players);
        }
        let described =
            kinds.iter().map(|&kind| catalogue(kind)).find_map(|it| Some((it, it.key_info(key)?)));
        let eras: Vec<_> =
            described.iter().flat_map(|(kind, info)| info.eras().iter().map(|era| (*kind, era))).collect();
        if let Some((Kind::Jvm, era)) = eras.last() {
            let name = Kind::Jvm.setting_name(described.map_or(key, |(_, info)| info.name()), era);
            if name != key {
                return Err(format!("jvm has no setting `{key}`; did you mean `{name}`?"));
            }
        }
        let value_type = eras.iter().rev().find_map(|(_, era)| era.value_type);
        let is_amount = matches!(value_type, Some(Type::Short | Type::Int | Type::Long | Type::Double));
        let unit = match value_type {
            Some(Type::Duration) => Some(Unit::Millis(1)),
            Some(Type::DataSize | Type::Size) => Some(Unit::Bytes(1)),
            _ if JVM_SIZES.contains(&key) => Some(Unit::Bytes(1)),
            _ => Unit::of_key(key).filter(|_| is_amount || value_type.is_none()),
        };
        Ok(Self {
            key: lasting(key),
            kinds,
            is_custom: is_custom && eras.is_empty(),
            is_secret: safe::is_secret_key(key) || value_type == Some(Type::Password),
            is_list: value_type == Some(Type::List) || key == policy::CLUSTERS.name,
            is_number: is_amount || unit.is_some() || TOPIC_COUNTS.contains(&key),
            eras,
            unit,
        })
    }

    fn is_switch(&self) -> bool {
        self.eras.last().is_some_and(|(_, era)| era.value_type == Some(Type::Boolean))
    }

    fn is_acks(&self) -> bool {
        self.key == producer::ACKS.name
    }

    /// Whether its values are words from a fixed list.
    fn is_choice(&self) -> bool {
        self.eras.iter().any(|(_, era)| !era.allowed().is_empty())
            || self.key == consumer::AUTO_OFFSET_RESET.name
    }

    /// With no value, a number, a switch or a choice is left to the software to decide.
    pub(super) fn always_has_effect(&self) -> bool {
        !self.eras.is_empty() && (self.is_number || self.is_switch() || self.is_choice())
    }

    /// A value for `equals`, `one-of` or `none-of`, which some release must accept.
    pub fn wanted(&self, text: &str) -> Result<Wanted, String> {
        let value = match text.trim() {
            text if self.is_number => self.number(text)?,
            text if self.is_switch() && !["true", "false"].contains(&text) => {
                return Err(format!("{} is true or false", self.key));
            }
            text => text.to_owned(),
        };
        if let Some(invalid) = self.refusal(&value) {
            return Err(self.explain(invalid, &value));
        }
        Ok(Wanted { shown: self.show(&value), value })
    }

    /// A value for `min` or `max`.
    pub fn bound(&self, text: &str) -> Result<Wanted, String> {
        if !(self.is_number || self.is_acks() || self.eras.iter().all(|(_, era)| era.value_type.is_none())) {
            return Err(format!("{} is no number; use `equals`, `one-of` or `matches`", self.key));
        }
        let value = if self.is_acks() && text == "all" { text.to_owned() } else { self.number(text.trim())? };
        Ok(Wanted { shown: self.show(&value), value })
    }

    fn number(&self, text: &str) -> Result<String, String> {
        match self.unit {
            _ if text.parse::<f64>().is_ok_and(f64::is_finite) => Ok(text.to_owned()),
            Some(unit) => unit.count(text).map_err(|cause| format!("{}: {cause}, or a number", self.key)),
            None => Err(format!("{} is a number, with no unit", self.key)),
        }
    }

    /// Why the newest release refuses a value, if all of them do.
    fn refusal(&self, text: &str) -> Option<Invalid> {
        // Spring's own spelling of a duration is not upstream's unit.
        let eras = self.eras.iter().filter(|(_, era)| era.value_type != Some(Type::Duration));
        let verdicts = eras.map(|(kind, era)| value::read(*kind, self.key, era, text).err());
        verdicts.collect::<Option<Vec<_>>>()?.pop()
    }

    fn explain(&self, invalid: Invalid, text: &str) -> String {
        let key = self.key;
        match invalid {
            Invalid::NotAmong(allowed) => match did_you_mean(text, allowed.iter().copied()) {
                none if none.is_empty() => format!("{key} is one of {}", allowed.join(", ")),
                suggestion => format!("{key} cannot be {}{suggestion}", self.show(text)),
            },
            Invalid::Below(min) => format!("{key} is at least {min}"),
            Invalid::Above(max) => format!("{key} is at most {max}"),
            Invalid::Empty => format!("{key} cannot be empty"),
            Invalid::Type(_) if self.is_number => format!("{key} is a whole number that fits its type"),
            Invalid::Type(_) => format!("{key} cannot be {}", self.show(text)),
        }
    }

    /// Whether a library's value means anything in upstream's terms.
    pub(super) fn can_be(&self, value: Option<&str>) -> bool {
        let is_accepted = |text: &str| {
            let spellings = [text.to_owned(), text.to_lowercase(), text.to_uppercase()];
            spellings.iter().any(|it| self.refusal(it).is_none())
        };
        match value {
            Some(text) if self.is_number => self.amount(text).is_some(),
            Some(text) => !self.is_choice() || is_accepted(text),
            None => self.eras.last().is_none_or(|(_, era)| era.default().is_none_or(str::is_empty)),
        }
    }

    pub(super) fn items<'v>(&self, value: &'v str) -> Vec<&'v str> {
        if self.is_list { value.split(',').map(str::trim).collect() } else { vec![value] }
    }

    pub(super) fn same(&self, one: &str, other: &str) -> bool {
        if self.is_number || self.is_acks() {
            return self.amount(one).is_some() && self.amount(one) == self.amount(other);
        }
        let is_word = self.is_choice() || self.is_switch();
        let plain = |value: &str| {
            let mut items: Vec<String> = self.items(value).into_iter().map(String::from).collect();
            if is_word {
                items.iter_mut().for_each(|item| item.make_ascii_lowercase());
                items.sort();
            }
            items
        };
        plain(one) == plain(other)
    }

    /// The size of a value, for comparing. One that lifts a limit is above every other.
    pub fn amount(&self, value: &str) -> Option<f64> {
        if self.is_unlimited(value) || (self.is_acks() && ["all", "-1"].contains(&&*value.to_lowercase())) {
            return Some(f64::INFINITY);
        }
        value.parse().ok().filter(|it: &f64| !it.is_nan())
    }

    fn is_unlimited(&self, value: &str) -> bool {
        let key = self.key.to_lowercase();
        let is_limit = self.unit.is_some() && (key.contains("retention") || key.contains("backlogquota"));
        (is_limit && value == "-1")
            || (self.key == pulsar::TTL_DURATION_DEFAULT_IN_SECONDS.name && value == "0")
    }

    /// A value, fit to print.
    pub(super) fn show(&self, value: &str) -> String {
        let shown = safe::printable(&safe::value(self.key, value)).into_owned();
        match self.unit.and_then(|unit| unit.spell(value)) {
            _ if value.is_empty() => "empty".into(),
            _ if self.is_secret => safe::HIDDEN.into(),
            _ if self.is_unlimited(value) => format!("{shown} (no limit)"),
            Some(quantity) if !quantity.starts_with(&format!("{value} ")) => format!("{shown} ({quantity})"),
            _ => shown,
        }
    }
}
