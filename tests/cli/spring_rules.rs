//! The guards and boundaries of the Spring rules.

use crate::support::{Project, items, text};

const FILE: &str = "src/main/resources/application.yml";
const JSON: &str =
    "consumer.value-deserializer: org.springframework.kafka.support.serializer.JsonDeserializer";

/// A module whose file has these lines under `spring.kafka`.
fn module(lines: &str) -> Project {
    let lines: String = lines.lines().map(|line| format!("  {line}\n")).collect();
    Project::new(&[(FILE, &format!("spring.kafka:\n  bootstrap-servers: kafka-1.example.com:9092\n{lines}"))])
}

/// The levels of a rule's findings, on one release of Boot or with none declared.
fn levels(project: &Project, rule: &str, boot: &str) -> String {
    let args = if boot.is_empty() { String::new() } else { format!("--assume spring-boot={boot}") };
    let found = project.findings_of(rule, &args);
    found.iter().filter_map(|it| it.split(' ').next()).collect::<Vec<_>>().join(" ")
}

fn expect(rule: &str, rows: &[(&str, &str, &str)]) {
    for (lines, boot, expected) in rows {
        assert_eq!(levels(&module(lines), rule, boot), *expected, "{lines} on {boot}");
    }
}

#[test]
fn an_invented_key_is_judged_by_the_module_s_source() {
    let project = module("topics: {a: x, b: y}");
    assert_eq!(levels(&project, "spring-key-unbound", ""), "note");
    for (code, expected) in [
        ("package com.example.spring.kafka;", "warning"),
        (r#"@Value("\${spring.kafka.topics.a}") @Value("${spring.kafka.topics.b:y}")"#, ""),
        (r#"@Value("${spring.kafka.topics.a}")"#, "warning"),
        (r#"@ConfigurationProperties("spring.kafka.topics")"#, ""),
    ] {
        project.write("src/main/kotlin/App.kt", code);
        assert_eq!(levels(&project, "spring-key-unbound", ""), expected, "{code}");
    }
    expect(
        "spring-key-unbound",
        &[
            ("g: x\nconsumer.group-id: ${spring.kafka.g}", "", ""),
            ("consumer:", "", ""),
            ("g: x", "99.0", ""),
        ],
    );
}

#[test]
fn a_near_miss_says_what_was_meant() {
    for (written, meant) in [
        ("consumer.max.poll.records", "consumer.max-poll-records"),
        ("consumer.max-pol-records", "consumer.max-poll-records"),
        ("consumer.session-timeout", "consumer.properties.session.timeout.ms"),
        ("consumer.fetch-min-bytes", "consumer.fetch-min-size"),
        ("consumer.concurrency", "listener.concurrency"),
        ("listener.properties.max.poll.records", "consumer.max-poll-records"),
        ("producer.linger", "producer.properties.linger.ms"),
        ("sasl.mechanism", "properties.sasl.mechanism"),
        ("ssl.truststore.location", "ssl.trust-store-location"),
    ] {
        let report = module(&format!("{written}: 5")).json("check");
        let ending = format!("did you mean `spring.kafka.{meant}`?");
        assert!(
            items(&report["findings"]).iter().any(|it| text(&it["message"]).ends_with(&ending)),
            "{written}"
        );
    }
}

#[test]
fn a_key_is_too_new_or_removed_only_for_the_declared_release() {
    let (interval, store) = ("consumer.max-poll-interval: 8m", "ssl.keystore-password: x");
    expect(
        "spring-key-too-new",
        &[(interval, "3.4", "warning"), (interval, "3.5.0", ""), (interval, "", ""), (store, "2.0", "")],
    );
    let metadata = "listener.only-log-record-metadata: true";
    expect("spring-key-removed", &[(metadata, "3.0", "warning"), (metadata, "2.7", ""), (store, "3.0", "")]);
}

#[test]
fn only_an_unintended_override_is_reported() {
    let (typed, map) = ("consumer.max-poll-records: 1", "consumer.properties.max.poll.records: 2");
    let servers = "consumer.properties.bootstrap.servers: kafka-2.example.com:9092";
    expect(
        "spring-setting-overridden",
        &[
            (&format!("{typed}\n{map}"), "", "warning"),
            (&format!("{typed}\nproperties.max.poll.records: 2"), "", ""),
            (&format!("{typed}\nconsumer.properties.max.poll.records: 1"), "", ""),
            (servers, "3.1", "warning"),
            (servers, "3.0", ""),
        ],
    );
    for (base, profile, expected) in [(map, typed, "warning"), (typed, map, "")] {
        let project = module(base);
        project.write("src/main/resources/application-prod.yml", format!("spring.kafka.{profile}"));
        assert_eq!(levels(&project, "spring-setting-overridden", ""), expected);
    }
}

#[test]
fn yaml_s_readings_are_reported_where_they_change_the_meaning() {
    expect(
        "yaml-value-retyped",
        &[
            ("consumer.properties.max.poll.interval.ms: 5:00", "", "warning"),
            ("consumer.client-id: 1.10", "", "warning"),
            ("consumer.group-id: no", "", "warning"),
            ("consumer.enable-auto-commit: 0", "", "error"),
            ("consumer.enable-auto-commit: '0'", "", ""),
            ("consumer.enable-auto-commit: no", "", ""),
            ("consumer.max-poll-records: 1_000", "", ""),
            ("consumer.max-poll-records: 07", "", ""),
            ("producer.compression-type: off", "", ""),
        ],
    );
    let run = module("ssl.key-password: 01234567").run("check");
    assert!(
        run.stdout.contains("yaml-value-retyped")
            && !run.stdout.contains("1234567")
            && !run.stdout.contains("342391")
    );
}

#[test]
fn a_repeated_key_is_one_finding_even_in_an_inactive_document() {
    let file = "spring.kafka.client-id: a\n---\nspring.config.activate.on-profile: x\nspring.kafka.client-id: b\nspring.kafka.client-id: c\n";
    let project = Project::new(&[(FILE, file)]);
    for args in ["--quiet", "--quiet --profile y"] {
        assert_eq!(project.findings(args), [format!("error yaml-key-repeated {FILE}:5")]);
    }
}

#[test]
fn profile_keys_are_judged_by_release() {
    let (legacy, selected) = ("spring.profiles: a", "spring.config.activate.on-profile: a");
    for (document, boot, expected) in [
        (legacy, "2.7", ""),
        (legacy, "", "note"),
        (&format!("{legacy}\nspring.profiles.include: b"), "2.3", ""),
        (&format!("{selected}\nspring.profiles.active: b"), "3.4", "error"),
        (&format!("{selected}\nspring.profiles.active: b"), "3.5", ""),
        (&format!("{selected}\nspring.profiles.include: b"), "3.5", "error"),
        ("spring.config.activate.on-cloud-platform: kubernetes\nspring.profiles.active: b", "3.4", ""),
    ] {
        let project = Project::new(&[(FILE, &format!("spring.kafka.client-id: a\n---\n{document}"))]);
        assert_eq!(levels(&project, "spring-profile-key-invalid", boot), expected, "{document} on {boot}");
    }
}

#[test]
fn ack_modes_conflict_or_are_bypassed_but_never_both() {
    let (manual, batch) = (
        "listener.ack-mode: MANUAL",
        "listener: {ack-mode: record, type: batch}\nconsumer.enable-auto-commit: true",
    );
    let count = "listener.ack-mode: count";
    expect(
        "ack-mode-conflict",
        &[
            (manual, "2.1", "error"),
            (manual, "2.2", ""),
            (batch, "", "error"),
            (count, "2.2", "warning"),
            (count, "2.3", ""),
        ],
    );
    expect("ack-mode-bypassed", &[(manual, "2.1", ""), (batch, "", ""), (count, "", "")]);
}

#[test]
fn a_guard_in_code_silences_the_deserializer_rules() {
    let project = module(JSON);
    assert_eq!(levels(&project, "deserializer-unguarded", ""), "warning");
    project.write("src/main/java/Kafka.java", "new ErrorHandlingDeserializer<>(new JsonDeserializer<>())");
    assert_eq!(levels(&project, "deserializer-unguarded", ""), "");
}

#[test]
fn store_locations_and_bare_numbers_have_their_limits() {
    expect(
        "ssl-store-not-a-file",
        &[
            ("consumer.ssl.key-store-location: classpath:a.jks", "", "warning"),
            ("ssl.key-store-location: ${STORE}", "", ""),
            ("properties.ssl.keystore.location: file:/a.jks", "", "warning"),
            ("properties.ssl.keystore.location: /a.jks", "", ""),
        ],
    );
    expect(
        "spring-duration-without-unit",
        &[
            ("consumer.heartbeat-interval: 3ms", "", ""),
            ("consumer.heartbeat-interval: 3000", "", ""),
            ("listener.monitor-interval: 30000", "", "warning"),
        ],
    );
    expect(
        "spring-value-wraps",
        &[("producer.batch-size: 4GB", "", "warning"), ("producer.buffer-memory: 4GB", "", "")],
    );
}
