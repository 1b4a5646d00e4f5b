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
    cx.each(PARTS, |(key, delegate)| {
        let class = cx.get(key)?;
        // Older releases have the guard under another name, or not at all.
        if !THROWING.contains(&class.as_str()) || spring.version(Product::SpringBoot).before("2.3") {
            return Ok(());
        }
        let name = class.rsplit('.').next().unwrap_or_default();
        cx.report(
            Report::new(format!("one record that {name} cannot read blocks its partition"))
                .at(key)
                .help(
                    "It throws inside the poll, so the container fetches the same record again, without end.",
                )
                .set(key, GUARD.to_owned())
                .set_text(delegate, class.as_str()),
        )
    })
}
