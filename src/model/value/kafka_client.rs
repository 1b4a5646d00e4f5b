//! What Kafka's clients refuse beyond the types and validators that the catalogue can state.

use super::{Invalid, spring};
use crate::knowledge::keys::{consumer, producer};
use crate::knowledge::{Era, Type};

const PROTOCOLS: &[&str] = &["PLAINTEXT", "SASL_PLAINTEXT", "SASL_SSL", "SSL"];
const CODECS: &[&str] = &["gzip", "lz4", "none", "snappy", "zstd"];
const RESETS: &[&str] = &["earliest", "latest", "none", "by_duration:<ISO-8601 duration>"];
pub(super) const GZIP_LEVELS: &[&str] = &["-1", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
const OPTIMIZATIONS: &[&str] =
    &["all", "none", "merge.repartition.topics", "reuse.ktable.source.topics", "single.store.self.join"];

pub(super) fn validate(key: &str, era: &Era, value: &str) -> Result<(), Invalid> {
    let among = |fine: bool, allowed| if fine { Ok(()) } else { Err(Invalid::NotAmong(allowed)) };
    match era.value_type {
        Some(Type::Class) if !is_class_name(value) => Err(Invalid::Type(Type::Class)),
        Some(Type::List) if era.non_empty && value.split(',').any(str::is_empty) => {
            Err(Invalid::Type(Type::List))
        }
        _ if key == consumer::BOOTSTRAP_SERVERS.name && value.split(',').any(has_text_after_port) => {
            Err(Invalid::Type(Type::List))
        }
        _ if !era.allowed().is_empty() => Ok(()),
        _ if key == consumer::SECURITY_PROTOCOL.name => {
            among(PROTOCOLS.iter().any(|known| known.eq_ignore_ascii_case(value)), PROTOCOLS)
        }
        _ if key == consumer::AUTO_OFFSET_RESET.name => among(is_reset_strategy(value), RESETS),
        _ if key == producer::COMPRESSION_TYPE.name => among(CODECS.contains(&value), CODECS),
        _ if key == producer::COMPRESSION_GZIP_LEVEL.name => among(GZIP_LEVELS.contains(&value), GZIP_LEVELS),
        _ => Ok(()),
    }
}

/// From Kafka 3.4 Streams splits this string at its commas, which no validator's choices can say.
pub(super) fn is_list_of_optimizations(key: &str, era: &Era) -> bool {
    key == "topology.optimization" && era.since.since("3.4")
}

pub(super) fn validate_optimizations(value: &str) -> Result<(), Invalid> {
    let (alone, combined) = OPTIMIZATIONS.split_at(2);
    let is_list = value.trim_end_matches(',').split(',').all(|item| combined.contains(&item.trim()));
    if is_list || alone.contains(&value.trim_end_matches(',')) {
        Ok(())
    } else {
        Err(Invalid::NotAmong(OPTIMIZATIONS))
    }
}

/// A closing quote or a comment: a slip in writing the value, where other faults are the address's own.
fn has_text_after_port(address: &str) -> bool {
    let after = address.rsplit_once(':').map_or("", |(_, port)| port);
    after.starts_with(|it: char| it.is_ascii_digit()) && after.contains(['"', '\'', '#', ' ', '\t'])
}

fn is_class_name(text: &str) -> bool {
    let fits = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    text.split('.').all(|part| !part.is_empty() && part.chars().all(fits))
}

fn is_reset_strategy(text: &str) -> bool {
    let Some(duration) = text.strip_prefix("by_duration:") else { return RESETS.contains(&text) };
    let duration = duration.to_ascii_lowercase();
    let (sign, unsigned) = match duration.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, duration.strip_prefix('+').unwrap_or(&duration)),
    };
    unsigned.strip_prefix('p').and_then(spring::iso_nanos).is_some_and(|nanos| nanos * sign >= 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reset_by_duration_takes_an_iso_duration_that_is_not_negative() {
        for (text, fine) in [("PT1H", true), ("p2d", true), ("-PT1H", false), ("1h", false), ("", false)] {
            assert_eq!(is_reset_strategy(&format!("by_duration:{text}")), fine, "{text}");
        }
    }

    #[test]
    fn a_class_name_has_no_quotes_spaces_or_empty_parts() {
        assert!(is_class_name("com.example.Outer$Inner"));
        assert!(!["", "\"a.B\"", "a.B # c", "a.B;", "a..B"].into_iter().any(is_class_name));
    }
}
