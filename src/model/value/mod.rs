//! How each product reads the text of a value.

pub mod jaas;
mod kafka_client;
mod kafka_topic;
mod librdkafka;
mod pulsar;
mod spring;

use super::Kind;
use crate::knowledge::{Era, Product, Role, Type, channels};

/// Why upstream refuses a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    /// The text is not of this type, or does not fit its width.
    Type(Type),
    Below(&'static str),
    Above(&'static str),
    NotAmong(&'static [&'static str]),
    Empty,
}

/// What upstream makes of `text`: its canonical form, or `None` where it counts as unset.
pub fn read(kind: Kind, key: &str, era: &Era, written: &str) -> Result<Option<String>, Invalid> {
    if kind.product() == Product::Librdkafka {
        return librdkafka::read(key, era, written);
    }
    let text = written.trim_matches(|letter| letter <= ' ');
    let Some(value_type) = era.value_type else { return Ok(Some(text.to_owned())) };
    if text.is_empty() && kind == Kind::PulsarBroker && pulsar::is_cleared_by_blank(key) {
        return Ok(Some(String::new()));
    }
    if text.is_empty() && blank_is_unset(kind, key, value_type) {
        return Ok(None);
    }
    let canonical = match value_type {
        _ if kind == Kind::Spring => spring::convert(era, value_type, written),
        Type::Boolean if kind.role() == Role::Channel => Some(channels::is_true(text).to_string()),
        Type::Boolean if kind == Kind::Micronaut => Some(text.to_owned()),
        Type::Boolean => boolean(kind, text).map(|value| value.to_string()),
        // Debezium parses a number with the space around it.
        Type::Short | Type::Int | Type::Long
            if text != written && kind.product_of(key) == Product::Debezium =>
        {
            None
        }
        Type::Short => integer::<i16>(kind, text),
        Type::Int => integer::<i32>(kind, text),
        Type::Long => integer::<i64>(kind, text),
        Type::Double => double(text).map(|value| value.to_string().replace("inf", "Infinity")),
        Type::List if kind == Kind::PulsarBroker => Some(pulsar::list(text)),
        Type::List => Some(text.split(',').map(str::trim).collect::<Vec<_>>().join(",")),
        _ => Some(text.to_owned()),
    };
    let canonical = canonical.ok_or(Invalid::Type(value_type))?;
    if kind == Kind::KafkaStreams && kafka_client::is_list_of_optimizations(key, era) {
        return kafka_client::validate_optimizations(&canonical).map(|()| Some(canonical));
    }
    if !(matches!(kind, Kind::KafkaBroker | Kind::KafkaTopic)
        && names_a_protocol_version(key, era, &canonical))
    {
        validate(era, &canonical)?;
    }
    if matches!(kind, Kind::KafkaConsumer | Kind::KafkaProducer | Kind::KafkaClient | Kind::KafkaStreams)
        || kind.is_worker()
    {
        kafka_client::validate(key, era, &canonical)?;
    }
    if kind == Kind::KafkaTopic {
        kafka_topic::validate(key, &canonical)?;
    }
    Ok(Some(canonical))
}

/// Kafka drops a protocol version's patch number, and takes `2.8` for the last `2.8-IV` that it knows.
fn names_a_protocol_version(key: &str, era: &Era, text: &str) -> bool {
    if !matches!(
        key,
        "inter.broker.protocol.version" | "log.message.format.version" | "message.format.version"
    ) {
        return false;
    }
    let line = text.split('.').take(if text.starts_with("0.") { 3 } else { 2 }).collect::<Vec<_>>().join(".");
    era.allowed().iter().any(|known| *known == line || known.split('-').next() == Some(&line))
}

fn blank_is_unset(kind: Kind, key: &str, value_type: Type) -> bool {
    match kind {
        Kind::PulsarBroker => !matches!(value_type, Type::List | Type::Map),
        Kind::Bookie => key.starts_with("dbStorage_") || key == "journalDirectories",
        Kind::Spring => !matches!(value_type, Type::String | Type::List),
        _ => false,
    }
}

