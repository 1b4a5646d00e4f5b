//! What each image makes of a container's variables, command and mounted files.

use serde_json::{Value, json};

use crate::support::{Project, items, text};

const LOST: &str = "variable-never-arrives";
const PULSAR: &str = "apachepulsar/pulsar:4.0.6";
const BROKER: &str = "bin/apply-config-from-env.py conf/broker.conf && exec bin/pulsar broker";

/// A pod with variables given as `name=value` words, and perhaps one mounted file.
fn pod_with(image: &str, script: &str, variables: &str, file: Option<(&str, &str)>) -> Project {
    let pairs = variables.split_whitespace().filter_map(|word| word.split_once('='));
    let env: Vec<Value> = pairs.map(|(name, value)| json!({"name": name, "value": value})).collect();
    let mut container = json!({"name": "main", "image": image, "env": env});
    if !script.is_empty() {
        container["command"] = json!(["bash", "-ec", script]);
    }
    let (target, content) = file.unwrap_or(("/unused", ""));
    container["volumeMounts"] = json!([{"name": "files", "mountPath": target, "subPath": "file"}]);
    let spec =
        json!({"containers": [container], "volumes": [{"name": "files", "configMap": {"name": "files"}}]});
    let pod = format!("apiVersion: v1\nkind: Pod\nmetadata: {{name: main}}\nspec: {spec:#}\n")
        .replace("\n}", "\n }");
    let map = format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: files}}\ndata:\n  file: {}\n",
        json!(content)
    );
    Project::new(&[("pod.yaml", &pod), ("files.yaml", &map)])
}

fn pod(image: &str, script: &str, variables: &str) -> Project {
    pod_with(image, script, variables, None)
}

/// The help of each finding on a lost variable.
fn lost(project: &Project) -> Vec<String> {
    let report = project.json("check");
    let findings = items(&report["findings"]).iter().filter(|it| it["rule"] == LOST);
    findings.map(|it| text(&it["help"]).to_owned()).collect()
}

#[test]
fn one_variable_discards_apache_s_default_file() {
    let factor = |variables| {
        pod("apache/kafka:3.8.0", "", variables).shown("kafka-broker", "offsets.topic.replication.factor", "")
    };
    assert_eq!(factor("KAFKA_HEAP_OPTS=-Xmx2g"), ["1 default"]);
    assert_eq!(factor("KAFKA_NUM_PARTITIONS=3"), ["3 default"]);
}

#[test]
fn a_missing_key_is_an_error_only_if_no_command_may_add_it() {
    let missing = |script| {
        let project = pod("confluentinc/cp-kafka:8.0.0", script, "KAFKA_NODE_ID=1");
        project.findings_of("broker-setting-missing", "").concat()
    };
    assert!(missing("").starts_with("error"));
    assert!(missing("/tmp/prepare.sh && /etc/confluent/docker/run").starts_with("warning"));
    assert_eq!(missing("kafka-topics --list"), "");
}

#[test]
fn another_image_s_prefix_is_reported_with_the_right_one() {
    let found = lost(&pod("apache/kafka:3.8.0", "", "KAFKA_CFG_NUM_PARTITIONS=3 KAFKA_CFG_NODE_ID=1"));
    assert!(
        matches!(&found[..], [only] if only.contains("KAFKA_NUM_PARTITIONS") && only.contains("KAFKA_NODE_ID")),
        "{found:?}"
    );
    let found = lost(&pod("bitnami/kafka:3.8", "", "KAFKA_MIN_INSYNC_REPLICAS=2 KAFKA_NUM_PARTITIONS=3"));
    assert!(matches!(&found[..], [only] if only.contains("KAFKA_CFG_MIN_INSYNC_REPLICAS")), "{found:?}");
}

#[test]
fn a_mounted_file_overrules_bitnami_s_variables() {
    let file = ("/bitnami/kafka/config/server.properties", "broker.id=1\nnum.partitions=2\n");
    let project =
        pod_with("bitnami/kafka:3.8", "", "KAFKA_CFG_NUM_PARTITIONS=3 KAFKA_CFG_BROKER_ID=2", Some(file));
    assert_eq!(project.shown("kafka-broker", "num.partitions", ""), ["2 written"]);
    assert_eq!(lost(&project).len(), 1);
}

