//! The rules that follow from the catalogue: boundaries and guards that their pages do not show.

use std::fs;

use crate::support::{CONSUMER, Project, items, repository, text};

const PRODUCER: &str = "bootstrap.servers=kafka-1.example.com:9092\nacks=all\n";
const BROKER: &str = "process.roles=broker\nnode.id=1\nlog.dirs=/var/lib/kafka\n";
const PULSAR: &str = "clusterName=west\nmetadataStoreUrl=zk:zk-1.example.com:2181\n";
const BOOKIE: &str = "bookiePort=3181\nledgerDirectories=/ledgers\n";

/// What one rule says of a file that has these lines after its usual first ones, as "level: message. help".
fn said(rule: &str, name: &str, lines: &str, args: &str) -> Vec<String> {
    let start = match name {
        "consumer.properties" => CONSUMER,
        "producer.properties" => PRODUCER,
        "server.properties" => BROKER,
        "broker.conf" | "standalone.conf" => PULSAR,
        "bookkeeper.conf" => BOOKIE,
        _ => "",
    };
    let report = Project::new(&[(name, &format!("{start}{lines}\n"))]).json(&format!("check {args}"));
    let findings = items(&report["findings"]).iter().filter(|it| it["rule"] == rule);
    findings
        .map(|it| format!("{}: {}. {}", text(&it["level"]), text(&it["message"]), text(&it["help"])))
        .collect()
}

