//! A deserializer that can throw, with no `ErrorHandlingDeserializer` around it.

use super::deserializer::{self, GUARD, PARTS};
use crate::rules::prelude::*;

/// Deserializers that throw on a record which does not parse.
const THROWING: [&str; 6] = [
    "org.springframework.kafka.support.serializer.JsonDeserializer",
    "org.springframework.kafka.support.serializer.JacksonJsonDeserializer",
    "io.confluent.kafka.serializers.KafkaAvroDeserializer",
    "io.confluent.kafka.serializers.KafkaJsonDeserializer",
    "io.confluent.kafka.serializers.json.KafkaJsonSchemaDeserializer",
    "io.confluent.kafka.serializers.protobuf.KafkaProtobufDeserializer",
];

pub fn check(cx: &Context) -> Check {
    let spring = deserializer::configured_by_files(cx)?;
    let throws =
        |key| cx.quietly(|| cx.get(key)).is_ok_and(|class: String| THROWING.contains(&class.as_str()));
    let unguarded = PARTS.into_iter().rev().filter(|&(key, _)| throws(key));
    let unguarded: Vec<_> =
        unguarded.map(|(key, delegate)| Ok((key, delegate, cx.get(key)?))).collect::<Result<_, _>>()?;
    let (.., class) = unguarded.first().ok_or(Silent::NotApplicable)?;
    // Older releases have the guard under another name, or not at all.
    if spring.version(Product::SpringBoot).before("2.3") {
        return Ok(());
    }
    let name = class.rsplit('.').next().unwrap_or_default();
    let report = Report::new(format!("one record that {name} cannot read blocks its partition"))
        .help("It throws inside the poll, so the container fetches the same record again, without end.");
    cx.report(unguarded.into_iter().fold(report, |report, (key, delegate, class)| {
        report.at(key).set(key, GUARD.to_owned()).set_text(delegate, class)
    }))
}
