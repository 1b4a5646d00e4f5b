//! Spring Boot's files, through to the clients' properties.

use crate::support::Project;

fn poll_records(files: &[(&str, &str)], args: &str) -> Vec<String> {
    Project::new(files).shown("kafka-consumer", "max.poll.records", args)
}

#[test]
fn every_spelling_reaches_the_client() {
    for line in [
        "spring.kafka.consumer.max-poll-records=7",
        "spring.kafka.consumer.maxPollRecords=7",
        "spring.kafka.consumer.max_poll_records=7",
        "spring.kafka.consumer.properties.max.poll.records=7",
        "spring.kafka.consumer.properties[max.poll.records]=7",
    ] {
        assert_eq!(poll_records(&[("application.properties", line)], ""), ["7 written"], "{line}");
    }
}

#[test]
fn each_profile_is_laid_over_the_base_separately() {
    let files = [
        ("application.yml", "spring.kafka.consumer.max-poll-records: 1"),
        ("application-a.yml", "spring.kafka.consumer.max-poll-records: 2"),
        ("application-b.yml", "spring.kafka.consumer.group-id: b"),
    ];
    assert_eq!(poll_records(&files, ""), ["1 written", "2 written", "1 written"]);
    assert_eq!(poll_records(&files, "--profile a --profile b"), ["2 written"]);
}

#[test]
fn placeholders_are_resolved_assumed_or_unknown() {
    for (value, shown) in
        [("${n}", "3 written"), ("${N2:4}", "4 assumed"), ("${N2}", "null unknown"), ("@n@", "null unknown")]
    {
        let file = format!("n: 3\nspring.kafka.consumer.max-poll-records: {value}\n");
        assert_eq!(poll_records(&[("application.yml", &file)], ""), [shown], "{value}");
    }
}

#[test]
fn durations_reach_the_client_in_milliseconds() {
    let project = Project::new(&[("application.yml", "spring.kafka.consumer.heartbeat-interval: 2s")]);
    assert_eq!(project.shown("kafka-consumer", "heartbeat.interval.ms", ""), ["2000 written"]);
}

#[test]
fn only_our_broken_yaml_is_reported() {
    let project = Project::new(&[("a/application.yml", "spring:\n  kafka: [\n"), ("b/other.yml", "a: [\n")]);
    assert_eq!(project.findings("").len(), 1);
}
