//! The builders of Pulsar's Java client, and the keys of Spring Boot that stand for their methods.

use super::{Era, KeyInfo, Kind, Table, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builder {
    Client,
    Consumer,
    Producer,
}

impl Builder {
    pub const ALL: [Self; 3] = [Self::Client, Self::Consumer, Self::Producer];

    pub fn class(self) -> &'static str {
        match self {
            Self::Client => "ClientBuilder",
            Self::Consumer => "ConsumerBuilder",
            Self::Producer => "ProducerBuilder",
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Client => Kind::PulsarClient,
            Self::Consumer => Kind::PulsarConsumer,
            Self::Producer => Kind::PulsarProducer,
        }
    }

    /// The builder that gives a component of this kind a key: its own, or its client's.
    pub fn of_key(kind: Kind, key: &str) -> Self {
        let own = Self::ALL.into_iter().find(|it| it.kind() == kind && !Table::PulsarClient.has(key));
        own.unwrap_or(Self::Client)
    }

    pub fn method(self, name: &str) -> Option<Method> {
        Table::PulsarBuilder.key(&format!("{}.{name}", self.class())).map(Method)
    }

    /// The method that sets a key and nothing else. Of several, the last is the one in today's spelling.
    pub fn method_for(self, key: &str) -> Option<Method> {
        let own = Table::PulsarBuilder.keys().iter().filter(|it| it.name().starts_with(self.class()));
        own.map(Method).filter(|it| it.on(None).sets() == [key]).max_by_key(|it| it.name() == key)
    }
}

/// A builder's method. Its eras say which keys it sets, in which unit, and what it refuses.
#[derive(Clone, Copy)]
pub struct Method(&'static KeyInfo);

impl Method {
    pub fn name(self) -> &'static str {
        self.0.name().rsplit('.').next().unwrap_or_default()
    }

    /// Its facts on a version, or else its last.
    pub fn on(self, version: Option<Version>) -> &'static Era {
        let era = version.and_then(|version| Table::PulsarBuilder.era(self.0.name(), version));
        era.or(self.0.eras().last()).expect("a method has an era")
    }
}

/// No key of the client's: how many consumers Spring starts for a listener.
pub const CONCURRENCY: &str = "concurrency";

pub const SPRING_ROOT: &str = "spring.pulsar.";
/// Before this release of Boot, another starter bound other names under the same prefix.
pub const SPRING_SINCE: &str = "3.2";

/// Each of Boot's keys, after [`SPRING_ROOT`], with the key that it sets (`PulsarPropertiesMapper`).
pub fn spring_keys(builder: Builder) -> &'static [(&'static str, &'static str)] {
    match builder {
        Builder::Client => &[
            ("client.service-url", "serviceUrl"),
            ("client.connection-timeout", "connectionTimeoutMs"),
            ("client.operation-timeout", "operationTimeoutMs"),
            ("client.lookup-timeout", "lookupTimeoutMs"),
            ("client.threads.io", "numIoThreads"),
            ("client.threads.listener", "numListenerThreads"),
            ("client.authentication.plugin-class-name", "authPluginClassName"),
            ("transaction.enabled", "enableTransaction"),
        ],
        Builder::Consumer => &[
            ("consumer.name", "consumerName"),
            ("consumer.topics", "topicNames"),
            ("consumer.topics-pattern", "topicsPattern"),
            ("consumer.priority-level", "priorityLevel"),
            ("consumer.read-compacted", "readCompacted"),
            ("consumer.dead-letter-policy.max-redeliver-count", "deadLetterPolicy.maxRedeliverCount"),
            ("consumer.dead-letter-policy.dead-letter-topic", "deadLetterPolicy.deadLetterTopic"),
            ("consumer.dead-letter-policy.retry-letter-topic", "deadLetterPolicy.retryLetterTopic"),
            (
                "consumer.dead-letter-policy.initial-subscription-name",
                "deadLetterPolicy.initialSubscriptionName",
            ),
            ("consumer.retry-enable", "retryEnable"),
            ("consumer.subscription.name", "subscriptionName"),
            ("consumer.subscription.initial-position", "subscriptionInitialPosition"),
            ("consumer.subscription.mode", "subscriptionMode"),
            ("consumer.subscription.topics-mode", "regexSubscriptionMode"),
            ("consumer.subscription.type", "subscriptionType"),
        ],
        Builder::Producer => &[
            ("producer.name", "producerName"),
            ("producer.topic-name", "topicName"),
            ("producer.send-timeout", "sendTimeoutMs"),
            ("producer.message-routing-mode", "messageRoutingMode"),
            ("producer.hashing-scheme", "hashingScheme"),
            ("producer.batching-enabled", "batchingEnabled"),
            ("producer.chunking-enabled", "chunkingEnabled"),
            ("producer.compression-type", "compressionType"),
            ("producer.access-mode", "accessMode"),
        ],
    }
}

/// Boot's name for a key, if it has one.
pub fn spring_key(key: &str) -> Option<String> {
    let (name, _) = Builder::ALL.into_iter().flat_map(spring_keys).find(|(_, set)| *set == key)?;
    Some(format!("{SPRING_ROOT}{name}"))
}

/// The other way round, with the kind of component that gets the key.
pub fn key_of_spring(spring_key: &str) -> Option<(Kind, &'static str)> {
    let name = spring_key.strip_prefix(SPRING_ROOT)?;
    let (builder, &(_, key)) = Builder::ALL
        .into_iter()
        .find_map(|it| Some((it, spring_keys(it).iter().find(|it| it.0 == name)?)))?;
    Some((if builder == Builder::Client { Kind::PulsarConsumer } else { builder.kind() }, key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_of_each_spring_key_are_catalogued() {
        for builder in Builder::ALL {
            for (name, key) in spring_keys(builder) {
                assert!(Table::Spring.has(&format!("{SPRING_ROOT}{name}")), "{name}");
                assert!(builder.kind().key_info(key).is_some(), "{key}");
                assert_eq!(Builder::of_key(builder.kind(), key), builder, "{key}");
            }
        }
    }

    #[test]
    fn a_method_has_the_unit_and_the_bound_of_its_release() {
        let method = Builder::Consumer.method_for("ackTimeoutMillis").unwrap();
        let on = |version: &str| method.on(version.parse().ok());
        assert_eq!(
            (method.name(), on("4.0").unit(), on("4.0").min()),
            ("ackTimeout", Some("ms"), Some("1000"))
        );
        assert_eq!((on("2.3").allowed(), on("4.0").allowed()), (&[][..], &["0"][..]));
    }
}
