//! Finds a `pulsar-admin` call among a command's words, and splits it into its target and options.

use super::PROGRAM;
use crate::model::Kind;
use crate::source::{Span, Text};

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Create,
    SetClusters,
    SetQuota,
    RemoveQuota,
    SetTtl,
    RemoveTtl,
    SetRetention,
    RemoveRetention,
    SetPersistence,
    RemovePersistence,
    SetOffload,
}

pub struct Call {
    pub kind: Kind,
    pub verb: Verb,
    /// The namespace or the topic.
    pub target: Text,
    /// The verb and its target.
    pub anchor: Span,
    options: Vec<Argument>,
    /// A word that is unknown, and may hold further options.
    pub hidden: Option<Text>,
    pub conditional: bool,
}

pub struct Argument {
    pub flag: Text,
    pub value: Text,
}

/// Programs that mention a command without running it, and another tool with the same verbs but other units.
const NOT_THE_ADMIN: [&str; 7] = ["echo", "printf", "log", "logger", "grep", "man", "pulsarctl"];

fn subject(group: &str, verb: &str) -> Option<(Kind, Verb)> {
    let kind = match group {
        "namespaces" => Kind::PulsarNamespace,
        "topics" | "topicPolicies" => Kind::PulsarTopic,
        _ => return None,
    };
    let verb = match (kind, verb) {
        (Kind::PulsarNamespace, "create") => Verb::Create,
        (Kind::PulsarNamespace, "set-clusters") => Verb::SetClusters,
        (_, "set-backlog-quota") => Verb::SetQuota,
        (_, "remove-backlog-quota") => Verb::RemoveQuota,
        (_, "set-message-ttl") => Verb::SetTtl,
        (_, "remove-message-ttl") => Verb::RemoveTtl,
        (_, "set-retention") => Verb::SetRetention,
        (_, "remove-retention") => Verb::RemoveRetention,
        (_, "set-persistence") => Verb::SetPersistence,
        (_, "remove-persistence") => Verb::RemovePersistence,
        (Kind::PulsarNamespace, "set-offload-policies" | "set-offload-threshold") => Verb::SetOffload,
        _ => return None,
    };
    Some((kind, verb))
}

fn program(word: &Text) -> &str {
    word.rsplit('/').next().unwrap_or_default()
}

/// Whether the words before the subcommand run the tool: by name, from an unknown variable or through a function.
fn runs_the_admin(prefix: &[Text]) -> bool {
    let Some(first) = prefix.first() else { return false };
    !prefix.iter().any(|word| NOT_THE_ADMIN.contains(&program(word)))
        && (prefix.len() == 1 || first.is_unknown() || prefix.iter().any(|word| program(word) == PROGRAM))
}

impl Call {
    pub fn parse(words: &[Text]) -> Option<Self> {
        let (at, (kind, verb)) =
            words.windows(2).enumerate().find_map(|(at, pair)| Some((at, subject(&pair[0], &pair[1])?)))?;
        if !runs_the_admin(&words[..at]) {
            return None;
        }
        let (mut options, mut positional) = (Vec::new(), Vec::new());
        let mut rest = words[at + 2..].iter();
        while let Some(word) = rest.next() {
            match (word.as_str(), word.split_once('=')) {
                ("-h" | "--help", _) => return None,
                ("-g" | "--global", _) => {}
                _ if !word.starts_with('-') => positional.push(word),
                (_, Some((flag, value))) => {
                    options.push(Argument { flag: word.part(flag), value: word.part(value) })
                }
                _ => options.push(Argument { flag: word.clone(), value: rest.next()?.clone() }),
            }
        }
        let named = positional.iter().position(|word| word.contains('/'));
        let target = positional.remove(named.or_else(|| (!positional.is_empty()).then_some(0))?).clone();
        let hidden = positional.into_iter().find(|word| word.is_unknown()).cloned();
        let anchor = words[at + 1].span().to(&target.span());
        Some(Self { kind, verb, target, anchor, options, hidden, conditional: false })
    }

    pub fn option(&self, short: &str, long: &str) -> Option<&Argument> {
        self.options.iter().find(|option| [short, long].contains(&option.flag.as_str()))
    }
}