fn boolean(kind: Kind, text: &str) -> Option<bool> {
    match (kind, text.to_ascii_lowercase().as_str()) {
        (_, "true") | (Kind::Bookie, "yes" | "on" | "y" | "t" | "1") => Some(true),
        (_, "false") | (Kind::PulsarBroker, _) | (Kind::Bookie, "no" | "off" | "n" | "f" | "0") => {
            Some(false)
        }
        _ => None,
    }
}

fn integer<Width: TryFrom<i128>>(kind: Kind, text: &str) -> Option<String> {
    let value = match text.strip_prefix("0x") {
        Some(hex) if kind == Kind::Bookie => i128::from_str_radix(hex, 16).ok()?,
        _ => text.parse().ok()?,
    };
    // The JVM has unsigned flags, whose bounds are in their ranges.
    (kind == Kind::Jvm || Width::try_from(value).is_ok()).then(|| value.to_string())
}

/// As `Double.parseDouble` reads it, with an optional `d` or `f` at the end.
fn double(text: &str) -> Option<f64> {
    let number = text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text);
    let value: f64 = number.parse().ok()?;
    // Digits that overflow give infinity. Rust would also take words such as `inf`.
    let has_digits = number.contains(|letter: char| letter.is_ascii_digit());
    (has_digits || matches!(text.trim_start_matches(['+', '-']), "NaN" | "Infinity")).then_some(value)
}

fn validate(era: &Era, value: &str) -> Result<(), Invalid> {
    if era.non_empty && value.is_empty() {
        return Err(Invalid::Empty);
    }
    within_bounds(era, value)?;
    let same =
        |item: &str, known: &str| item == known || (era.ignore_case && item.eq_ignore_ascii_case(known));
    let allowed =
        |item: &str| era.allowed().is_empty() || era.allowed().iter().any(|known| same(item, known));
    let fine = match era.value_type {
        Some(Type::List) => value.is_empty() || value.split(',').all(allowed),
        _ => allowed(value),
    };
    if fine { Ok(()) } else { Err(Invalid::NotAmong(era.allowed())) }
}

fn within_bounds(era: &Era, value: &str) -> Result<(), Invalid> {
    if let Ok(number) = value.parse::<f64>() {
        let bound = |bound: &str| bound.parse::<f64>().unwrap_or(number);
        if let Some(min) = era.min().filter(|min| number < bound(min)) {
            return Err(Invalid::Below(min));
        }
        if let Some(max) = era.max().filter(|max| number > bound(max)) {
            return Err(Invalid::Above(max));
        }
    }
    Ok(())
}

/// The host in an address such as `zk:host:2181/path`, `SSL://host:9093` or `1@host:9093`.
pub fn host(address: &str) -> &str {
    let address = address.trim();
    let address = address.rsplit("://").next().unwrap_or(address);
    let address = address.rsplit('@').next().unwrap_or(address);
    let address = address.split('/').next().unwrap_or(address);
    match (address.find('['), address.find(']')) {
        (Some(open), Some(close)) if open < close => &address[open..=close],
        _ => address.rsplit(':').find(|part| part.parse::<u32>().is_err()).unwrap_or_default(),
    }
}

pub fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<std::net::IpAddr>().is_ok_and(|ip| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_product_has_its_own_booleans() {
        assert_eq!(boolean(Kind::KafkaConsumer, "yes"), None);
        assert_eq!(boolean(Kind::PulsarBroker, "yes"), Some(false));
        assert_eq!(boolean(Kind::Bookie, "Yes"), Some(true));
    }

    #[test]
    fn the_host_is_found_in_every_address_form() {
        for address in
            ["h:9092", "SSL://h:9093", "1@h:9093", "zk:h:2181/a", "zk+hierarchical://h:2181/a", "h"]
        {
            assert_eq!(host(address), "h", "{address}");
        }
        assert_eq!(host("PLAINTEXT://:9092"), "");
        assert_eq!(host("PLAINTEXT://[::1]:9092"), "[::1]");
    }
}
