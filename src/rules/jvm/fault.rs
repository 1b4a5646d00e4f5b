//! What a release of Java makes of each flag. A flag has one fault at most, so the rules about them have no twins.

use std::mem::discriminant;
use std::sync::Arc;

use super::options;
use super::value::{self, Refusal};
use crate::knowledge::keys::jvm::{IGNORE_UNRECOGNIZED, MAX_DIRECT_MEMORY};
use crate::knowledge::{KeyInfo, Table, Version};
use crate::model::Assignment;
use crate::rules::prelude::*;

pub const REFUSED: &str = "The JVM refuses to start.";

/// The starts of flags that other builds, processors or systems have, and the catalogued ones may lack.
const OTHER_BUILDS: [&str; 10] = [
    "Shenandoah",
    "JVMCI",
    "CRaC",
    "IdleTuning",
    "UseSVE",
    "UseLSE",
    "UseSIMD",
    "UseNeon",
    "Flags",
    "MaxFDLimit",
];

pub enum Fault {
    Invalid(Refusal),
    /// No catalogued release has it.
    Unknown,
    /// This release and later ones have it.
    Before(u16),
    /// This release and later ones lack it.
    Removed(u16),
    /// It needs this flag before it.
    Locked(&'static str),
    Ignored,
    Deprecated,
}

impl Fault {
    pub fn is_fatal(&self) -> bool {
        !matches!(self, Self::Ignored | Self::Deprecated)
    }
}

/// A flag as it was written, for a message.
pub fn quote(flag: &Assignment) -> String {
    const LONGEST: usize = 80;
    let span = flag.span();
    let is_one_word = span.text().starts_with(flag.written()) && !span.text().contains(char::is_whitespace);
    let text = if is_one_word { span.text() } else { flag.written() };
    format!("`{}`", text.chars().take(LONGEST).collect::<String>())
}

/// Runs `part` on each of the user's flags that has a fault, even one that a later flag overrides.
pub fn each(cx: &Context, mut part: impl FnMut(&Arc<Assignment>, Fault) -> Check) -> Check {
    cx.each(flags(cx), |flag| part(flag, of(cx, flag)?.ok_or(Silent::NotApplicable)?))
}

pub fn flags<'a>(jvm: &Reader<'a, '_>) -> impl Iterator<Item = &'a Arc<Assignment>> + use<'a> {
    jvm.assignments().filter(|flag| !flag.is_builtin() && !flag.key.starts_with("-D"))
}

/// The flag's fault on the Java in force. Between two catalogued releases, both must agree.
pub fn of(jvm: &Reader, flag: &Assignment) -> Result<Option<Fault>, Silent> {
    jvm.value_of(flag).map_err(|_| Silent::NotApplicable)?;
    let java = jvm.version(Product::Java).major();
    let Some(earlier) = releases().rfind(|it| it.major() <= java) else { return Ok(None) };
    let fault = on(jvm, flag, earlier);
    Ok(match releases().find(|it| it.major() >= java) {
        Some(later) if later == earlier => fault,
        Some(later) => {
            fault.filter(|it| on(jvm, flag, later).as_ref().map(discriminant) == Some(discriminant(it)))
        }
        None => fault.filter(|it| matches!(it, Fault::Removed(_) | Fault::Ignored | Fault::Deprecated)),
    })
}

/// Error, unless the version is a guess and some release that the server runs on takes the flag.
pub fn level(jvm: &Reader, flag: &Assignment) -> Level {
    let is_taken = |release| on(jvm, flag, release).is_none_or(|fault| !fault.is_fatal());
    let mut possible =
        releases().filter(|release| jvm.lowest_java().is_none_or(|lowest| release.reaches(lowest)));
    if is_guessed(jvm) && possible.any(is_taken) { Level::Warning } else { Level::Error }
}

pub fn is_guessed(jvm: &Reader) -> bool {
    jvm.version_in_force(Product::Java).is_inferred()
}

