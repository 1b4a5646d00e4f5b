//! The formats that go line by line, and the values in them. An input's first byte picks the reader.

use crate::bundle::{Files, ending_in};
use crate::knowledge::{Duration, Size, Version};
use crate::model::value::jaas;
use crate::model::{Kind, value};
use crate::source::Text;
use crate::syntax::expand::{Budget, Expander, Quoting};
use crate::syntax::properties::{self, Dialect};
use crate::syntax::variables::Variables;
use crate::syntax::{env_file, jvm_flags, shell, template};
use crate::{check, config, safe};

/// A reader, and how the names of its seed files end.
type Reader = (fn(&Text), &'static [&'static str]);

const READERS: [Reader; 6] = [
    (properties, &[".properties", ".conf"]),
    (settings, &[".properties", ".conf"]),
    (script, &[".sh"]),
    (environment, &[".sh", ".env"]),
    (flags, &[".sh", ".options", ".vmoptions"]),
    (prose, &[".properties", ".sh"]),
];

pub fn seeds(files: &Files) -> Vec<Vec<u8>> {
    let seeds = |(index, (_, endings)): (u8, Reader)| {
        ending_in(files, endings).into_iter().map(move |bytes| [vec![index], bytes].concat())
    };
    (0..).zip(READERS).flat_map(seeds).collect()
}

pub fn run(data: &[u8]) {
    if let Some((&choice, rest)) = data.split_first() {
        READERS[usize::from(choice) % READERS.len()].0(&check::input(rest));
    }
}

fn properties(text: &Text) {
    for dialect in [Dialect::Java, Dialect::Spring, Dialect::Commons] {
        let parsed = properties::parse(text, dialect);
        parsed.error.iter().for_each(|error| check::span(&error.span));
        assert!(parsed.entries.is_sorted_by_key(|entry| entry.key.span()), "entries are in file order");
        for part in parsed.entries.iter().flat_map(|entry| [&entry.key, &entry.value]) {
            check::text(part);
            if !text.contains('\\') {
                assert_eq!(part.span().text(), part.as_str(), "without escapes, text is as written");
            }
        }
    }
}

/// Each value, as every product that knows its key reads it, and as any quantity.
fn settings(text: &Text) {
    for entry in properties::parse(text, Dialect::Java).entries {
        let (key, written) = (entry.key.as_str(), entry.value.as_str());
        for kind in [Kind::KafkaClient, Kind::KafkaBroker, Kind::Spring, Kind::PulsarBroker, Kind::Bookie] {
            for era in kind.key_info(key).map_or(&[][..], |info| info.eras()) {
                _ = value::read(kind, key, era, written);
            }
        }
        _ = written.parse::<Duration>().map(|it| it.to_string());
        _ = written.parse::<Size>().map(|it| it.to_string());
        _ = written.parse::<Version>().map(|it| it.to_string());
        _ = jaas::login_module(written);
        _ = config::assume(&format!("{key}={written}"));
        value::is_loopback(value::host(written));
        check::text(&template::mark(&entry.value));
    }
}

fn variables(variables: &Variables) {
    variables.iter().flat_map(|it| [&it.name, &it.value]).for_each(check::text);
}

fn script(text: &Text) {
    if let Some(script) = check::accepted(shell::read(text, Variables::default())) {
        variables(&script.variables);
        script.commands.iter().flat_map(|command| &command.words).for_each(check::text);
    }
}

/// An env file, and then the same text expanded with its variables.
fn environment(text: &Text) {
    let mut known = Variables::default();
    known.complete = text.len().is_multiple_of(2);
    check::accepted(env_file::read(text, &mut known));
    variables(&known);
    let expander = Expander { variables: &known, budget: &Budget::default(), assigning: None };
    for quoting in [Quoting::Word, Quoting::Double, Quoting::Plain] {
        check::accepted(expander.value(text, quoting)).iter().for_each(check::text);
    }
    check::accepted(expander.words(text)).iter().flatten().for_each(check::text);
}

fn flags(text: &Text) {
    let listed = jvm_flags::listed(text).map(|it| it.word);
    for word in jvm_flags::words(text).map(jvm_flags::unquoted).chain(listed) {
        let flag = jvm_flags::flag(&word);
        check::text(&flag.name);
        check::text(&flag.value);
        if let Some(bytes) = jvm_flags::size(&flag.value) {
            assert_eq!(jvm_flags::size(&jvm_flags::spell_size(bytes)), Some(bytes));
        }
    }
}

/// What reads any text: the comments for mqlint, and the masking of secrets.
fn prose(text: &Text) {
    let file = text.span().file;
    config::comments::read(&file).iter().flat_map(|it| &it.invalid).for_each(|(span, _)| check::span(span));
    assert!(!safe::printable(&safe::prose(text)).contains(safe::is_control));
    for line in 0..file.line_count() {
        safe::hide(&file.text[file.line_range(line)], &safe::in_line(&file, line));
    }
}
