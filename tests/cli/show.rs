//! The text of `mqlint show`.

use crate::support::Project;

const YAML: &str = "spring.kafka:
  bootstrap-servers: kafka-1.example.com:9092
  consumer: {group-id: orders, max-poll-records: 50, heartbeat-interval: '${BEAT:2s}'}
  producer: {client-id: orders}
---
spring.config.activate.on-profile: eu
spring.kafka.consumer.max-poll-records: 20
---
spring.config.activate.on-profile: us
spring.kafka.listener.concurrency: 3
";

fn shown() -> String {
    Project::new(&[("services/orders/src/main/resources/application.yml", YAML)]).run("show").stdout
}

#[test]
fn a_profile_is_its_difference_and_a_caveat_stands_once() {
    let shown = shown();
    assert_eq!(shown.matches("  group.id ").count(), 1, "{shown}");
    assert_eq!(shown.matches("  max.poll.records ").count(), 2, "{shown}");
    assert_eq!(shown.matches("BEAT").count(), 1, "{shown}");
    assert_eq!(shown.matches("services/orders/src/main/resources/application.yml").count(), 1, "{shown}");
    assert_eq!(shown.lines().find(|line| line.chars().count() > 100), None);
}

#[test]
fn a_workload_is_its_difference_too() {
    let compose =
        "services:\n  orders:\n    build: orders\n    environment: {SPRING_KAFKA_PRODUCER_ACKS: all}\n";
    let project =
        Project::new(&[("orders/src/main/resources/application.yml", YAML), ("compose.yaml", compose)]);
    project.write("orders/Dockerfile", "FROM eclipse-temurin:21\nCMD java -jar app.jar\n");
    let shown = project.run("show").stdout;
    assert!(shown.contains("run by compose.yaml") && shown.contains("compose.yaml:4"), "{shown}");
    assert_eq!(shown.matches("  group.id ").count(), 1, "{shown}");
}

#[test]
fn overlays_of_one_workload_are_named() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: orders}\nspec:\n  containers:\n  \
               - {name: orders, image: orders, env: [{name: JAVA_TOOL_OPTIONS, value: -Xmx1g}]}\n";
    let project = Project::new(&[
        ("base/pod.yaml", pod),
        ("base/kustomization.yaml", "resources: [pod.yaml]\n"),
        ("east/kustomization.yaml", "resources: [../base]\n"),
        ("west/kustomization.yaml", "resources: [../base]\n"),
    ]);
    for command in ["show", "tune --assume container-memory=2Gi"] {
        let shown = project.run(command).stdout;
        assert!(shown.contains(", overlay east") && shown.contains(", overlay west"), "{shown}");
    }
}

#[test]
fn durability_is_shown_set_or_not() {
    let python = "from confluent_kafka import Producer\nProducer({'bootstrap.servers': 'k:9092'})\n";
    for (name, text, keys) in [
        ("application.yml", YAML, &["acks", "enable.idempotence", "enable.auto.commit"][..]),
        (
            "server.properties",
            "broker.id=1\nlog.dirs=/data\n",
            &["min.insync.replicas", "default.replication.factor"],
        ),
        ("app.py", python, &["acks", "enable.idempotence"]),
    ] {
        let shown = Project::new(&[(name, text)]).run("show").stdout;
        assert!(keys.iter().all(|key| shown.contains(&format!("  {key} "))), "{shown}");
    }
}
