//! Strimzi's own fields, and the `Kafka` resource of Confluent for Kubernetes.

use crate::support::Project;

const CLAIM: &str = "{type: persistent-claim, size: 1Gi}";

fn strimzi(listeners: &str, pools: &[(&str, u32, &str)]) -> Project {
    let head = "apiVersion: kafka.strimzi.io/v1beta2\nkind: Kafka";
    let mut text = format!("{head}\nmetadata: {{name: a}}\nspec:\n  kafka:\n    listeners: [{listeners}]\n");
    for (role, replicas, storage) in pools {
        text += &format!(
            "---\n{head}NodePool\nmetadata: {{name: {role}, labels: {{strimzi.io/cluster: a}}}}\n\
             spec: {{roles: [{role}], replicas: {replicas}, storage: {storage}}}\n"
        );
    }
    Project::new(&[("kafka.yaml", &text)])
}

fn levels(project: &Project, rule: &str) -> String {
    let found = project.findings_of(rule, "");
    found.iter().filter_map(|it| it.split(' ').next()).collect::<Vec<_>>().join(" ")
}

#[test]
fn listeners_are_checked_as_strimzi_does() {
    for (listeners, expected) in [
        (
            "{name: a, port: 9092, type: internal, tls: false}, {name: b, port: 9093, type: route, tls: true}",
            "",
        ),
        ("{name: a, port: 9092}, {name: b, port: 9092}", "error"),
        ("{name: in-cluster, port: 9092}", "error"),
        ("{name: '${NAME}', port: '${PORT}'}", ""),
        ("{name: a, port: 9404}", "error"),
        ("{name: a, port: 9092, type: route, tls: false}", "error"),
        ("{name: a, port: 9092, tls: false, authentication: {type: tls}}", "error"),
        ("{name: a, port: 9092, type: ingress, tls: true}", "error"),
    ] {
        assert_eq!(levels(&strimzi(listeners, &[]), "strimzi-spec-refused"), expected, "{listeners}");
    }
}

#[test]
fn pools_are_checked_together() {
    for (count, storage, refused, fragile) in [
        (3, CLAIM, "", ""),
        (2, CLAIM, "", "warning"),
        (4, CLAIM, "", "note"),
        (3, "{type: ephemeral}", "", "warning"),
        (3, "{type: persistent-claim}", "error", ""),
        (3, "{type: jbod, volumes: [{type: persistent-claim, size: 1Gi}]}", "error", ""),
    ] {
        let project = strimzi("", &[("broker", 3, CLAIM), ("controller", count, storage)]);
        let found = ["strimzi-spec-refused", "controller-quorum-fragile"].map(|rule| levels(&project, rule));
        assert_eq!(found, [refused, fragile], "{count} on {storage}");
    }
    assert_eq!(levels(&strimzi("", &[("broker", 3, CLAIM)]), "strimzi-spec-refused"), "warning");
}

#[test]
fn confluent_s_cluster_has_its_topics_and_no_stock_defaults() {
    let head = "apiVersion: platform.confluent.io/v1beta1\nkind: Kafka";
    let cluster = format!(
        "{head}\nmetadata: {{name: events}}\nspec:\n  replicas: 3\n  image: {{application: 'confluentinc/cp-server:7.9.0'}}\n"
    );
    let project = Project::new(&[("cluster/kafka.yaml", &cluster)]);
    assert_eq!(project.findings(""), [""; 0]);
    let topic = format!(
        "{head}Topic\nmetadata: {{name: a}}\nspec:\n  replicas: 5\n  kafkaClusterRef: {{name: events}}\n"
    );
    project.write("topics/a.yaml", topic);
    assert_eq!(project.findings_of("replication-over-brokers", "").len(), 1);
}

#[test]
fn an_operator_s_definitions_are_passed_over() {
    let definition = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
                      metadata: {name: kafkatopics.kafka.strimzi.io}\nspec: {versions: [schema: {}]}\n";
    let topic = "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata: {name: a}\n\
                 spec:\n  config: {retention.ms: week}\n";
    let bundle = format!("{definition}--- # a topic\n{topic}---\n{definition}");
    for line_end in ["\n", "\r\n", "\r"] {
        let project =
            Project::new(&[("all.yaml", &bundle.replace('\n', line_end)), ("crd.yaml", definition)]);
        assert_eq!(project.findings("--quiet"), ["error invalid-value all.yaml:10"]);
    }
}