/// Each case is a file's name, its lines, and a part of its one finding, or "" for none.
fn expect(rule: &str, args: &str, cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(name, lines, part)| {
        let said = said(rule, name, lines, args);
        let right = if part.is_empty() { said.is_empty() } else { said.len() == 1 && said[0].contains(part) };
        (!right).then(|| format!("{lines:?} wanted {part:?}, got {said:?}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_refused_value_gets_its_cause_and_the_value_meant() {
    expect(
        "invalid-value",
        "--assume kafka=3.7",
        &[
            ("consumer.properties", "session.timeout.ms=30s", "Set `session.timeout.ms=30000`"),
            ("consumer.properties", "fetch.max.bytes=1MB", "Set `fetch.max.bytes=1048576`"),
            ("consumer.properties", "max.poll.records=\"10\"", "Set `max.poll.records=10`"),
            ("consumer.properties", "max.poll.records=10 # few", "line of its own"),
            ("consumer.properties", "max.poll.interval.ms=600_000", "Set `max.poll.interval.ms=600000`"),
            ("consumer.properties", "max.poll.interval.ms=5*60*1000", "Set `max.poll.interval.ms=300000`"),
            ("consumer.properties", "max.poll.interval.ms=2147483648", "at most 2147483647"),
            ("consumer.properties", "max.poll.interval.ms=2147483647", ""),
            (
                "consumer.properties",
                "max.poll.records=0",
                "error: max.poll.records is `0`, but must be at least 1",
            ),
            ("consumer.properties", "max.poll.records=", "Remove `max.poll.records`"),
            ("consumer.properties", "auto.offset.reset=Earliest", "Set `auto.offset.reset=earliest`"),
            ("consumer.properties", "enable.auto.commit=no", "Set `enable.auto.commit=false`"),
            ("consumer.properties", "max.poll.records=${RECORDS}", ""),
            ("server.properties", "log.retention.hours=7d", "Set `log.retention.hours=168`"),
            ("broker.conf", "managedLedgerCacheSizeMB=2G", "Set `managedLedgerCacheSizeMB=2048`"),
            ("application.properties", "spring.kafka.consumer.heartbeat-interval=1.5s", "1500ms"),
            ("application.properties", "spring.kafka.consumer.max-poll-records=${N:many}", "warning"),
        ],
    );
}

#[test]
fn a_blank_required_key_in_a_bare_file_is_only_a_warning() {
    let found = Project::new(&[("consumer.properties", "bootstrap.servers=\ngroup.id=a\n")])
        .findings("--assume kafka=4.2 --quiet");
    let on_the_line: Vec<_> =
        found.iter().filter(|it| it.ends_with(":1") && !it.starts_with("note")).collect();
    assert!(on_the_line.len() == 1 && on_the_line[0].starts_with("warning"), "{found:?}");
}

#[test]
fn a_misspelt_key_is_told_from_a_stranger() {
    expect(
        "unknown-key",
        "",
        &[
            ("consumer.properties", "max-poll-records=5", "Write `max.poll.records=5`"),
            ("consumer.properties", "sesion.timeout.ms=9000", "Write `session.timeout.ms=9000`"),
            ("consumer.properties", "session.timeout.seconds=30", "needs converting"),
            ("consumer.properties", "groupId=other", ""),
            (
                "consumer.properties",
                "schema.registry.url=x\nspecific.avro.reader=true\ntopic=a\nclient.ip=b",
                "",
            ),
            ("server.properties", "auto.create.topics.enabled=false", "mean auto.create.topics.enable?"),
            ("server.properties", "listener.name.ssl.ssl.keystore.location=/a\nsuper.users=User:a", ""),
            ("broker.conf", "deduplicationEnabled=true", "mean brokerDeduplicationEnabled?"),
            ("broker.conf", "saslJaasBrokerSectionName=Broker", "mean saslJaasServerSectionName?"),
            ("broker.conf", "saslJaasBrokerSectionName=\ntokenPublicAlg=ES256\nkafkaListeners=x", ""),
            ("broker.conf", "managedLedgerOffloadDeletionLagInMillis=1000", ""),
            ("bookkeeper.conf", "diskUsageTreshold=0.9", "mean diskUsageThreshold?"),
            (
                "application.properties",
                "spring.kafka.consumer.group-id=a\nspring.kafka.producer.acks=all\nspring.kafka.properties.linger-ms=5",
                "mean linger.ms?",
            ),
        ],
    );
    expect("unknown-key", "--assume kafka=99.0", &[("consumer.properties", "max.poll.record=5", "")]);
}

#[test]
fn another_component_s_key_is_reported_unless_the_settings_are_shared() {
    let spring = "spring.kafka.consumer.group-id=a\nspring.kafka.";
    expect(
        "misplaced-key",
        "",
        &[
            ("consumer.properties", "acks=all", "warning: acks is a producer's setting"),
            ("producer.properties", "message.max.bytes=5000000", "Write `max.request.size=5000000`"),
            ("producer.properties", "retention.ms=1000", "note: "),
            (
                "producer.properties",
                "replication.factor=3",
                "note: replication.factor is a Streams application's",
            ),
            ("producer.properties", "port=8080", ""),
            ("kafka.properties", "bootstrap.servers=a:1\nacks=all\ngroup.id=a", ""),
            ("server.properties", "segment.bytes=5000000", "Write `log.segment.bytes=5000000`"),
            ("server.properties", "segment.ms=5000", "Write `log.roll.ms=5000`"),
            ("broker.conf", "journalSyncData=false", "a bookie's setting"),
            ("standalone.conf", "journalSyncData=false", ""),
            ("bookkeeper.conf", "managedLedgerDefaultAckQuorum=3", "a Pulsar broker's setting"),
            ("bookkeeper.conf", "useV2WireProtocol=false", ""),
            ("application.properties", &format!("{spring}properties.linger.ms=5"), ""),
            (
                "application.properties",
                &format!("{spring}consumer.properties.linger.ms=5"),
                "a producer's setting",
            ),
        ],
    );
}

#[test]
fn the_names_in_an_application_s_own_file_are_not_judged() {
    let own: String = (0..12).map(|number| format!("app.option{number}=1\n")).collect();
    let lines = format!("{own}zookeeper.connect=zk:2181\nnum.partitions=3\nclient-id=a");
    for rule in ["unknown-key", "misplaced-key", "removed-key"] {
        expect(rule, "", &[("consumer.properties", &lines, "")]);
    }
}

#[test]
fn a_key_is_judged_by_the_release() {
    expect(
        "removed-key",
        "--assume kafka=3.0 --assume pulsar=4.0",
        &[
            ("server.properties", "advertised.host.name=a", "Use advertised.listeners instead"),
            ("consumer.properties", "auto.commit.enable=false", "Write `enable.auto.commit=false`"),
            ("producer.properties", "block.on.buffer.full=true", "removed in Kafka 0.11"),
            ("broker.conf", "maxMessageSizeCheckIntervalInSeconds=5", "was removed in Pulsar"),
            ("broker.conf", "maxMessageSizeCheckIntervalInSeconds=60", ""),
        ],
    );
    expect("removed-key", "--assume kafka=2.8", &[("server.properties", "advertised.host.name=a", "")]);
    expect(
        "key-too-new",
        "--assume kafka=2.2",
        &[("consumer.properties", "group.instance.id=a", "needs Kafka 2.3")],
    );
    expect("key-too-new", "--assume kafka=2.3", &[("consumer.properties", "group.instance.id=a", "")]);
    let balanced = "loadBalancerBandwidthInResourceWeight=0.5";
    expect("key-too-new", "--assume pulsar=2.10", &[("broker.conf", balanced, "needs Pulsar")]);
    expect("key-too-new", "--assume pulsar=2.10.99", &[("broker.conf", balanced, "")]);
    expect(
        "deprecated-key",
        "--assume pulsar=3.0",
        &[
            ("broker.conf", "zookeeperServers=zk:2181", "Its successor, metadataStoreUrl, is set already"),
            ("broker.conf", "zookeeperServers=", ""),
        ],
    );
}

#[test]
fn the_documented_upgrade_check_finds_what_the_new_release_drops_and_refuses() {
    let manual = fs::read_to_string(repository().join("docs/configuration.md")).unwrap();
    let section = manual.split_once("## Checking an upgrade").unwrap().1;
    let args = section.lines().find_map(|line| line.strip_prefix("mqlint check ")).unwrap();
    let project = Project::new(&[
        (
            "server.properties",
            &format!("{BROKER}log.message.downconversion.enable=false\nlog.segment.bytes=65536\n"),
        ),
        ("mqlint.toml", "[versions]\nkafka = \"3.7\"\n"),
    ]);
    let found = |args| ["removed-key", "invalid-value"].map(|rule| project.findings_of(rule, args)).concat();
    assert_eq!(found(""), [""; 0]);
    assert_eq!(
        found(args),
        ["warning removed-key server.properties:4", "error invalid-value server.properties:5"]
    );
}

#[test]
fn a_repeated_key_says_which_line_wins() {
    expect(
        "duplicate-key",
        "",
        &[
            ("consumer.properties", "max.poll.records=1\nmax.poll.records=2", "`2` wins, and `1` is ignored"),
            ("consumer.properties", "enable.auto.commit=false\nenable.auto.commit=FALSE", ""),
            ("consumer.properties", "app.mode=a\napp.mode=b", ""),
            ("consumer.properties", "ssl.key.password=one\nssl.key.password=two", "`***` wins, and `***` is"),
            ("broker.conf", "maxMessageSize=5242880\nmaxMessageSize=1000000", ""),
            ("bookkeeper.conf", "gcWaitTime=1000\ngcWaitTime=2000", "`1000` wins"),
            ("bookkeeper.conf", "storage.range.store.dirs=/a\nstorage.range.store.dirs=/b", ""),
            ("bookkeeper.conf", "gcWaitTime=1000\nledgerDirectories=/more", "`/more` is added to the list"),
            ("bookkeeper.conf", "ledgerDirectories=/second\nledgerDirectories=/third", ""),
            ("bookkeeper.conf", "zkServers={{ zk }}\nzkServers=localhost:2181", "is added to the list"),
            ("application.properties", "spring.kafka.client-id=a\nspring.kafka.client-id=b", "`b` wins"),
        ],
    );
    let thrice = said("duplicate-key", "consumer.properties", "client.id=a\nclient.id=b\nclient.id=c", "");
    assert_eq!(thrice.iter().filter(|it| it.contains("`c` wins")).count(), 2, "{thrice:?}");
}

#[test]
fn a_misread_value_gets_one_finding() {
    expect(
        "inline-comment",
        "",
        &[
            ("consumer.properties", "client.id=a # mine", "Set `client.id=a`"),
            ("consumer.properties", "client.id=a#1\nssl.key.password=a #b\nmax.poll.records=1 # few", ""),
            ("broker.conf", "brokerDeduplicationEnabled=true # on", ""),
            (
                "application.properties",
                "spring.kafka.consumer.group-id=a # mine",
                "group.id is read as `a # mine`",
            ),
        ],
    );
    expect(
        "boolean-read-as-false",
        "",
        &[
            ("broker.conf", "brokerDeduplicationEnabled=true # on", "Set `brokerDeduplicationEnabled=true`"),
            ("broker.conf", "brokerDeduplicationEnabled=no", "note: "),
            ("broker.conf", "brokerDeduplicationEnabled=TRUE\nallowAutoTopicCreation=", ""),
        ],
    );
    expect(
        "value-cut-at-comma",
        "",
        &[
            ("bookkeeper.conf", "diskUsageThreshold=0,95", "Set `diskUsageThreshold=0.95`"),
            ("bookkeeper.conf", "journalDirectory=/a,/b", "Write `journalDirectories=/a,/b`"),
            ("bookkeeper.conf", "journalDirectories=/a,/b", ""),
        ],
    );
    expect("byte-order-mark", "", &[("a.properties", &format!("\u{feff}# Orders\n{CONSUMER}"), "")]);
}

#[test]
fn a_misreading_that_is_refused_is_one_finding() {
    let project = Project::new(&[("bookkeeper.conf", "bookiePort=3181\ndiskUsageThreshold=0,95\n")]);
    let on_the_line = |finding: &String| finding.ends_with(":2");
    let found: Vec<String> = project.findings("").into_iter().filter(on_the_line).collect();
    assert_eq!(found, ["error value-cut-at-comma bookkeeper.conf:2"]);
}