#[test]
fn pulsar_s_variables_need_the_script_even_from_a_mounted_one() {
    let variables = "clusterName=west numIOThreads=7";
    assert_eq!(lost(&pod(PULSAR, "bin/pulsar broker", variables)).len(), 1);
    assert!(lost(&pod(PULSAR, "/opt/prepare.sh; bin/pulsar broker", variables)).is_empty());
    let project = pod_with(PULSAR, "/run/start.sh", variables, Some(("/run/start.sh", BROKER)));
    assert_eq!(project.shown("pulsar-broker", "numIOThreads", ""), ["7 written"]);
}

#[test]
fn a_bare_key_loses_to_the_prefixed_one() {
    let project = pod(PULSAR, BROKER, "PULSAR_PREFIX_numIOThreads=9 numIOThreads=7 journalSyncData=false");
    assert_eq!(project.shown("pulsar-broker", "numIOThreads", ""), ["9 written"]);
    assert_eq!(lost(&project).len(), 1);
    assert!(lost(&pod(PULSAR, BROKER, "PULSAR_PREFIX_numIOThreads=7 numIOThreads=7")).is_empty());
}

#[test]
fn bookkeeper_s_image_has_its_own_directories_and_sizes() {
    let project = pod("apache/bookkeeper:4.17.1", "", "BK_DATA_DIR=/bk BOOKIE_MAX_HEAP_MEMORY=3g");
    assert_eq!(project.shown("bookie", "ledgerDirectories", ""), ["/bk/ledgers default"]);
    assert_eq!(project.shown("jvm", "-Xmx", ""), ["3221225472 written"]);
}

#[test]
fn any_other_image_gives_only_its_jvm_and_spring_settings() {
    let variables = "JAVA_TOOL_OPTIONS=-Xmx1g KAFKA_BROKER_ID=1 SPRING_KAFKA_CONSUMER_MAX_POLL_RECORDS=50";
    let project = pod("shop/orders:1.2", "", variables);
    assert_eq!(project.shown("jvm", "-Xmx", ""), ["1073741824 written"]);
    assert_eq!(project.shown("kafka-consumer", "max.poll.records", ""), ["50 written"]);
    assert_eq!(project.shown("kafka-consumer", "max.poll.interval.ms", ""), ["300000 assumed"]);
    assert!(project.shown("kafka-broker", "broker.id", "").is_empty());
}

#[test]
fn brokers_are_counted_only_where_the_whole_cluster_is_seen() {
    let over = |zookeeper| {
        let compose = format!(
            "services:\n  zk:\n    image: zookeeper\n  kafka:\n    image: confluentinc/cp-kafka:7.5.0\n    \
             environment:\n      KAFKA_ZOOKEEPER_CONNECT: {zookeeper}:2181\n      \
             KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092\n"
        );
        Project::new(&[("compose.yaml", &compose)]).findings_of("replication-over-brokers", "").len()
    };
    assert_eq!((over("zk"), over("10.0.0.7")), (1, 0));
}

#[test]
fn a_mounted_file_is_judged_once() {
    let compose = "services:\n  broker:\n    image: apachepulsar/pulsar:4.0.6\n    command: bin/pulsar broker\n    \
                   volumes: [./conf/broker.conf:/pulsar/conf/broker.conf]\n";
    let project = Project::new(&[("compose.yaml", compose), ("conf/broker.conf", "clusterName=west\n")]);
    assert_eq!(project.shown("pulsar-broker", "clusterName", ""), ["west written"]);
}

#[test]
fn bitnami_s_plain_variable_beats_the_prefixed_one() {
    let both = |plain| {
        pod("bitnami/kafka:3.8.0", "", &format!("KAFKA_NUM_PARTITIONS={plain} KAFKA_CFG_NUM_PARTITIONS=6"))
    };
    assert!(lost(&both(1)).concat().contains("copies the plain `KAFKA_` variable"));
    assert!(lost(&both(6)).is_empty());
}

#[test]
fn a_floating_tag_rules_out_an_old_jdk() {
    let refused = |image| {
        let project = pod(image, BROKER, "PULSAR_GC=-XX:+UseConcMarkSweepGC");
        project.findings_of("jvm-flag-unsupported", "").concat()
    };
    assert!(refused("apachepulsar/pulsar:latest").starts_with("warning"));
    assert!(refused("apachepulsar/pulsar").starts_with("warning"));
    for may_be_old in
        ["apachepulsar/pulsar@sha256:0a", "apachepulsar/pulsar:ours", "apachepulsar/pulsar-standalone"]
    {
        assert_eq!(refused(may_be_old), "", "{may_be_old}");
    }
}
