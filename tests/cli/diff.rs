//! `mqlint diff`.

use std::fs;

use crate::support::{CONSUMER, Project, items, repository, snapshot, text};

const PRODUCER: &str = "bootstrap.servers=kafka-1.example.com:9092\ncompression.type=lz4\n";
const BROKER: &str = "process.roles=broker\nnode.id=1\nlisteners=PLAINTEXT://:9092\nlog.dirs=/data\n";
const YAML: &str = "src/main/resources/application.yml";
const NONE: [&str; 0] = [];

fn committed(project: Project) -> Project {
    for args in ["init -q", "add -A", "commit -qm first"] {
        let mut git = std::process::Command::new("git");
        git.current_dir(project.path()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.env("GIT_CONFIG_GLOBAL", project.path().join("no-such-config"));
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
        assert!(git.args(args.split(' ')).status().unwrap().success());
    }
    project
}

fn edited(name: &str, before: &str, after: &str) -> Project {
    let project = committed(Project::new(&[(name, before)]));
    project.write(name, after);
    project
}

fn application() -> Project {
    committed(Project::copy_of("examples/upgrade"))
}

fn replace(project: &Project, name: &str, old: &str, new: &str) {
    let content = fs::read_to_string(project.path().join(name)).unwrap();
    assert!(content.contains(old));
    project.write(name, content.replace(old, new));
}

/// Each change as "cause key before after", then each new or lost component.
fn changes(project: &Project, args: &str) -> Vec<String> {
    let diff = project.json(&format!("diff {args}"));
    let brief = |it| ["cause", "key", "before", "after"].map(|field| field_of(it, field)).join(" ");
    let mut all: Vec<String> = items(&diff["changes"]).iter().map(brief).collect();
    for list in ["added", "removed"] {
        all.extend(items(&diff[list]).iter().map(|it| format!("{list} {}", text(&it["id"]))));
    }
    all
}

fn field_of<'a>(change: &'a serde_json::Value, field: &str) -> &'a str {
    change[field].as_str().unwrap_or("-")
}

#[test]
fn an_edit_is_shown_with_what_follows_from_it() {
    let project = edited("producer.properties", PRODUCER, &format!("{PRODUCER}client.id=a\nacks=1\n"));
    assert_eq!(
        changes(&project, ""),
        ["edited acks all 1", "derived enable.idempotence true false", "edited client.id  a"]
    );
    snapshot("diff-text", &project.run("diff").stdout);
    snapshot("diff-markdown", &project.run("diff --format markdown").stdout);
}

#[test]
fn a_new_release_of_boot_brings_its_client_s_defaults() {
    let project = application();
    replace(&project, "pom.xml", "2.5.15", "3.2.12");
    let found = changes(&project, "HEAD");
    for expected in ["default acks 1 all", "default session.timeout.ms 10000 45000"] {
        assert!(found.iter().any(|it| it == expected), "{found:?}");
    }
    assert!(project.run("diff").stdout.contains("Spring Boot 2.5.15 → 3.2.12"));
}

#[test]
fn another_spelling_of_spring_s_keys_changes_nothing() {
    let project = application();
    fs::remove_file(project.path().join(YAML)).unwrap();
    project.write(
        "src/main/resources/application.properties",
        "\u{feff}spring.kafka.bootstrapServers = kafka-1.example.com:9092\r\n\
         spring.kafka.consumer.properties[group.id]=parcels\r\nspring.kafka.consumer.autoOffsetReset=earliest\r\n\
         spring.kafka.producer.properties.compression.type=lz4\r\nspring.kafka.consumer.heartbeat-interval=3s\r\n",
    );
    assert_eq!(changes(&project, ""), NONE);
    assert_eq!(project.run("diff").stdout, "No setting in force changes since HEAD.\n");
}

#[test]
fn another_spelling_of_a_value_changes_nothing() {
    for (name, base, before, after) in [
        ("producer.properties", PRODUCER, "acks=all", "acks = -1"),
        ("producer.properties", PRODUCER, "", "batch.size=016384"),
        ("consumer.properties", CONSUMER, "enable.auto.commit=false", "enable.auto.commit=FALSE"),
        ("consumer.properties", CONSUMER, "bootstrap.servers=a:1,b:1", "bootstrap.servers=b:1, a:1"),
        (
            "consumer.properties",
            CONSUMER,
            "spring.json.trusted.packages=a,b",
            "spring.json.trusted.packages=b,a",
        ),
        ("server.properties", BROKER, "log.retention.hours=72", "log.retention.ms=259200000"),
        ("server.properties", BROKER, "log.retention.ms=1\nlog.retention.hours=1", "log.retention.ms=1"),
        ("jvm.options", "-Xss1m\n", "-Xmx2g", "-Xmx2048m"),
    ] {
        let project = edited(name, &format!("{base}{before}\n"), &format!("{base}{after}\n"));
        assert_eq!(changes(&project, ""), NONE, "{after}");
    }
}

