//! The formats that code hosts read: annotations, Markdown and SARIF. .ci/test-schemas checks their schemas.

use serde_json::{Value, json};

use crate::support::{CONSUMER, Project, items, snapshot, text};

/// Everything that a runner, a Markdown renderer or a SARIF viewer would act on.
const MARKUP: &str = "`a` | <img src=x> ##[error] %0A [b](c) **d** {0} &lt; www.example.com";

fn sarif(project: &Project, args: &str) -> Value {
    let log: Value =
        serde_json::from_str(&project.run(&format!("check --format sarif {args}")).stdout).unwrap();
    log["runs"][0].clone()
}

fn bad_value(path: &str, value: &str) -> Project {
    Project::new(&[(path, &format!("{CONSUMER}auto.offset.reset={value}\n"))])
}

/// A warning's file sorts before an error's.
fn mixed() -> Project {
    let project = bad_value("z/consumer.properties", "newest");
    project.write("a/consumer.properties", format!("{CONSUMER}max.poll.record=10\n"));
    project
}

#[test]
fn the_rebalance_incident_reads_well_on_github() {
    let project = Project::copy_of("examples/rebalance");
    for format in ["github", "markdown"] {
        let run = project.run(&format!("check --format {format}"));
        assert_eq!(run.code, 1);
        snapshot(&format!("rebalance-{format}"), &run.stdout);
    }
}

#[test]
fn the_worst_findings_come_first() {
    let project = mixed();
    let annotations = project.run("check --format github").stdout;
    let commands: Vec<&str> = annotations.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(commands[..2], ["::error", "::warning"]);
    let markdown = project.run("check --format markdown").stdout;
    assert!(markdown.find("### error").unwrap() < markdown.find("### warning").unwrap());
}

#[test]
fn a_clean_project_has_no_annotations_and_empty_results() {
    let project = Project::new(&[]);
    let run = project.run("check --format github");
    assert_eq!((run.code, run.stdout.as_str()), (0, ""));
    assert_eq!(sarif(&project, "")["results"], json!([]));
}

#[test]
fn an_annotation_over_several_lines_has_no_columns() {
    let annotations = bad_value("consumer.properties", "new\\\n  est").run("check --format github").stdout;
    assert!(
        annotations.starts_with("::error file=consumer.properties,line=3,endLine=4,title="),
        "{annotations}"
    );
}

#[test]
fn paths_start_at_the_repository_when_run_in_a_subfolder() {
    let project = bad_value("app/consumer.properties", "newest");
    project.write(".git/HEAD", "");
    for format in ["github", "markdown", "sarif"] {
        let mut command = project.command();
        let output =
            command.current_dir(project.path().join("app")).args(["check", "--format", format]).output();
        assert!(String::from_utf8(output.unwrap().stdout).unwrap().contains("app/consumer.properties"));
    }
}

#[test]
fn a_value_cannot_give_the_runner_a_command() {
    let project = bad_value("consumer.properties", "%0A##[error]\\n::stop-commands::x");
    for format in ["github", "markdown", "sarif", "json"] {
        let output = project.run(&format!("check --format {format}")).stdout;
        assert!(output.contains("stop-commands") && !output.contains("##["), "{output}");
        assert!(!output.lines().any(|line| line.trim_start().starts_with("::stop")), "{output}");
    }
    assert!(project.run("check --format github").stdout.contains("%250A## [error]"));
}

#[cfg(unix)]
#[test]
fn a_file_name_is_escaped_in_each_format() {
    let project = bad_value("a\n::b,c%é #/consumer.properties", "newest");
    let annotations = project.run("check --format github").stdout;
    assert!(annotations.starts_with("::error file=a%0A%3A%3Ab%2Cc%25é #/consumer.properties,line=3,"));
    assert!(annotations.lines().all(|line| line.contains(" file=")));
    let location = &sarif(&project, "")["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%0A%3A%3Ab%2Cc%25%C3%A9%20%23/consumer.properties");
}

#[cfg(unix)]
#[test]
fn markup_in_a_name_or_a_value_renders_as_text() {
    use pulldown_cmark::{Event, Options, Parser, Tag};

    let project = bad_value(&format!("# x\n{MARKUP}/consumer.properties"), "x`a`|[b](c)");
    let markdown = project.run("check --format markdown").stdout;
    let mut rendered = String::new();
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(words) => rendered += &words,
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Table(_)) => {
                panic!("{event:?} in {markdown}")
            }
            _ => {}
        }
    }
    assert!(rendered.contains(&format!("# x\\n{}", MARKUP.replace("##[", "## ["))), "{rendered}");
    assert!(rendered.contains("x`a`|[b](c)"), "{rendered}");
}

#[test]
fn a_value_is_no_link_or_placeholder_in_sarif() {
    let run = sarif(&bad_value("consumer.properties", "[a](b){0}"), "");
    assert!(text(&run["results"][0]["message"]["text"]).contains("[a] (b){{0}}"));
}

#[test]
fn a_long_summary_stays_under_the_limit_and_counts_what_it_cut() {
    let project = mixed();
    let folder = vec!["_".repeat(200); 3].join("/");
    let unused: String =
        (0..900).map(|key| format!("# mqlint: ignore[duplicate-key] old\napp.k{key}=1\n")).collect();
    project.write(format!("{folder}/consumer.properties"), format!("{CONSUMER}{unused}"));
    let markdown = project.run("check --format markdown").stdout;
    assert!(markdown.len() < 1 << 20);
    let cut = project.findings("").len() - markdown.matches("\n### ").count();
    assert!(markdown.contains(&format!("**{cut} more findings left out")) && markdown.contains("### error"));
}

#[test]
fn sarif_says_what_the_json_report_says() {
    let project = Project::copy_of("examples/geo-replication");
    let (run, report) = (sarif(&project, ""), project.json("check"));
    assert_eq!(items(&run["results"]).len(), items(&report["findings"]).len());
    for finding in items(&report["findings"]) {
        let is_same = |result: &&Value| result["partialFingerprints"]["mqlint/v1"] == finding["fingerprint"];
        let result = items(&run["results"]).iter().find(is_same).unwrap();
        let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!((&rule["id"], &result["level"]), (&finding["rule"], &finding["level"]));
        assert!(text(&rule["help"]["markdown"]).contains("## Fails"));
        assert_eq!(items(&result["relatedLocations"]).len(), items(&finding["related"]).len());
        assert_eq!(items(&result["fixes"]).is_empty(), finding["fix"].is_null());
    }
}

#[test]
fn a_sarif_fix_replaces_the_value() {
    let project = Project::new(&[("consumer.properties", &format!("{CONSUMER}max.poll.records=500\n"))]);
    let run = sarif(&project, "--assume record-time=1s");
    let replacement = &run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"][0];
    let value = json!({"startLine": 3, "startColumn": 18, "endLine": 3, "endColumn": 21});
    assert_eq!(replacement["deletedRegion"], value);
    assert!(text(&replacement["insertedContent"]["text"]).parse::<u32>().unwrap() < 300);
}

#[test]
fn no_format_shows_a_secret() {
    let project = Project::new(&[("consumer.properties", &format!("{CONSUMER}ssl.key.pasword=hunter2\n"))]);
    for format in ["github", "markdown", "sarif"] {
        let output = project.run(&format!("check --format {format}")).stdout;
        assert!(output.contains("ssl.key.pasword") && !output.contains("hunter2"), "{output}");
    }
}
