//! No reference or link makes mqlint print or write a file outside the project.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use super::{outputs, read, server_output};
use crate::support::Project;

/// In every file that is referred to, at a place that `show` or a finding prints.
const MARK: &str = "7351";
const CONSUMER: &str = "bootstrap.servers=k:9092\ngroup.id=a\nmax.poll.records=5\nmax.poll.records=7351\n";
const SPRING: &str = "spring.kafka.consumer.group-id=a\n";

/// Files that refer to `REF/<name>`.
const REFERRING: [(&str, &str); 14] = [
    ("overlay/kustomization.yaml", "resources: [topic.yaml]\npatches: [path: REF/topic.txt]\n"),
    (
        "overlay/topic.yaml",
        "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata: {name: a}\nspec: {partitions: 1}\n",
    ),
    (
        "chart/release.yaml",
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: bus}\nspec:\n  sources:\n  - {repoURL: \
         'https://pulsar.apache.org/charts', chart: pulsar, targetRevision: 4.2.0, helm: {valueFiles: [$values/chart/REF/values.txt]}}\n",
    ),
    (
        "compose-include/compose.yaml",
        "include: [REF/included.txt]\nservices:\n  k:\n    image: apache/kafka:3.8.0\n",
    ),
    (
        "module/main.tf",
        "resource \"kafka_topic\" \"a\" {\n  name = \"a\"\n  partitions = file(\"${path.module}/REF/count\")\n}\n",
    ),
    ("build/compose.yaml", "services:\n  kafka:\n    build: {context: ., dockerfile: REF/image.txt}\n"),
    ("include/bookkeeper.conf", "bookiePort=3181\njournalDirectories=/j\ninclude=REF/bookie.inc\n"),
    (
        "import/application.properties",
        "spring.kafka.client-id=a\nspring.config.import=file:REF/more.properties\n",
    ),
    ("argfile/run.sh", "java -Xms1g @REF/flags.txt -jar a.jar\n"),
    ("env/compose.yaml", "services:\n  k:\n    image: apache/kafka:3.8.0\n    env_file: REF/variables\n"),
    ("extends/compose.yaml", "services:\n  k:\n    extends: {file: REF/base.txt, service: base}\n"),
    (
        "mount/compose.yaml",
        "services:\n  k:\n    image: apache/kafka:3.8.0\n    volumes: ['REF/config:/mnt/shared/config']\n",
    ),
    (
        "script/compose.yaml",
        "services:\n  k:\n    image: apache/kafka:3.8.0\n    command: sh -c '. /go.sh; /etc/kafka/docker/run'\n    volumes: ['REF/go:/go.sh']\n",
    ),
    (
        "parent/pom.xml",
        "<project><parent><artifactId>p</artifactId><relativePath>REF/parent.xml</relativePath></parent></project>",
    ),
];

const REFERRED: [(&str, &str); 15] = [
    (
        "included.txt",
        "services:\n  b:\n    image: apache/kafka:3.8.0\n    environment: {KAFKA_NUM_PARTITIONS: 7351}\n",
    ),
    ("count", "7351"),
    ("image.txt", "FROM apache/kafka:3.8.0\nENV KAFKA_NUM_PARTITIONS=7351\n"),
    ("bookie.inc", "flushInterval=7351\n"),
    ("more.properties", "spring.kafka.consumer.max-poll-records=7351\n"),
    ("flags.txt", "-XX:MaxGCPauseMillis=7351\n"),
    ("variables", "KAFKA_NUM_PARTITIONS=7351\n"),
    (
        "base.txt",
        "services:\n  base:\n    image: apache/kafka:3.8.0\n    environment: {KAFKA_NUM_PARTITIONS: 7351}\n",
    ),
    ("config/server.properties", "num.partitions=7351\n"),
    ("go", "export KAFKA_NUM_PARTITIONS=7351\n"),
    (
        "parent.xml",
        "<project><artifactId>p</artifactId><dependencies><dependency><groupId>org.apache.kafka</groupId>\
         <artifactId>kafka-clients</artifactId><version>3.7.7351</version></dependency></dependencies></project>",
    ),
    (
        "topic.txt",
        "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata: {name: a}\nspec: {partitions: 7351}\n",
    ),
    ("values.txt", "broker: {configData: {managedLedgerDefaultEnsembleSize: '7351'}}\n"),
    ("consumer.properties", CONSUMER),
    ("unknown.toml", "key7351 = 1\n"),
];

fn link(project: &Project, name: &str, target: impl AsRef<Path>) {
    let path = project.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    symlink(target, path).unwrap();
}

fn referring(folder: &str) -> Project {
    let project = Project::new(&[("parent/src/main/resources/application.properties", SPRING)]);
    REFERRING.iter().for_each(|(name, text)| project.write(name, text.replace("REF", folder)));
    project
}

#[track_caller]
fn assert_untouched(outside: &Project, said: &[(String, String)]) {
    for (command, text) in said {
        // A fingerprint or a scratch folder's name may hold any digits.
        let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| word.len() < 9);
        assert!(!{ words }.any(|word| word.contains(MARK)), "{command}: {text}");
    }
    REFERRED.iter().for_each(|(name, text)| assert_eq!(read(outside, name), *text));
    assert!(!outside.path().join("baseline.json").exists());
}