#[test]
fn a_key_that_stands_in_for_another_is_one_change() {
    let project = edited("server.properties", BROKER, &format!("{BROKER}log.retention.hours=1\n"));
    assert_eq!(changes(&project, ""), ["edited log.retention.hours 168 1"]);
}

#[test]
fn a_key_that_moves_the_inferred_version_brings_no_defaults() {
    let project = edited("server.properties", &format!("{BROKER}offsets.commit.required.acks=1\n"), BROKER);
    assert_eq!(changes(&project, ""), ["edited offsets.commit.required.acks 1 -1"]);
}

#[test]
fn a_moved_file_changes_nothing_and_a_new_one_is_added() {
    let project =
        committed(Project::new(&[("a/producer.properties", PRODUCER), ("server.properties", BROKER)]));
    fs::remove_dir_all(project.path().join("a")).unwrap();
    fs::remove_file(project.path().join("server.properties")).unwrap();
    project.write("b/events-producer.properties", PRODUCER);
    project.write("consumer.properties", CONSUMER);
    assert_eq!(
        changes(&project, ""),
        ["added consumer.properties#kafka-consumer:orders", "removed server.properties#kafka-broker:server"]
    );
    assert_eq!(project.run("diff -- b").stdout, "No setting in force changes since HEAD.\n");
}

#[test]
fn a_new_profile_is_compared_with_no_profile() {
    let project = application();
    project.write("src/main/resources/application-eu.yml", "spring.kafka.consumer.max-poll-records: 50\n");
    assert_eq!(changes(&project, ""), ["edited max.poll.records 500 50"]);
    assert!(project.run("diff").stdout.contains("(profile eu)"));
}

#[test]
fn one_more_client_of_the_same_name_is_the_only_one_added() {
    let script = |ids: &[&str]| {
        let client = |id| format!("    Producer({{'bootstrap.servers': 'a:1', 'client.id': '{id}'}})\n");
        format!(
            "from confluent_kafka import Producer\ndef run():\n{}",
            ids.iter().map(client).collect::<String>()
        )
    };
    let project = edited("app.py", &script(&["a", "b"]), &script(&["b", "a"]));
    assert_eq!(changes(&project, ""), NONE);
    project.write("app.py", script(&["c", "b", "a"]));
    let found = changes(&project, "");
    assert!(found.len() == 1 && found[0].starts_with("added"), "{found:?}");
}

#[test]
fn a_topic_s_new_name_is_a_new_topic_unless_it_is_a_placeholder() {
    let topic = |name: &str| {
        format!(
            "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata:\n  name: {name}\nspec:\n  partitions: 3\n"
        )
    };
    assert_eq!(changes(&edited("topic.yaml", &topic("${topic.name}"), &topic("${name}")), ""), NONE);
    assert_eq!(
        changes(&edited("topic.yaml", &topic("a"), &topic("b")), ""),
        ["added topic.yaml#kafka-topic:b", "removed topic.yaml#kafka-topic:a"]
    );
}

#[test]
fn a_default_that_is_only_documented_or_validated_anew_is_no_change() {
    let found = changes(&application(), "--assume spring-boot=2.2 --to spring-boot=3.2").join("\n");
    assert!(
        found.contains("acks") && !found.contains("isolation") && !found.contains("security.protocol"),
        "{found}"
    );
}

