//! The change rules, through `check --since`: their pages, and the guards that the pages do not show.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use crate::support::{Project, Run, items, place, repository, text};

type Files = BTreeMap<String, String>;

struct Page {
    id: String,
    text: String,
}

impl Page {
    fn of(id: &str) -> Self {
        let text = fs::read_to_string(repository().join(format!("knowledge/rules/{id}.md"))).unwrap();
        Self { id: id.to_owned(), text }
    }

    fn all() -> Vec<Self> {
        let paths = fs::read_dir(repository().join("knowledge/rules")).unwrap().map(|it| it.unwrap().path());
        let pages = paths.map(|path| Self::of(path.file_stem().unwrap().to_str().unwrap()));
        pages.filter(|page| page.text.contains("\n## Before\n")).collect()
    }

    fn level(&self) -> &str {
        self.text.lines().find_map(|line| line.strip_prefix("level: ")).unwrap()
    }

    /// The files under "Before", with those under `heading` laid over them.
    fn files(&self, heading: &str) -> Files {
        let section = |heading| self.text.split("\n## ").find(|it| it.starts_with(heading)).unwrap();
        let parts = ["Before", heading].map(|it| section(it).split("```").collect::<Vec<_>>());
        let file = |pair: &[&str]| {
            (pair[0].rsplit('`').nth(1).unwrap().to_owned(), pair[1].split_once('\n').unwrap().1.to_owned())
        };
        parts.iter().flat_map(|it| it.chunks_exact(2)).map(file).collect()
    }
}