/// Whether the JVM is told to pass over flags that it does not know.
pub fn is_lenient(jvm: &Reader) -> Result<bool, Silent> {
    Ok(jvm.is_set(IGNORE_UNRECOGNIZED) && jvm.quietly(|| jvm.get(IGNORE_UNRECOGNIZED))?)
}

/// Java 8, when lenient, also passes over a `-XX` flag that is locked or malformed.
pub fn is_ignored(jvm: &Reader, flag: &Assignment) -> Result<bool, Silent> {
    let is_parsed_apart =
        !flag.key.starts_with("-XX:") || (flag.key == MAX_DIRECT_MEMORY.name && !flag.value.is_empty());
    Ok(!is_parsed_apart && jvm.version(Product::Java).major() == 8 && is_lenient(jvm)?)
}

pub fn releases() -> impl DoubleEndedIterator<Item = Version> {
    Product::Java.releases().iter().map(|release| release.version)
}

pub fn on(jvm: &Reader, flag: &Assignment, release: Version) -> Option<Fault> {
    let (key, java) = (flag.key.as_str(), release.major());
    // Several flags in one quoted word, which `eval` will split.
    if key.contains(char::is_whitespace) {
        return None;
    }
    if key.starts_with("-XX:") {
        return on_catalogued(jvm, flag, release);
    }
    if ["-Xmx", "-Xms", "-Xmn", "-Xss"].contains(&key) {
        return value::of_sized(flag, java).filter(|_| !is_placeholder(flag)).map(Fault::Invalid);
    }
    let Some(support) = options::support(key, &flag.value) else {
        return options::miswritten(key).map(|_| Fault::Unknown);
    };
    let reached = |release: Option<u16>| release.filter(|&release| java >= release);
    (java < support.since)
        .then_some(Fault::Before(support.since))
        .or(reached(support.until).map(Fault::Removed))
        .or(reached(support.deprecated).map(|_| Fault::Deprecated))
}

fn on_catalogued(jvm: &Reader, flag: &Assignment, release: Version) -> Option<Fault> {
    let name = options::catalogue_name(&flag.key);
    // Flight Recorder's flags take their value after a colon too.
    let info =
        Table::Jvm.key(name.split(':').next().filter(|it| it.contains("FlightRecord")).unwrap_or(name));
    let Some(era) = info.and_then(|info| info.era(release)) else { return absence(name, info, release) };
    if era.ignored {
        return Some(Fault::Ignored);
    }
    if let Some(refusal) = value::of_flag(flag, era, release.major()).filter(|_| !is_placeholder(flag)) {
        return Some(Fault::Invalid(refusal));
    }
    let unlock = era.lock().map(|lock| match lock {
        "diagnostic" => "-XX:+UnlockDiagnosticVMOptions",
        _ => "-XX:+UnlockExperimentalVMOptions",
    });
    unlock
        .filter(|unlock| !jvm.comes_before(unlock, &flag.key))
        .map(Fault::Locked)
        .or(era.deprecated.then_some(Fault::Deprecated))
}

fn absence(name: &str, info: Option<&KeyInfo>, release: Version) -> Option<Fault> {
    let is_vendors = info.is_some_and(|info| info.vendor_specific);
    if is_vendors || OTHER_BUILDS.iter().any(|start| name.starts_with(start)) {
        return None;
    }
    let Some(info) = info else { return Some(Fault::Unknown) };
    let mut ends = info.eras().iter().filter_map(|era| era.until).chain(info.until);
    match (ends.rfind(|&end| release.reaches(end)), info.eras().first()) {
        (Some(end), _) => Some(Fault::Removed(end.major())),
        // What a later release ignores as obsolete was known before it.
        (None, Some(first)) if first.ignored => Some(Fault::Ignored),
        (None, first) => first.map(|first| Fault::Before(first.since.major())),
    }
}

/// A value that some tool is yet to fill in, as in `-XmxHEAP_SIZE`, or several words that `eval` will split.
fn is_placeholder(flag: &Assignment) -> bool {
    let value = flag.value.as_str();
    let is_word = !["", "true", "false"].contains(&value) && !value.contains(|it: char| it.is_ascii_digit());
    is_word || value.contains(char::is_whitespace)
}
