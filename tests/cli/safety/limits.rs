//! Past a limit, the file and the limit are named. Up to it, the file is read.

use crate::support::{CONSUMER, Project, items, text};

const SPRING: &str = "spring.kafka.consumer.group-id=a\n";
const BOOKIE: &str = "bookiePort=3181\njournalDirectories=/j\nledgerDirectories=/l\nflushInterval=100\n";
const COMPOSE: &str = "services:\n  k:\n    image: apache/kafka:3.8.0\n";
const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: k}\nspec:\n  containers:\n  - name: k\n    image: apache/kafka:3.8.0\n";
const YAML: [(&str, &str); 4] = [
    ("application.yml", "spring.kafka.consumer.group-id: a\n"),
    ("compose.yaml", COMPOSE),
    ("pod.yaml", POD),
    ("values.yaml", "kraft:\n  enabled: true\ncontroller:\n  replicaCount: 3\n"),
];

type Files = Vec<(String, String)>;

fn one(name: &str, text: String) -> Files {
    vec![(name.into(), text)]
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn nested(open: &str, inside: &str, close: &str, depth: usize) -> String {
    [open.repeat(depth), inside.into(), close.repeat(depth)].concat()
}

/// Files `0.<extension>` and on, of which each but the last refers to the next.
fn chain(count: usize, extension: &str, file: impl Fn(usize, bool) -> String) -> Files {
    (0..count).map(|n| (format!("{n}.{extension}"), file(n + 1, n + 1 < count))).collect()
}

fn java(fields: &str, value: &str) -> Files {
    let body = format!(
        r#"Properties p = new Properties(); p.put("max.poll.records", {value}); new KafkaConsumer<>(p);"#
    );
    one("A.java", format!("class A {{ {fields} void f() {{ {body} }} }}"))
}

fn project(files: &Files) -> Project {
    let project = Project::new(&[("other/consumer.properties", &format!("{CONSUMER}max.poll.records=0\n"))]);
    files.iter().for_each(|(name, text)| project.write(name, text));
    project
}

/// The first file is the one that is refused.
#[track_caller]
fn refused(files: Files, limit: &str) {
    let (project, name) = (project(&files), &files[0].0);
    let report = project.json("check");
    let skipped = items(&report["skipped"]).iter().find(|it| it["path"] == **name);
    assert!(skipped.is_some_and(|it| text(&it["reason"]).contains(limit)), "{name}: {}", report["skipped"]);
    let places: Vec<_> = items(&report["findings"]).iter().map(|it| text(&it["location"]["path"])).collect();
    assert!(places.contains(&"other/consumer.properties") && !places.contains(&name.as_str()), "{places:?}");
}

#[track_caller]
fn read(files: Files) {
    let report = project(&files).json("check");
    assert!(items(&report["skipped"]).is_empty(), "{}: {}", files[0].0, report["skipped"]);
    assert!(items(&report["components"]).len() > 1, "{}", files[0].0);
}

#[track_caller]
fn ends_at(most: usize, files: impl Fn(usize) -> Files) {
    read(files(most));
    refused(files(most + 1), &format!("limit of {most}"));
}

#[test]
fn a_named_file_past_a_limit_exits_with_2() {
    let project = project(&one("values.yaml", nested("[", "", "]", 129)));
    let run = project.run("check values.yaml other");
    assert!(
        run.stderr.contains("values.yaml: its mappings and lists nest past the limit of 128"),
        "{}",
        run.stderr
    );
    assert!(run.code == 2 && run.stdout.contains("invalid-value"));
}

#[test]
fn everything_nests_128_deep() {
    for (name, start) in &YAML[..3] {
        ends_at(128, |depth| one(name, format!("{start}x-a: {}", nested("[", "", "]", depth - 1))));
    }
    ends_at(128, |depth| one("a.sh", nested("for a in b; do\n", "java -Xmx1g\n", "done\n", depth)));
    ends_at(128, |depth| one("a.env", format!("JAVA_OPTS={}", nested("${A:-", "-Xmx1g", "}", depth))));
    let spring = |line: String| one("application.properties", format!("{SPRING}{line}"));
    ends_at(128, |depth| spring(format!("spring.kafka.client-id={}", nested("${a:", "b", "}", depth))));
    ends_at(128, |depth| {
        spring(format!("#---\nspring.config.activate.on-profile={}", nested("(", "a", ")", depth)))
    });
    ends_at(128, |depth| [one("pom.xml", nested("<a>", "", "</a>", depth)), spring(String::new())].concat());
    read(java("", &nested("(", "1", ")", 100)));
    refused(java("", &nested("(", "1", ")", 129)), "limit of 128");
    let constants = numbered(200, |n| format!("static final int C{n} = C{};\n", n + 1));
    // A value that lies deeper is unknown, and the rest of the file is read.
    read(java(&constants, "C0"));
}

#[test]
fn a_connector_s_json_nests_128_deep() {
    let start = r#"{"name": "a", "config": {"connector.class": "FileStreamSink", "topics": "a"}, "x": "#;
    ends_at(128, |depth| one("sink.json", format!("{start}{}}}", nested("[", "", "]", depth - 1))));
}

#[test]
fn a_file_of_any_format_is_at_most_16_mib() {
    let names = "A.kt a.py a.go a.ts A.cs a.rs main.tf a.tfvars sink.json Dockerfile a.service kustomization.yaml \
                 server.properties.j2";
    for name in names.split(' ') {
        let project = project(&Vec::new());
        std::fs::File::create(project.path().join(name)).unwrap().set_len((16 << 20) + 1).unwrap();
        let run = project.run(&format!("check {name} other"));
        assert!(run.code == 2 && run.stderr.contains("limit of 16 MiB"), "{name}: {}", run.stderr);
        assert!(run.stdout.contains("invalid-value"), "{name}: {}", run.stdout);
    }
}

#[test]
fn sixty_four_references_are_followed() {
    let link = |goes_on: bool, line: String| if goes_on { line } else { String::new() };
    ends_at(64, |count| {
        let includes = chain(count, "inc", |next, on| link(on, format!("include={next}.inc")));
        [one("bookkeeper.conf", format!("{BOOKIE}include=0.inc")), includes].concat()
    });
    ends_at(64, |count| {
        let imports = chain(count, "properties", |next, on| {
            link(on, format!("spring.config.import={next}.properties"))
        });
        [one("application.properties", format!("{SPRING}spring.config.import=0.properties")), imports]
            .concat()
    });
    ends_at(64, |count| {
        let pom = |next, on| {
            let parent =
                format!("<parent><artifactId>p</artifactId><relativePath>{next}.xml</relativePath></parent>");
            format!("<project><artifactId>p</artifactId>{}</project>", link(on, parent))
        };
        [one("pom.xml", pom(0, true)), one("application.properties", SPRING.into()), chain(count, "xml", pom)]
            .concat()
    });
    ends_at(64, |count| {
        let base = |n| if n == 0 { "k".into() } else { format!("s{}", n - 1) };
        one(
            "compose.yaml",
            COMPOSE.to_owned() + &numbered(count, |n| format!("  s{n}: {{extends: {}}}\n", base(n))),
        )
    });
    ends_at(64, |count| {
        let command = format!("    command: sh -c '{}/etc/kafka/docker/run'\n", "/go; ".repeat(count - 1));
        [
            one("compose.yaml", format!("{COMPOSE}{command}    volumes: [./go:/go]\n")),
            one("go", "true".into()),
        ]
        .concat()
    });
}

#[test]
fn a_circle_of_references_ends() {
    read(one(
        "application.properties",
        format!("{SPRING}a=${{b}}${{b}}\nb=${{a}}\nspring.kafka.client-id=${{a}}"),
    ));
    read(one("application.properties", format!("{SPRING}spring.config.import=application.properties")));
    read(one("bookkeeper.conf", format!("{BOOKIE}include=bookkeeper.conf\na=${{b}}\nb=${{a}}")));
    read(one("compose.yaml", format!("{COMPOSE}    extends: j\n  j: {{extends: k}}\n")));
    let script =
        format!("{COMPOSE}    command: sh -c '/go; /etc/kafka/docker/run'\n    volumes: [./go:/go]\n");
    read([one("compose.yaml", script), one("go", "/go; /go".into())].concat());
    let pom = "<project><artifactId>p</artifactId><parent><artifactId>p</artifactId><relativePath>.</relativePath></parent></project>";
    read([one("application.properties", SPRING.into()), one("pom.xml", pom.into())].concat());
    read(java("static final int A = B; static final int B = A;", "A"));
}

#[test]
fn nothing_expands_without_end() {
    const LIMIT: &str = "expand past the limit of 32 MiB";
    let aliases = numbered(30, |n| format!("a{}: &a{} [*a{n}, *a{n}, *a{n}]\n", n + 1, n + 1));
    for (name, start) in YAML {
        refused(one(name, format!("{start}a0: &a0 x\n{aliases}")), "aliases expand past the limit");
    }
    let long = "x".repeat(100_000);
    let image = numbered(40, |n| format!("ENV A{}=$A{n}$A{n}\n", n + 1));
    refused(one("Dockerfile", format!("FROM apache/kafka:3.8.0\nENV A0={long}\n{image}")), LIMIT);
    let unit =
        format!("[Service]\nEnvironment=A={long}\nExecStart=/usr/bin/java -Xmx1g {}\n", "${A} ".repeat(400));
    refused(one("a.service", unit), LIMIT);
    let doubling = |line: &dyn Fn(usize, usize) -> String| numbered(40, |n| line(n + 1, n));
    let variables =
        format!("A0={long}\n{}", doubling(&|new, old| format!("A{new}=${{A{old}}}${{A{old}}}\n")));
    refused(one("a.sh", format!("{variables}java -Xmx1g")), LIMIT);
    refused(one("a.env", format!("{variables}JAVA_OPTS=-Xmx1g")), LIMIT);
    refused(one("bookkeeper.conf", format!("{BOOKIE}a={long}\nb={}", "${a}".repeat(400))), LIMIT);
    refused(
        one("application.properties", format!("{SPRING}{variables}spring.kafka.client-id=${{A40}}")),
        LIMIT,
    );
    let channel =
        "mp.messaging.outgoing.a.connector=smallrye-kafka\nmp.messaging.outgoing.a.client.id=${A40}";
    refused(one("application.properties", format!("{variables}{channel}")), LIMIT);
    let env = doubling(&|new, old| format!("    - {{name: A{new}, value: $(A{old})$(A{old})}}\n"));
    refused(one("pod.yaml", format!("{POD}    env:\n    - {{name: A0, value: {long}}}\n{env}")), LIMIT);
    let map = format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: m}}\ndata: {{A: {long}}}\n---\n");
    refused(
        one("pod.yaml", format!("{map}{POD}    envFrom: [{}]", "configMapRef: {name: m}, ".repeat(400))),
        LIMIT,
    );
    refused(
        [one("a.sh", format!("java -Xmx1g {}", "@flags ".repeat(400))), one("flags", format!("#{long}"))]
            .concat(),
        LIMIT,
    );
}

