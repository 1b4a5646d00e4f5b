//! Every input format, saved as people save it, gives the clean file's findings, and one more only where the real
//! software misreads it. The samples are the projects in `saved_as/`.

use std::fs;

use regex::Regex;

use self::Form::*;
use self::Outcome::*;
use crate::support::{Project, items, place, text};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Bom,
    Crlf,
    Cr,
    Utf16Le,
    Utf16Be,
    GbkComment,
    Latin1Comment,
    TabsForIndentation,
    TabsForSpaces,
    TrailingSpaces,
    NoFinalNewline,
    QuotedNumbers,
}

const FORMS: [Form; 12] = [
    Bom,
    Crlf,
    Cr,
    Utf16Le,
    Utf16Be,
    GbkComment,
    Latin1Comment,
    TabsForIndentation,
    TabsForSpaces,
    TrailingSpaces,
    NoFinalNewline,
    QuotedNumbers,
];
const UTF_16: &[Form] = &[Utf16Le, Utf16Be];
const LEGACY: &[Form] = &[GbkComment, Latin1Comment];

/// How a form's report differs from the clean file's.
#[derive(Clone, Copy)]
enum Outcome {
    /// It has one more finding, of this rule.
    Plus(&'static str),
    /// The value or the file is refused, so findings of this rule replace those that rested on it.
    Refused(&'static str),
    /// The exit code is 2, with this in the message.
    Stops(&'static str),
    /// Naming the file gives the line that does not parse.
    Unparsed,
}

type Exceptions = &'static [(&'static [Form], Outcome)];

const MISREAD: Outcome = Plus("file-misread");
const BAD_VALUE: Outcome = Refused("invalid-value");
const BAD_SYNTAX: Outcome = Refused("syntax-error");

const CONF: Exceptions =
    &[(&[Bom], Plus("byte-order-mark")), (UTF_16, MISREAD), (&[QuotedNumbers], BAD_VALUE)];
const ENV: Exceptions = &[(UTF_16, MISREAD), (&[Cr], MISREAD)];
const SCRIPT: (&[Form], Outcome) = (&[Bom, Cr, Utf16Le, Utf16Be], MISREAD);
const FLAGS: (&[Form], Outcome) = (&[Bom, Utf16Le, Utf16Be], MISREAD);
const INDENTED: (&[Form], Outcome) = (&[TabsForIndentation], BAD_SYNTAX);

/// Each project's folder and file. A form that is not listed changes nothing.
const SAMPLES: &[(&str, &str, Exceptions)] = &[
    ("client", "consumer.properties", CONF),
    ("kafka", "server.properties", CONF),
    ("pulsar", "broker.conf", CONF),
    ("bookie", "bookkeeper.conf", CONF),
    ("bookie", "disks.conf", CONF),
    (
        "spring-properties",
        "src/main/resources/application.properties",
        // Boot trims a number, but not a duration.
        &[CONF[0], CONF[1], CONF[2], (&[TrailingSpaces], Plus("invalid-value"))],
    ),
    (
        "spring-yaml",
        "src/main/resources/application.yml",
        &[(LEGACY, MISREAD), INDENTED, (&[TabsForSpaces], BAD_SYNTAX)],
    ),
    ("options", "jvm.options", &[FLAGS, (&[QuotedNumbers], Plus("jvm-flag-invalid"))]),
    ("arguments", "jvm.args", &[FLAGS]),
    ("env", "kafka.env", ENV),
    ("script", "start.sh", &[SCRIPT, (&[Crlf], Plus("jvm-flag-carriage-return"))]),
    ("admin", "policies.sh", &[SCRIPT]),
    ("compose", "compose.yaml", &[(LEGACY, MISREAD), INDENTED]),
    ("compose", ".env", ENV),
    ("compose", "node.env", ENV),
    // The numbers of these two are in embedded properties.
    ("kubernetes", "bookie.yaml", &[INDENTED, (&[QuotedNumbers], BAD_VALUE)]),
    ("helm", "values.yaml", &[(LEGACY, MISREAD), INDENTED, (&[QuotedNumbers], BAD_VALUE)]),
    ("helm", "Chart.yaml", &[INDENTED]),
    ("strimzi", "kafka.yaml", &[INDENTED]),
    ("java", "Orders.java", &[]),
    ("kotlin", "Orders.kt", &[]),
    ("python", "orders.py", &[]),
    ("go", "orders.go", &[]),
    ("typescript", "orders.ts", &[]),
    ("csharp", "Orders.cs", &[]),
    ("rust", "orders.rs", &[]),
    ("dockerfile", "Dockerfile", &[]),
    ("terraform", "main.tf", &[(&[Cr], Unparsed)]),
    ("terraform", "terraform.tfvars", &[(&[Cr], Unparsed)]),
    ("systemd", "app.service", &[]),
    ("connector", "sink.json", &[]),
    ("worker", "connect-distributed.properties", CONF),
    ("kustomize", "kustomization.yaml", &[(LEGACY, MISREAD), INDENTED]),
    ("kustomize", "patch.yaml", &[INDENTED]),
    ("flux", "release.yaml", &[(&[TabsForIndentation], Unparsed)]),
    ("argo", "application.yaml", &[(&[TabsForIndentation], Unparsed)]),
    ("ansible", "roles/kafka/templates/server.properties.j2", CONF),
    ("ansible", "roles/kafka/defaults/main.yml", &[(LEGACY, MISREAD), INDENTED]),
    ("topics", "create.sh", &[SCRIPT]),
    (
        "quarkus",
        "src/main/resources/application.properties",
        &[CONF[0], CONF[1], CONF[2], (&[TrailingSpaces], Plus("channel-value-refused"))],
    ),
    ("maven", "pom.xml", &[]),
    ("gradle", "build.gradle", &[]),
    ("gradle", "gradle.properties", &[]),
    ("catalog", "build.gradle.kts", &[]),
    ("catalog", "gradle/libs.versions.toml", &[]),
    (
        "settings",
        "mqlint.toml",
        &[(&[Cr], Stops("carriage return")), (&[QuotedNumbers], Stops("without quotes"))],
    ),
    ("settings", "baseline.json", &[]),
];

fn saved(form: Form, name: &str, clean: &str) -> Vec<u8> {
    let replaced =
        |pattern, by: &str| Regex::new(pattern).unwrap().replace_all(clean, by).as_bytes().to_vec();
    let marked = format!("\u{feff}{clean}");
    let commented = |words: &[u8]| match name.rsplit('.').next() {
        Some("json") => clean.into(),
        Some("xml") => [clean.as_bytes(), b"<!-- ", words, b" -->\n"].concat(),
        Some("java" | "gradle" | "kts" | "kt" | "go" | "ts" | "cs" | "rs") => {
            [clean.as_bytes(), b"// ", words, b"\n"].concat()
        }
        _ => [clean.as_bytes(), b"# ", words, b"\n"].concat(),
    };
    match form {
        Bom => marked.into(),
        Crlf => replaced("\n", "\r\n"),
        Cr => replaced("\n", "\r"),
        Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        GbkComment => commented(&encoding_rs::GBK.encode("消费者配置").0),
        Latin1Comment => commented(b"gr\xf6\xdfe"),
        TabsForIndentation => replaced("  ", "\t"),
        TabsForSpaces => replaced(r"([^\s-]) (\S)", "$1\t$2"),
        // After a backslash, a space would undo the line's continuation.
        TrailingSpaces => replaced(r"([^\\])\n", "$1  \n"),
        NoFinalNewline => clean.trim_end().into(),
        QuotedNumbers => replaced(r"(?m)([= ])([\d.]+)(\);)?$", "$1\"$2\"$3"),
    }
}

fn sample(folder: &str, name: &str) -> (Project, String) {
    let project = Project::copy_of(format!("tests/cli/saved_as/{folder}"));
    let clean = fs::read_to_string(project.path().join(name)).unwrap();
    (project, clean)
}

/// Each finding as "rule place level message".
fn findings(project: &Project) -> Vec<String> {
    let report = project.json("check");
    let line = |it: &serde_json::Value| {
        [text(&it["rule"]), &place(&it["location"]), text(&it["level"]), text(&it["message"])].join(" ")
    };
    items(&report["findings"]).iter().map(line).collect()
}

fn fault(project: &Project, name: &str, clean: &[String], expected: Option<Outcome>) -> Option<String> {
    if let Some(Stops(cause)) = expected {
        let run = project.run("check");
        return (run.code != 2 || !run.stderr.contains(cause)).then_some(run.stderr);
    }
    if let Some(Unparsed) = expected {
        let skipped = project.json(&format!("check {name}"))["skipped"].to_string();
        return (!skipped.contains(name) || !skipped.contains("cannot parse line")).then_some(skipped);
    }
    let found = findings(project);
    let new: Vec<_> = found.iter().filter(|it| !clean.contains(it)).collect();
    let is_of = |rule| move |it: &&String| it.starts_with(&format!("{rule} {name}:"));
    let right = match expected {
        Some(Plus(rule)) => found.len() == clean.len() + 1 && new.len() == 1 && is_of(rule)(&new[0]),
        Some(Refused(rule)) => new.iter().any(is_of(rule)),
        _ => found == clean,
    };
    (!right).then(|| format!("{found:#?}"))
}

#[test]
fn a_file_gives_the_clean_one_s_findings_however_it_is_saved() {
    let mut faults = Vec::new();
    for &(folder, name, exceptions) in SAMPLES {
        let (project, text) = sample(folder, name);
        let clean = findings(&project);
        project.write(name, "");
        let without = project.run("check --format short").stdout;
        project.write(name, &text);
        assert_ne!(without, project.run("check --format short").stdout, "{folder}/{name} decides no finding");
        for form in FORMS {
            project.write(name, saved(form, name, &text));
            let expected = exceptions.iter().find(|(forms, _)| forms.contains(&form)).map(|it| it.1);
            faults.extend(
                fault(&project, name, &clean, expected).map(|it| format!("{folder}/{name}, {form:?}: {it}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_file_that_does_not_parse_is_unread_for_that_reason() {
    let (project, text) = sample("terraform", "main.tf");
    project.write("main.tf", saved(Cr, "main.tf", &text));
    assert!(project.run("show --unread").stdout.contains("cannot parse line"));
    let (project, text) = sample("flux", "release.yaml");
    project.write("release.yaml", saved(TabsForIndentation, "release.yaml", &text));
    assert!(project.run("show --unread").stdout.contains("cannot parse line 4"));
}

#[test]
fn a_dump_gives_the_same_findings_however_it_is_saved() {
    let kafka = ["broker-all.txt", "topics.txt", "clients.log"].map(|name| ("kafka-4.4.0", name));
    let pulsar = ["runtime-config.txt", "policies.json"].map(|name| ("pulsar-4.2.4", name));
    for (folder, name) in kafka.into_iter().chain(pulsar) {
        let project = Project::copy_of(format!("tests/dumps/{folder}"));
        let text = fs::read_to_string(project.path().join(name)).unwrap();
        let findings = || project.findings(&format!("--assume environment=production {name}"));
        let clean = findings();
        assert!(!clean.is_empty(), "{name}");
        // No tool prints a dump with tabs between its words, or with quotes around its numbers.
        for form in FORMS.into_iter().filter(|it| ![TabsForSpaces, QuotedNumbers].contains(it)) {
            project.write(name, saved(form, name, &text));
            assert_eq!(findings(), clean, "{name}, {form:?}");
        }
    }
}

#[test]
fn a_fix_keeps_the_form_or_says_why_it_leaves_the_file_alone() {
    const FIX: &str = "check --fix --unsafe-fixes";
    let (mut faults, mut fixed_files) = (Vec::new(), 0);
    for &(folder, name, _) in SAMPLES {
        let (project, clean) = sample(folder, name);
        project.run(FIX);
        let fixed = fs::read_to_string(project.path().join(name)).unwrap();
        if fixed == clean {
            continue;
        }
        fixed_files += 1;
        for form in [Bom, Crlf, Cr, Utf16Le, Utf16Be, NoFinalNewline, GbkComment, Latin1Comment] {
            let (project, _) = sample(folder, name);
            project.write(name, saved(form, name, &clean));
            let (said, bytes) = (project.run(FIX).stderr, fs::read(project.path().join(name)).unwrap());
            let right = if LEGACY.contains(&form) && !name.ends_with(".json") {
                bytes == saved(form, name, &clean)
                    && said.contains(&format!("left {name} alone: it has bytes"))
            } else {
                bytes == saved(form, name, &fixed)
            };
            if !right {
                faults
                    .push(format!("{folder}/{name}, {form:?}: {said}{:?}", String::from_utf8_lossy(&bytes)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(fixed_files >= 15, "only {fixed_files} samples have a fix");
}

#[test]
fn what_the_real_software_takes_gets_no_finding() {
    let marked = |name, text: &str| Project::new(&[(name, &format!("\u{feff}{text}"))]).findings("--quiet");
    assert_eq!(marked("jvm.args", "# Heap\n-Xmx1g\n"), [""; 0]);
    assert_eq!(marked("application.properties", "# Kafka\nspring.kafka.client-id=a\n"), [""; 0]);
    assert_eq!(marked("application.yml", "spring.kafka.client-id: a\n"), [""; 0]);
    assert_eq!(marked("other.sh", "echo hello\n"), [""; 0]);
}

#[test]
fn a_file_is_recognised_by_its_content_with_any_line_ends() {
    let text = "# Orders\rspring.kafka.producer.retries=0\r";
    let project = Project::new(&[("orders.properties", text)]);
    assert_eq!(project.findings("--quiet"), ["warning retries-disabled orders.properties:2"]);
}

#[test]
fn a_message_shows_the_space_or_the_quotes_that_spoil_a_value() {
    let said = |name, text| Project::new(&[(name, text)]).run("check --format short").stdout;
    let spaced = said("application.properties", "spring.kafka.consumer.fetch-max-wait=500ms \n");
    assert!(spaced.contains("is `500ms` with space after it"), "{spaced}");
    assert!(said("jvm.options", "-XX:MaxGCPauseMillis=\"20\"\n").contains("`-XX:MaxGCPauseMillis=\"20\"`"));
}