#[test]
fn references_are_followed_through_links_inside_the_project() {
    let project = referring("../link");
    REFERRED.iter().for_each(|(name, text)| project.write(format!("real/{name}"), text));
    link(&project, "link", "real");
    for (name, _) in REFERRING {
        let shown = project.run(&format!("show {}", name.split('/').next().unwrap()));
        assert!(shown.stdout.contains(MARK), "{name}: {}{}", shown.stdout, shown.stderr);
    }
    assert_eq!(project.findings_of("duplicate-key", "link/consumer.properties").len(), 1);
    assert_eq!(project.findings_of("duplicate-key", "link").len(), 1);
}

#[test]
fn no_reference_leads_outside() {
    let outside = Project::new(&REFERRED);
    let by_name = referring(&format!("../../{}", outside.path().file_name().unwrap().display()));
    let absolute = referring(outside.path().to_str().unwrap());
    let (by_folder, by_file, in_git) = (referring("../link"), referring("../links"), referring("../.git"));
    link(&by_folder, "link", outside.path());
    for (name, text) in REFERRED {
        link(&by_file, &format!("links/{name}"), outside.path().join(name));
        in_git.write(format!(".git/{name}"), text);
    }
    for project in [by_name, absolute, by_folder, by_file, in_git] {
        let mut said = outputs(&project, ".");
        said.push(("lsp".into(), server_output(project, &REFERRING.map(|(name, _)| name))));
        assert_untouched(&outside, &said);
    }
}

#[test]
fn a_named_link_that_leads_outside_is_refused_and_a_hook_passes_over_it() {
    let (outside, project) = (Project::new(&REFERRED), Project::new(&[(".git/HEAD", "")]));
    outside.write(".git/HEAD", "");
    link(&project, "consumer.properties", outside.path().join("consumer.properties"));
    link(&project, "folder", outside.path());
    for path in ["consumer.properties", "folder", "folder/consumer.properties"] {
        let run = project.run(&format!("check {path}"));
        assert!(run.code == 2 && run.stderr.contains("leads out of the project"), "{path}: {}", run.stderr);
        assert_untouched(&outside, &outputs(&project, path));
        let hook = project.run(&format!("check --fix --skip-unrelated {path}"));
        assert_eq!(hook.code, 0, "{path}: {}", hook.stderr);
        assert_untouched(&outside, &[(path.into(), hook.stdout)]);
    }
    let real = outside.path().join("consumer.properties");
    assert_eq!(project.findings_of("duplicate-key", real.to_str().unwrap()).len(), 1);
}

#[test]
fn what_is_found_by_convention_does_not_lead_outside() {
    const APPLICATION: &str = "app/src/main/resources/application.properties";
    let (outside, project) = (Project::new(&REFERRED), Project::new(&[(APPLICATION, SPRING)]));
    outside.write("application.properties", REFERRED[1].1);
    project.write(
        "compose.yaml",
        "services:\n  k:\n    image: apache/kafka:3.8.0\n    environment: [KAFKA_NUM_PARTITIONS]\n",
    );
    link(&project, ".env", outside.path().join("variables"));
    link(&project, "app/pom.xml", outside.path().join("parent.xml"));
    link(&project, "app/src/main/resources/config", outside.path());
    project.write(
        "roles/k/templates/server.properties.j2",
        "broker.id=1\nlog.dirs=/data\nnum.partitions={{ count }}\n",
    );
    outside.write("main.yml", "count: 7351\n");
    link(&project, "roles/k/defaults", outside.path());
    link(&project, "group_vars/all.yml", outside.path().join("main.yml"));
    project.write(
        "etc/systemd/system/k.service",
        "[Service]\nEnvironmentFile=/etc/default/k\nExecStart=/usr/bin/java $JAVA_OPTS -jar a.jar\n",
    );
    outside.write("options", "JAVA_OPTS=-XX:MaxGCPauseMillis=7351\n");
    link(&project, "etc/default/k", outside.path().join("options"));
    let mut said = [outputs(&project, APPLICATION), outputs(&project, ".")].concat();
    said.push(("lsp".into(), server_output(project, &[APPLICATION, "compose.yaml"])));
    assert_untouched(&outside, &said);
}

#[test]
fn neither_a_config_nor_a_baseline_leads_outside() {
    let (outside, project) =
        (Project::new(&REFERRED), Project::new(&[("a/consumer.properties", "group.id=a\n")]));
    let entry = r#"{"path": "a/b", "rule": "r7351", "settings": [], "fingerprint": "f"}"#;
    outside.write("old.json", format!(r#"{{"baseline_version": 1, "findings": [{entry}]}}"#));
    link(&project, "folder", outside.path());
    let refuses = |args: &str| {
        let run = project.run(args);
        assert!(run.code == 2 && run.stderr.contains("the project"), "{args}: {}", run.stderr);
        assert_untouched(&outside, &[(args.into(), run.stdout + &run.stderr)]);
    };
    refuses("check --baseline folder/baseline.json --update-baseline");
    refuses("check --config folder/unknown.toml");
    for baseline in [Path::new("folder"), outside.path()] {
        project.write("mqlint.toml", format!("baseline = '{}/old.json'", baseline.display()));
        refuses("check");
    }
    fs::remove_file(project.path().join("mqlint.toml")).unwrap();
    link(&project, "a/mqlint.toml", outside.path().join("unknown.toml"));
    ["check", "check a", "show a/consumer.properties"].into_iter().for_each(refuses);
    assert_untouched(&outside, &[("lsp".into(), server_output(project, &["a/consumer.properties"]))]);
}