#[test]
fn every_binding_is_judged_or_the_file_is_refused() {
    let bindings = |count| {
        let key = |n| {
            format!(
                "spring.cloud.stream.kafka.bindings.b{n}-in-0.consumer.configuration.max.poll.records=0\n"
            )
        };
        one("application.properties", numbered(count, key))
    };
    assert_eq!(project(&bindings(70)).findings_of("invalid-value", "application.properties").len(), 70);
    refused(bindings(1025), "limit of 1024 bindings");
}

#[test]
fn sheer_numbers_are_refused() {
    refused(
        one("consumer.properties", CONSUMER.to_owned() + &"a\n".repeat(500_001)),
        "limit of 500000 settings",
    );
    refused(one("jvm.options", "-Da ".repeat(50_001)), "limit of 50000 flags");
    refused(one("a.sh", format!("java -Xmx1g {}", "(".repeat(2_000_000))), "limit of 1000000 steps");
    refused(
        one("consumer.properties", format!("{CONSUMER}client.id={}", "a".repeat(1 << 21))),
        "limit of 1 MiB",
    );
}

#[test]
fn a_file_that_a_named_one_refers_to_is_listed() {
    let project = project(&one("a/bookkeeper.conf", format!("{BOOKIE}include=../huge")));
    std::fs::File::create(project.path().join("huge")).unwrap().set_len((16 << 20) + 1).unwrap();
    let said = project.run("check a/bookkeeper.conf").stdout;
    assert!(said.contains("Skipped huge: larger than the limit of 16 MiB"), "{said}");
}