#[test]
fn a_client_that_moves_into_a_factory_is_the_same_client() {
    let project = application();
    project.write(
        "src/main/java/shop/Clients.java",
        "package shop;
        import org.springframework.boot.autoconfigure.kafka.KafkaProperties;
        import org.springframework.kafka.core.*;
        @Configuration class Clients {
            @Bean ConsumerFactory<String, String> consumerFactory(KafkaProperties properties) {
                Map<String, Object> props = properties.buildConsumerProperties();
                props.put(\"max.poll.records\", 20);
                return new DefaultKafkaConsumerFactory<>(props);
            }
        }",
    );
    assert_eq!(changes(&project, ""), ["edited max.poll.records 500 20"]);
}

#[test]
fn writing_down_a_default_of_spring_s_changes_nothing() {
    let project = application();
    replace(&project, "pom.xml", "2.5.15", "3.2.12");
    let project = committed(project);
    replace(&project, YAML, "    producer:", "    retry.topic.delay: PT1S\n    producer:");
    assert_eq!(changes(&project, ""), NONE);
}

#[test]
fn an_identical_change_is_shown_once() {
    let names = ["a/consumer.properties", "b/consumer.properties"];
    let project = committed(Project::new(&names.map(|name| (name, CONSUMER))));
    names.iter().for_each(|name| project.write(name, format!("{CONSUMER}max.poll.records=9\n")));
    let shown = project.run("diff").stdout;
    assert_eq!(shown.matches("500 → 9").count(), 1);
    assert!(names.iter().all(|name| shown.contains(name)), "{shown}");
    assert_eq!(changes(&project, "").len(), 2);
}

#[test]
fn a_secret_shows_only_as_changed() {
    let with = |secret: &str| {
        format!("{CONSUMER}ssl.key.password={secret}\nschema.registry.url=https://me:{secret}@registry\n")
    };
    let project = edited("consumer.properties", &with("hush1"), &with("hush2"));
    assert!(changes(&project, "").contains(&"edited ssl.key.password *** ***".into()));
    for format in ["text", "json", "markdown"] {
        let shown = project.run(&format!("diff --format {format}")).stdout;
        assert!(shown.contains("schema.registry.url") && !shown.contains("hush"), "{shown}");
    }
}

#[test]
fn a_value_stays_text() {
    let project =
        edited("consumer.properties", CONSUMER, &format!("{CONSUMER}client.id=a|*b*\\n::error::\\u001b\n"));
    assert!(project.run("diff --format markdown").stdout.contains(r"a\|\*b\*\\n::error::"));
    assert!(project.run("diff").stdout.contains(r"a|*b*\n::error::"));
}

#[test]
fn a_file_that_no_longer_parses_is_not_taken_for_deleted() {
    let project = application();
    project.write(YAML, "spring:\n  kafka: [\n");
    assert_eq!(changes(&project, ""), NONE);
    assert!(project.run("diff").stdout.contains("application.yml cannot be read"));
}

#[test]
fn an_upgrade_lists_unpinned_defaults_removed_keys_and_classes_and_its_java() {
    let partitioner = "partitioner.class=org.apache.kafka.clients.producer.UniformStickyPartitioner";
    let project = Project::new(&[
        ("mqlint.toml", "[versions]\nkafka = \"3.6\"\njava = \"11\"\n"),
        ("server.properties", &format!("{BROKER}offsets.commit.required.acks=1\n")),
        ("producer.properties", &format!("{PRODUCER}linger.ms=0\n{partitioner}\n")),
    ]);
    let found = changes(&project, "--to kafka=4.0");
    assert!(found.contains(&"default offsets.commit.required.acks 1 -".into()), "{found:?}");
    assert!(found.contains(&"default num.recovery.threads.per.data.dir 1 2".into()), "{found:?}");
    assert!(!found.concat().contains("linger.ms"), "{found:?}");
    let shown = project.run("diff --to kafka=4.0");
    for expected in
        ["removed-key", "unusable-class", "Java 17 or later for its servers, and Java 11 is declared"]
    {
        assert!(shown.stdout.contains(expected), "{}", shown.stdout);
    }
    assert_eq!(shown.code, 0);
}

#[test]
fn an_upgrade_from_no_declared_version_asks_for_one() {
    let project = Project::new(&[("producer.properties", PRODUCER)]);
    assert!(project.run("diff --to kafka=4.0").stdout.contains("--assume kafka=VERSION"));
    assert!(changes(&project, "--to kafka=4.0 --assume kafka=3.9").contains(&"default linger.ms 0 5".into()));
    assert!(project.run("diff --to pulsar=4.0").stdout.contains("Nothing here is known to use Pulsar"));
}

#[test]
fn bad_arguments_are_refused_with_the_reason() {
    let project = application();
    for (args, reason) in [
        ("diff nowhere", "no such commit"),
        ("diff src", "mqlint diff -- src"),
        ("diff --to kafak=4.0", "did you mean `kafka`"),
        ("diff --to kafka=latest", "expected a version"),
        ("diff HEAD --to kafka=4.0", "cannot be used with"),
    ] {
        let run = project.run(args);
        assert!(run.code == 2 && run.stderr.contains(reason), "{args}: {}", run.stderr);
    }
    assert!(
        Project::copy_of(repository().join("examples/upgrade")).run("diff").stderr.contains("git repository")
    );
}
