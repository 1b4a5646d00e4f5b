//! What is known of one setting.

use crate::model::Kind;

const KINDS: [Kind; 7] = [
    Kind::KafkaConsumer,
    Kind::KafkaProducer,
    Kind::KafkaBroker,
    Kind::Spring,
    Kind::PulsarBroker,
    Kind::Bookie,
    Kind::Jvm,
];

/// Every setting, by its upstream name.
pub fn settings() -> Vec<(Kind, String)> {
    let of = |kind: Kind| {
        let keys = kind.tables()[0].keys().iter();
        keys.filter_map(move |key| Some((kind, kind.setting_name(key.name, key.eras.last()?))))
    };
    KINDS.into_iter().flat_map(of).collect()
}

pub fn setting(kind: Kind, key: &str) -> String {
    let default = kind.key_info(key).and_then(|info| info.eras.last()?.default);
    format!("# {key} ({kind})\n\nDefault: {}\n", default.unwrap_or("none"))
}