#[test]
fn a_10_mb_comment_is_read_past_in_each_format() {
    let long = "x".repeat(10_000_000);
    let plain = [("bookkeeper.conf", BOOKIE), ("jvm.options", "-Xmx1g\n"), ("a.env", "JAVA_OPTS=-Xmx1g\n")];
    for (name, text) in plain.iter().chain(&YAML[..2]) {
        read(one(name, format!("# {long}\n{text}")));
    }
}

#[test]
fn a_log_may_be_of_any_size_and_its_distinct_blocks_may_not() {
    let block = |group: usize, padding: &str| {
        format!(
            "ConsumerConfig values:\n\tgroup.id = g{group}\n\tclient.rack = {padding}\n\tmax.poll.records = 0\n"
        )
    };
    let (project, long) = (Project::new(&[]), "x".repeat(900_000));
    project.write("noise.log", format!("{long}{long}{long}\n").repeat(7) + &block(0, ""));
    assert_eq!(project.findings_of("invalid-value", "noise.log"), ["error invalid-value noise.log:11"]);
    project.write("distinct.log", numbered(19, |group| block(group, &long)));
    project.write("long.log", block(0, &long.repeat(3)));
    for (name, limit) in
        [("distinct.log", "distinct settings take more than"), ("long.log", "limit of 1 MiB")]
    {
        let run = project.run(&format!("check {name}"));
        assert!(run.code == 2 && run.stderr.contains(limit), "{}", run.stderr);
    }
}