fn change(before: &Files, after: &Files) -> Project {
    let project = Project::new(&[]);
    before.iter().for_each(|(name, text)| project.write(name, text));
    for args in ["init -q", "add -A", "-c user.name=Test -c user.email=test@example.com commit -qm first"] {
        let mut git = Command::new("git");
        git.current_dir(project.path()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.env("GIT_CONFIG_GLOBAL", project.path().join("no-such-config"));
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        assert_eq!(Run::of(git.args(args.split(' '))).code, 0);
    }
    before.keys().for_each(|name| fs::remove_file(project.path().join(name)).unwrap());
    after.iter().for_each(|(name, text)| project.write(name, text));
    project
}

/// The findings of change rules, each as "level rule path:line".
fn found(before: &Files, after: &Files, args: &str) -> Vec<String> {
    let report = change(before, after).json(&format!("check --since HEAD {args}"));
    let all = items(&report["findings"]).iter();
    all.filter(|it| Page::of(text(&it["rule"])).text.contains("\n## Before\n"))
        .map(|it| format!("{} {} {}", text(&it["level"]), text(&it["rule"]), place(&it["location"])))
        .collect()
}

fn for_every_page(holds: impl Fn(&Page) -> Result<(), Vec<String>>) {
    let pages = Page::all();
    assert!(pages.len() > 20);
    let faults: Vec<_> = pages.iter().filter_map(|it| Some((&it.id, holds(it).err()?))).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn none(found: Vec<String>) -> Result<(), Vec<String>> {
    if found.is_empty() { Ok(()) } else { Err(found) }
}

#[test]
fn every_failing_change_gets_its_finding_alone_at_the_level_of_its_page() {
    for_every_page(|page| match &found(&page.files("Before"), &page.files("Fails"), "")[..] {
        [only] if only.starts_with(&format!("{} {} ", page.level(), page.id)) => Ok(()),
        others => Err(others.to_vec()),
    });
}

#[test]
fn every_passing_change_is_free_of_change_findings_and_of_errors() {
    for_every_page(|page| {
        let mut all = change(&page.files("Before"), &page.files("Passes")).findings("--since HEAD");
        all.retain(|it| it.starts_with("error") || it.contains(&page.id));
        none(all)
    });
}

#[test]
fn moving_and_respelling_raise_nothing() {
    for_every_page(|page| {
        let before = page.files("Before");
        let moved = |(name, text): (&String, &String)| {
            (format!("moved/{name}"), format!("\u{feff}# A comment\n\n{text}").replace('\n', "\r\n"))
        };
        none(found(&before, &before.iter().map(moved).collect(), ""))
    });
}

#[test]
fn a_comment_or_a_level_turns_every_rule_off() {
    for_every_page(|page| {
        let (before, mut after) = (page.files("Before"), page.files("Fails"));
        let ignore = |(name, text): (&String, &String)| {
            (name.clone(), format!("# mqlint: ignore-file[{}] It is meant\n{text}", page.id))
        };
        none(found(&before, &after.iter().map(ignore).collect(), ""))?;
        after.insert("mqlint.toml".into(), format!("[rules]\n{} = \"off\"\n", page.id));
        none(found(&before, &after, ""))
    });
}

#[test]
fn development_withholds_all_but_what_is_refused() {
    for_every_page(|page| {
        let all = found(&page.files("Before"), &page.files("Fails"), "--assume environment=development");
        if all.is_empty() == (page.level() == "warning") { Ok(()) } else { Err(all) }
    });
}

fn edited(files: &Files, edits: &[(&str, &str)]) -> Files {
    let mut files = files.clone();
    for (old, new) in edits {
        let text = files.values_mut().find(|text| text.contains(old)).unwrap_or_else(|| panic!("no {old}"));
        *text = text.replacen(old, new, 1);
    }
    files
}

type Edits<'a> = &'a [(&'a str, &'a str)];

/// Each case starts from a page's "Before" with some edits, makes others, and gives the findings' levels and
/// rules.
fn assert_cases(cases: &[(&str, Edits, Edits, &[&str])]) {
    let mut faults = Vec::new();
    for (id, setup, edits, expected) in cases {
        let before = edited(&Page::of(id).files("Before"), setup);
        let all = found(&before, &edited(&before, edits), "--assume environment=production");
        if !all.iter().map(|it| it.rsplit_once(' ').unwrap().0).eq(expected.iter().copied()) {
            faults.push(format!("{id} {setup:?} {edits:?}: {all:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_unknown_value_on_either_side_keeps_a_rule_silent() {
    let values = [
        ("group-id-changed", "=orders", "=${GROUP}"),
        ("node-id-changed", "node.id=1", "node.id=${ID}"),
        ("retention-cut", "=168", "=${HOURS}"),
        ("data-directory-moved", "/var/lib/kafka/data", "${DATA}"),
        ("bookie-cookie-mismatch", "/mnt/journal", "${JOURNAL}"),
        ("cluster-id-changed", "4L6g3nShT-eMCtK--X86sw", "${ID}"),
        ("connector-renamed", "=archive", "=${NAME}"),
        ("partitions-lowered", "partitions: 10", "partitions: ${COUNT}"),
        ("topic-renamed", "= \"orders\"", "= var.name"),
        ("node-pool-removed", "name: nodes", "name: ${POOL}"),
        ("volume-change-refused", "500Gi", "\"${SIZE}\""),
        ("metadata-downgraded", "4.1.0", "${VERSION}"),
    ];
    for (id, value, unknown) in values {
        assert_cases(&[
            (id, &[], &[(value, unknown)], &[]),
            (id, &[(value, unknown)], &[(unknown, value)], &[]),
        ]);
    }
}

#[test]
fn a_server_is_judged_by_the_data_that_it_keeps() {
    let (moved, cookie): (&[&str], &[&str]) =
        (&["warning data-directory-moved"], &["error bookie-cookie-mismatch"]);
    let (compose, bookie, data) = ("cluster-id-changed", "bookie-cookie-mismatch", "/var/lib/kafka/data");
    assert_cases(&[
        ("node-id-changed", &[(data, "/tmp/kafka")], &[("node.id=1", "node.id=2")], &[]),
        ("node-id-changed", &[], &[("node.id=1", "node.id=2"), (data, "/new")], moved),
        ("node-id-changed", &[], &[("log.dirs=/var/lib/kafka/data", "log.dir=/var/lib/kafka/data/")], &[]),
        (compose, &[], &[("[data:", "[./other:")], moved),
        (
            compose,
            &[],
            &[("DIRS: /var/lib/kafka/data", "DIRS: /k"), ("data:/var/lib/kafka/data", "data:/k")],
            &[],
        ),
        (compose, &[("    volumes: [data:/var/lib/kafka/data]\n", "")], &[("4L6g", "5L6g")], &[]),
        (compose, &[], &[("4.1.0", "4.0.0")], &["warning metadata-downgraded"]),
        (bookie, &[], &[("/mnt/journal", "/mnt/nvme")], cookie),
        (bookie, &[], &[("journalDirectories", "journalDirectory")], &[]),
        (bookie, &[], &[("journalD", "useHostNameAsBookieID=true\njournalD")], cookie),
        (bookie, &[], &[("journalD", "bookiePort=3182\njournalD")], cookie),
        (bookie, &[], &[("journalD", "bookieId=10.0.0.1:3181\njournalD")], &[]),
        ("quota-turned-to-eviction", &[], &[("=east", "=west")], &["warning cluster-id-changed"]),
        ("quota-turned-to-eviction", &[], &[("=east", "=west"), ("zk.example", "zk2.example")], &[]),
    ]);
}

#[test]
fn strimzi_s_pools_and_versions_are_judged_as_its_operator_does() {
    let (pool, single) = ("node-pool-removed", "{type: persistent-claim, size: 500Gi}");
    let jbod = "{type: jbod, volumes: [{id: 0, type: persistent-claim, size: 1Ti}, \
                {id: 1, type: persistent-claim, size: 1Ti}]}";
    assert_cases(&[
        (pool, &[("replicas: 3", "replicas: 0")], &[("name: nodes", "name: new")], &[]),
        (pool, &[], &[("500Gi", "512000Mi")], &[]),
        (pool, &[], &[(single, jbod)], &["error volume-change-refused"]),
        (pool, &[(single, jbod)], &[("id: 1", "id: 2")], &["warning data-directory-moved"]),
        (pool, &[("4.1.0", "4.1.0\n    metadataVersion: 4.0-IV3")], &[("4.1.0", "4.0.0")], &[]),
        (pool, &[], &[("4.1.0", "4.1.0\n    metadataVersion: 3.9-IV0")], &["error metadata-downgraded"]),
        (pool, &[], &[("4.1.0", "3.9.0\n    metadataVersion: 3.9-IV0")], &["error metadata-downgraded"]),
        (
            "topic-replicas-changed",
            &[("  kafka:", "  cruiseControl: {}\n  kafka:")],
            &[("replicas: 2", "replicas: 3")],
            &[],
        ),
    ]);
}

#[test]
fn a_topic_is_judged_by_what_manages_it() {
    let (topic, named) = ("partitions-lowered", ("spec:", "spec:\n  topicName: orders"));
    let unmanaged = ("  labels", "  annotations: {strimzi.io/managed: \"false\"}\n  labels");
    let protected = ("= 3\n", "= 3\n  lifecycle {\n    prevent_destroy = true\n  }\n");
    assert_cases(&[
        (topic, &[], &[("name: orders", "name: sales")], &["warning topic-removed"]),
        (topic, &[unmanaged], &[("name: orders", "name: sales")], &[]),
        (topic, &[named], &[("topicName: orders", "topicName: sales")], &["error topic-renamed"]),
        (topic, &[named], &[("name: orders", "name: sales")], &["warning topic-renamed"]),
        (topic, &[], &[("replicas: 3", "replicas: [3")], &[]),
        ("topic-renamed", &[protected], &[("= \"orders\"", "= \"sales\"")], &["error topic-renamed"]),
        ("compaction-dropped", &[], &[("604800000", "1000")], &[]),
        (
            "compaction-dropped",
            &[("compact", "delete")],
            &[("604800000", "1000")],
            &["warning retention-cut"],
        ),
        (
            "compaction-dropped",
            &[],
            &[("    cleanup.policy: compact\n", "")],
            &["warning compaction-dropped"],
        ),
    ]);
}

#[test]
fn a_new_terraform_address_destroys_the_topic_unless_it_is_moved() {
    let (id, relabelled) = ("topic-renamed", ("\"orders\" {", "\"all\" {"));
    let block = |kind: &str, to: &str| format!("{kind} {{\n  to = kafka_topic.{to}\n}}\nresource");
    let (moved, imported, other) = (block("moved", "all"), block("import", "all[0]"), block("moved", "al"));
    assert_cases(&[
        (id, &[], &[relabelled], &["warning topic-renamed"]),
        (id, &[], &[relabelled, ("resource", &other)], &["warning topic-renamed"]),
        (id, &[], &[relabelled, ("resource", &moved)], &[]),
        (id, &[], &[relabelled, ("resource", &imported)], &[]),
        (id, &[("\"orders\" {", "\"a.b\" {")], &[("a.b", "a_b")], &[]),
        (id, &[], &[("  name", "  count = 1\n  name")], &[]),
    ]);

    let topic = &Page::of(id).files("Before")["topics.tf"];
    let files = |all: &[(&str, &str)]| all.iter().map(|(a, b)| (a.to_string(), b.to_string())).collect();
    let (before, twin) = (files(&[("topics.tf", topic)]), topic.replace(relabelled.0, relabelled.1));
    let call = "module \"m\" {\n  source = \"./m\"\n}\n";
    let in_module = |root: &str| found(&before, &files(&[("main.tf", root), ("m/topics.tf", topic)]), "");
    assert_eq!(in_module(call), ["warning topic-renamed m/topics.tf:1"]);
    assert_eq!(in_module(&format!("{call}moved {{\n  to = module.m.kafka_topic.orders\n}}\n")), [""; 0]);
    let [one, swapped] =
        [format!("{topic}{twin}"), format!("{twin}{topic}")].map(|it| files(&[("a.tf", &it)]));
    assert_eq!(found(&one, &swapped, ""), [""; 0]);
}

#[test]
fn a_renamed_file_of_values_is_compared_with_what_it_was() {
    let terraform = |name: &str, count: u32| {
        let topic = Page::of("topic-renamed").files("Before")["topics.tf"].replace("10", "var.parts");
        let values = (format!("envs/{name}.tfvars"), format!("region = \"eu\"\nparts = {count}\n"));
        Files::from([("main.tf".into(), format!("variable \"parts\" {{}}\n{topic}")), values])
    };
    let ansible = |name: &str, hours: u32| {
        let template = "broker.id=1\nzookeeper.connect=zk:2181\nlog.retention.hours={{ hours }}\n";
        Files::from([
            ("roles/kafka/templates/server.properties.j2".into(), template.into()),
            (format!("inventories/{name}/group_vars/kafka.yml"), format!("region: eu\nhours: {hours}\n")),
        ])
    };
    for (files, rule) in
        [(terraform as fn(&str, u32) -> Files, "partitions-lowered"), (ansible, "retention-cut")]
    {
        let moved = change(&files("prod", 720), &files("production", 720));
        assert_eq!(moved.run("diff").stdout, "No setting in force changes since HEAD.\n");
        let found = found(&files("prod", 720), &files("production", 1), "");
        assert!(matches!(&found[..], [only] if only.contains(rule)), "{found:?}");
    }
}

#[test]
fn a_removed_topic_is_reported_in_today_s_text_or_in_its_deleted_file() {
    let page = Page::of("topic-removed");
    assert_eq!(found(&page.files("Before"), &page.files("Fails"), ""), ["warning topic-removed topics.tf:1"]);
    assert_eq!(
        found(&page.files("Before"), &Files::new(), ""),
        [""; 0],
        "the stack is gone, and applies nothing"
    );
    let topic = Page::of("partitions-lowered").files("Before");
    assert_eq!(found(&topic, &Files::new(), ""), ["warning topic-removed topic.yaml:4"]);
    let mut two = topic.clone();
    two.values_mut().for_each(|text| *text = format!("{text}---\n{}", text.replace("orders", "sales")));
    let report = change(&two, &Files::new()).json("check --since HEAD");
    let messages: Vec<_> = items(&report["findings"]).iter().map(|it| text(&it["message"])).collect();
    assert_eq!(messages, ["the topic orders is removed, and 1 more with it"]);
}

#[test]
fn pulsar_s_limits_and_debezium_s_position_are_judged() {
    let (pulsar, cut): (_, &[&str]) = ("quota-turned-to-eviction", &["warning retention-cut"]);
    let retained = ("cluster", "defaultRetentionTimeInMinutes=600\ndefaultRetentionSizeInMB=-1\ncluster");
    let source = [
        (
            "org.apache.kafka.connect.file.FileStreamSinkConnector",
            "io.debezium.connector.postgresql.PostgresConnector",
        ),
        ("topics=orders\nfile=/data/orders.txt", "database.server.name=shop"),
    ];
    let lost: &[&str] = &["warning offset-store-changed"];
    assert_cases(&[
        (pulsar, &[], &[("cluster", "ttlDurationDefaultInSeconds=60\ncluster")], cut),
        (pulsar, &[retained], &[("=600", "=60")], cut),
        (pulsar, &[], &[retained], &[]),
        ("connector-renamed", &source, &[("=shop", "=shop\nslot.name=other")], lost),
        ("connector-renamed", &source, &[("=shop", "=store")], lost),
        ("connector-renamed", &source, &[("database.server.name", "topic.prefix")], &[]),
    ]);
}

#[test]
fn a_claim_template_may_grow_and_not_shrink() {
    let set = |size: &str| {
        let text = format!(
            "apiVersion: apps/v1\nkind: StatefulSet\nmetadata: {{name: kafka}}\n\
             spec:\n  template:\n    spec:\n      \
             containers:\n        - name: kafka\n          image: apache/kafka:4.1.0\n          \
             volumeMounts: [{{name: data, mountPath: /data}}]\n  volumeClaimTemplates:\n    \
             - metadata: {{name: data}}\n      \
             spec: {{resources: {{requests: {{storage: {size}}}}}}}\n"
        );
        Files::from([("kafka.yaml".to_owned(), text)])
    };
    assert_eq!(found(&set("1Ti"), &set("500Gi"), ""), ["error volume-change-refused kafka.yaml:13"]);
    assert_eq!(found(&set("500Gi"), &set("1Ti"), ""), [""; 0]);
}
