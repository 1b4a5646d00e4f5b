//! The language server, over standard input and output.

use serde_json::{Value, json};

use crate::lsp_client::{Editor, frame};
use crate::support::{CONSUMER, Project, items, repository, text};

const FILE: &str = "consumer.properties";
const BUDGET: &str = "poll-budget-exceeded";
const SLOW: &str = "[facts]\nrecord-time = \"1s\"\n";
const YAML: &str = "src/main/resources/application.yml";
const SPRING: &str =
    "spring:\n  kafka:\n    bootstrap-servers: kafka-1:9092\n    consumer:\n      group-id: orders\n";
const COMPOSE: &str = "services:\n  kafka:\n    image: apache/kafka:3.7.0\n    mem_limit: 1g\n    environment:\n      KAFKA_NODE_ID: 1\n";
const JAVA: &str = "import org.apache.kafka.clients.consumer.*;\nclass A { void f() {\nProperties p = new Properties();\n\
    p.put(ConsumerConfig.GROUP_ID_CONFIG, \"a\");\nHERE\nnew KafkaConsumer<>(p);\n} }\n";

fn records(count: u32) -> String {
    format!("{CONSUMER}max.poll.records={count}\n")
}

#[test]
fn diagnostics_follow_the_buffer_and_go_when_it_closes() {
    let mut editor = Editor::new(&[("mqlint.toml", SLOW), (FILE, &records(10))]);
    editor.open(FILE, &records(900));
    let found = editor.shown(FILE, BUDGET).unwrap();
    assert_eq!((&found["severity"], &found["range"]["start"]["line"]), (&json!(1), &json!(2)));
    editor.change(FILE, &records(10));
    assert_eq!(editor.shown(FILE, BUDGET), None);
    editor.change(FILE, &records(900));
    assert!(editor.shown(FILE, BUDGET).is_some());
    editor.tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(FILE)}}));
    assert_eq!(editor.published(FILE).last(), Some(&json!([])));
    assert_eq!(editor.quit(), Some(0));
}

#[test]
fn in_a_large_project_an_edit_is_checked_nearby_and_then_against_every_file() {
    let connector = |name: &str, slot: &str| {
        format!(
            "name={name}\nconnector.class=io.debezium.connector.postgresql.PostgresConnector\n\
             database.hostname=db\nslot.name={slot}\n"
        )
    };
    let mut files: Vec<_> = (0..250).map(|n| (format!("team-{n}/{FILE}"), records(10))).collect();
    files.extend(["a", "b"].map(|name| (format!("{name}.properties"), connector(name, name))));
    let mut editor = Editor::new(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))));
    editor.open("b.properties", &connector("b", "b"));
    assert_eq!(editor.shown("b.properties", "invalid-value"), None);
    editor.change("b.properties", &(connector("b", "a") + "tasks.max=many\n"));
    assert!(editor.shown("b.properties", "invalid-value").is_some());
    editor.wait_for("connector-identity-shared");
}

#[test]
fn among_many_source_files_an_edit_may_come_to_need_any() {
    let path = |name: &str| format!("src/main/java/{name}.java");
    let constants = |n| (path(&format!("C{n}")), format!("class C{n} {{ static final int MOST = {n}; }}"));
    let client = |class: &str| {
        format!(
            r#"class A {{ void f() {{ var p = new Properties(); p.put("max.poll.records", {class}.MOST);
               new KafkaConsumer<>(p); }} }}"#
        )
    };
    let files: Vec<_> = (0..250).map(constants).chain([(path("A"), client("C7"))]).collect();
    let mut editor = Editor::new(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))));
    editor.open(&path("A"), &client("C7"));
    assert_eq!(editor.shown(&path("A"), "invalid-value"), None);
    editor.change(&path("A"), &client("C0"));
    editor.wait_for("invalid-value");
}

#[test]
fn the_editor_shows_what_check_reports() {
    let mut editor = Editor::start(Project::copy_of("examples/geo-replication"), json!({}));
    let names = ["bookkeeper.conf", "broker.conf", "pulsar_env.sh"];
    for name in names {
        editor.open(name, &std::fs::read_to_string(editor.project.path().join(name)).unwrap());
    }
    let mut shown = Vec::new();
    for name in names {
        for it in items(&editor.published(name).pop().unwrap()) {
            let level = ["", "error", "warning", "note"][it["severity"].as_u64().unwrap() as usize];
            let line = it["range"]["start"]["line"].as_u64().unwrap() + 1;
            shown.push(format!("{level} {} {name}:{line}", text(&it["code"])));
        }
    }
    assert!(!shown.is_empty());
    assert_eq!(shown, editor.project.findings(""));
}

#[test]
fn an_edit_refreshes_and_clears_a_linked_file() {
    let compose = |limit| format!("{}    env_file: kafka.env\n", COMPOSE.replace("1g", limit));
    let mut editor = Editor::new(&[("kafka.env", "KAFKA_HEAP_OPTS=-Xmx4g\n")]);
    editor.open("compose.yml", &compose("1g"));
    let found = editor.shown("kafka.env", "memory-over-limit").unwrap();
    let compose_uri = editor.uri("compose.yml");
    assert!(items(&found["relatedInformation"]).iter().any(|it| it["location"]["uri"] == *compose_uri));
    editor.change("compose.yml", &compose("16g"));
    assert_eq!(editor.shown("kafka.env", "memory-over-limit"), None);
}

#[test]
fn a_changed_config_applies_and_a_broken_one_is_shown() {
    let watches = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
    let mut editor = Editor::start(Project::new(&[]), watches);
    editor.open(FILE, &records(400));
    assert_eq!(editor.shown(FILE, BUDGET), None);
    assert!(editor.heard.iter().any(|it| it["method"] == "client/registerCapability"));
    let save = |editor: &mut Editor, config| {
        editor.project.write("mqlint.toml", config);
        let changes = json!({"changes": [{"uri": editor.uri("mqlint.toml"), "type": 2}]});
        editor.tell("workspace/didChangeWatchedFiles", changes);
    };
    save(&mut editor, SLOW);
    assert!(editor.shown(FILE, BUDGET).is_some());
    save(&mut editor, "[facts]\nrecord-tme = \"1s\"\n");
    assert_eq!(editor.published("mqlint.toml").pop().unwrap()[0]["range"]["start"]["line"], 1);
    assert_eq!(editor.heard.iter().filter(|it| it["method"] == "window/showMessage").count(), 1);
    editor.open("mqlint.toml", &format!("{SLOW}[rules]\n{BUDGET} = \"note\"\n"));
    assert_eq!(editor.published("mqlint.toml").pop(), Some(json!([])));
    assert_eq!(editor.shown(FILE, BUDGET).unwrap()["severity"], 3);
}

#[test]
fn the_baseline_hides_a_finding_until_its_value_changes() {
    let config = format!("baseline = \"accepted.json\"\n{SLOW}");
    let mut editor = Editor::new(&[("mqlint.toml", &config), (FILE, &records(900))]);
    editor.project.run("check --update-baseline");
    editor.open(FILE, &format!("# moved\n{}", records(900)));
    assert_eq!(editor.published(FILE), [json!([])]);
    editor.change(FILE, &records(901));
    assert!(editor.shown(FILE, BUDGET).is_some());
}

#[test]
fn a_byte_order_mark_that_the_editor_hides_counts_until_it_is_saved_away() {
    let mut editor = Editor::new(&[(FILE, &format!("\u{feff}{CONSUMER}"))]);
    editor.open(FILE, CONSUMER);
    let shown = editor.published(FILE).pop().unwrap();
    assert_eq!(items(&shown).len(), editor.project.findings("").len());
    assert_eq!(shown[0]["range"]["start"], json!({"line": 0, "character": 0}));
    editor.project.write(FILE, CONSUMER);
    editor.tell("textDocument/didSave", json!({"textDocument": {"uri": editor.uri(FILE)}}));
    assert_eq!(editor.published(FILE).pop(), Some(json!([])));
}

#[test]
fn hover_tells_profiles_apart() {
    let prod = "---\nspring.config.activate.on-profile: prod\nspring.kafka.consumer.max-poll-records: 7\n";
    let hover =
        Editor::new(&[]).ask_at("hover", YAML, &format!("{SPRING}      max-poll‸-records: 5\n{prod}"));
    let said = text(&hover["contents"]["value"]);
    let in_prod = |line: &str| line.contains("`7`") && line.contains("profile `prod`");
    assert!(said.contains("In force: `5`") && said.lines().any(in_prod), "{said}");
}

#[test]
fn columns_count_in_the_agreed_encoding() {
    let line = "\u{feff}PULSAR_GC=\"-Dname=消费😀 -XX:+UseParNewGC\"\r\n";
    let before = line.split("-XX").next().unwrap();
    for (offered, column) in [
        (json!([]), before.encode_utf16().count()),
        (json!(["utf-7", "utf-8"]), before.len()),
        (json!(["utf-32"]), before.chars().count()),
    ] {
        let project = Project::new(&[("mqlint.toml", "[versions]\njava = \"17\"\n")]);
        let mut editor = Editor::start(project, json!({"general": {"positionEncodings": offered}}));
        editor.open("pulsar_env.sh", line);
        let shown = editor.published("pulsar_env.sh").pop().unwrap();
        let flag = items(&shown).iter().find(|it| text(&it["message"]).contains("UseParNewGC")).unwrap();
        assert_eq!(flag["range"]["start"], json!({"line": 0, "character": column}), "{offered}");
        let at =
            json!({"textDocument": {"uri": editor.uri("pulsar_env.sh")}, "position": flag["range"]["start"]});
        assert_eq!(editor.ask("textDocument/hover", at)["result"]["range"]["start"], flag["range"]["start"]);
    }
}

#[test]
fn hover_gives_the_value_in_force_and_its_origin() {
    let marked = format!("{CONSUMER}max.poll.re‸cords=1\r\nmax.poll.records=20\r\n");
    let hover = Editor::new(&[]).ask_at("hover", FILE, &marked);
    let said = text(&hover["contents"]["value"]);
    for part in ["In force: `20`", "`consumer.properties:4`, which overrides", BUDGET] {
        assert!(said.contains(part), "{said}");
    }
}

fn offered(name: &str, marked: &str, config: &str) -> Vec<String> {
    let list = Editor::new(&[("mqlint.toml", config)]).ask_at("completion", name, marked);
    list.as_array().into_iter().flatten().map(|it| text(&it["textEdit"]["newText"]).to_owned()).collect()
}

#[test]
fn completion_spells_keys_as_the_file_does() {
    for (name, marked, wanted, unwanted) in [
        (FILE, format!("{CONSUMER}max.‸"), "max.poll.records", "linger.ms"),
        (FILE, format!("{CONSUMER}‸"), "fetch.min.bytes", "group.id"),
        (
            "broker.conf",
            "clusterName=a\nbrokerServicePort=6650\nback‸\n".into(),
            "backlogQuotaCheckEnabled",
            "acks",
        ),
        (
            "streams.properties",
            "application.id=a\nbootstrap.servers=k:1\nnum‸".into(),
            "num.stream.threads",
            "log.dirs",
        ),
        (
            "streams.properties",
            "application.id=a\nbootstrap.servers=k:1\nproducer.acks=all\npro‸".into(),
            "producer.linger.ms",
            "producer.max.poll.records",
        ),
        (
            YAML,
            "spring:\n  kafka:\n    streams:\n      application-id: a\n      properties:\n        ‸\n".into(),
            "consumer.max.poll.records",
            "state-dir",
        ),
        (YAML, format!("{SPRING}      max‸\n      client-id: a\n"), "max-poll-records", "acks"),
        (YAML, format!("{SPRING}      properties:\n        ‸\n"), "max.poll.records", "max-poll-records"),
        (YAML, format!("{SPRING}    listener:\n      ‸\n"), "ack-mode", "group-id"),
        (YAML, "spring:\n  kafka:\n    producer:\n      a‸\n".into(), "acks", "group-id"),
        (
            "application.properties",
            "spring.kafka.consumer.group-id=a\nspr‸".into(),
            "spring.kafka.listener.ack-mode",
            "acks",
        ),
        (
            "application.properties",
            "mp.messaging.incoming.in.connector=smallrye-kafka\nmp‸".into(),
            "mp.messaging.incoming.in.commit-strategy",
            "mp.messaging.incoming.in.acks",
        ),
        (
            YAML,
            "mp:\n  messaging:\n    incoming:\n      in:\n        connector: smallrye-kafka\n        g‸\n"
                .into(),
            "group:\n          id",
            "group.id",
        ),
        ("compose.yml", format!("{COMPOSE}      KAFKA_L‸\n"), "KAFKA_LOG_DIRS", "log.dirs"),
        ("pulsar_env.sh", "PULSAR_MEM=\"-Xmx2g -XX:Max‸\"\n".into(), "-XX:MaxDirectMemorySize", "acks"),
        ("A.java", JAVA.replace("HERE", "p.put(Cons‸"), "ConsumerConfig.MAX_POLL_RECORDS_CONFIG", "acks"),
    ] {
        let names = offered(name, &marked, "");
        let has = |name: &str| names.iter().any(|it| it == name);
        assert!(has(wanted) && !has(unwanted), "{marked}: {names:?}");
    }
}

#[test]
fn completion_keeps_to_the_version_and_to_where_a_key_goes() {
    let has_protocol = |version: &str| {
        let config = format!("[versions]\nkafka = \"{version}\"\n");
        offered(FILE, &format!("{CONSUMER}gr‸"), &config).contains(&"group.protocol".into())
    };
    assert!(has_protocol("3.9") && !has_protocol("2.8"));
    for marked in ["client.id=ma‸", "# ma‸"] {
        assert_eq!(offered(FILE, &format!("{CONSUMER}{marked}"), ""), [""; 0]);
    }
    assert_eq!(
        offered("compose.yml", &format!("{COMPOSE}  web:\n    image: nginx\n    environment:\n      K‸"), ""),
        [""; 0]
    );
}

#[test]
fn each_action_removes_its_finding() {
    let folded = format!("{COMPOSE}      KAFKA_HEAP_OPTS: >-\n        -Dname=消费😀\n        -Xmx‸4g\n");
    for (name, marked, rule, comment) in [
        (
            FILE,
            format!("{CONSUMER}max.poll.records=9‸00\n").replace('\n', "\r\n"),
            BUDGET,
            "reason\r\nmax.poll",
        ),
        (YAML, format!("{SPRING}      max-poll-records: 9‸00\n"), BUDGET, "\n      # mqlint: ignore["),
        (
            "A.java",
            JAVA.replace("HERE", "p.put(\"max.poll.records\", 9‸00);"),
            BUDGET,
            "\n// mqlint: ignore[",
        ),
        ("compose.yml", folded, "memory-over-limit", "reason\n      KAFKA_HEAP_OPTS"),
    ] {
        let mut editor = Editor::new(&[("mqlint.toml", SLOW)]);
        let actions = editor.ask_at("codeAction", name, &marked);
        let actions: Vec<_> =
            items(&actions).iter().filter(|it| it["diagnostics"][0]["code"] == rule).collect();
        assert!(text(&actions.last().unwrap()["title"]).starts_with("Ignore"));
        assert!(actions.len() == 2 || rule != BUDGET);
        for action in actions {
            editor.open(name, &marked.replace('‸', ""));
            let edited = editor.apply(name, action);
            assert_eq!(editor.shown(name, rule), None, "{edited}");
            assert_eq!(edited.contains(comment), text(&action["title"]).starts_with("Ignore"), "{edited}");
        }
    }
}

#[test]
fn no_secret_is_sent() {
    let mut editor = Editor::new(&[]);
    for line in [
        "ssl.key.pass‸word=hunter2",
        "ssl.key.pasword=hun‸ter2",
        "sasl.jaas.config=a.B required username=\"u\"\npass‸word=\"hunter2\";",
        "sasl.jaas‸.config=a.B required password=\"hunter2\"",
        "sasl.oauthbearer.token.end‸point.url=https://u:hunter2@example.com",
    ] {
        for method in ["hover", "codeAction", "completion"] {
            editor.ask_at(method, FILE, &format!("{CONSUMER}{line}\n"));
            editor.ask_at(method, YAML, &format!("{SPRING}      ssl.key-pass‸word: ${{KEY:hunter2}}\n"));
        }
    }
    editor.ask_at(
        "hover",
        "pulsar_env.sh",
        "PULSAR_MEM=\"-Xmx1g -Djavax.net.ssl.keyStore‸Password=hunter2\"",
    );
    let heard = Value::from(editor.heard.clone()).to_string();
    assert!(heard.contains("In force: `***`") && !heard.contains("hunter2"));
}

#[test]
fn other_files_get_nothing() {
    let mut editor = Editor::new(&[]);
    for (name, marked) in [("main.rs", "fn ‸main"), ("ci.yml", "on: [‸"), ("server.properties", "motd=a\n‸")]
    {
        assert_eq!(editor.ask_at("hover", name, marked), Value::Null);
        assert_eq!(editor.ask_at("completion", name, marked), Value::Null);
        assert_eq!(editor.published(name), [Value::Null; 0]);
    }
}

#[test]
fn a_burst_of_edits_is_analysed_once() {
    let mut editor = Editor::new(&[("mqlint.toml", SLOW)]);
    editor.open(FILE, CONSUMER);
    let before = editor.published(FILE).len();
    let burst: String = (901..=909).map(|count| editor.change_message(FILE, &records(count))).collect();
    editor.write(&burst);
    assert!(text(&editor.shown(FILE, BUDGET).unwrap()["message"]).contains("909"));
    assert_eq!(editor.published(FILE).len(), before + 1);
}

#[test]
fn nothing_half_typed_or_malformed_stops_the_server() {
    let mut editor = Editor::new(&[("mqlint.toml", SLOW)]);
    let whole = format!("{SPRING}      client-id: \"消费😀${{A:b}}\"\r\n      properties: {{a: [1]}}\n");
    for (end, _) in whole.char_indices().skip(SPRING.len() - 20) {
        for method in ["hover", "completion", "codeAction"] {
            editor.ask_at(method, YAML, &format!("{}‸", &whole[..end]));
        }
    }
    editor.write(&[frame("{broken"), frame("[]"), "Content-Length: many\r\n\r\n{}".into()].concat());
    let untitled = json!({"uri": "untitled:1", "version": 1, "text": CONSUMER});
    editor.tell("textDocument/didOpen", json!({"textDocument": untitled}));
    editor.tell("textDocument/didChange", json!(7));
    assert_eq!(editor.ask("textDocument/hover", json!({"position": "x"}))["error"]["code"], -32602);
    for uri in ["untitled:1".to_owned(), editor.uri(YAML)] {
        let far = json!({"textDocument": {"uri": uri}, "position": {"line": 999, "character": 999}});
        assert_eq!(editor.ask("textDocument/hover", far).get("result"), Some(&Value::Null));
    }
    editor.open(FILE, &records(900));
    assert!(editor.shown(FILE, BUDGET).is_some());
    assert_eq!(editor.quit(), Some(0));
}

#[test]
fn the_documented_problem_matchers_read_real_output() {
    let page = std::fs::read_to_string(repository().join("docs/integrations.md")).unwrap();
    let mut blocks =
        page.split("```json").filter_map(|it| serde_json::from_str(it.split("```").next()?).ok());
    let task: Value = blocks.find_map(|it: Value| it["tasks"].get(0).cloned()).unwrap();
    let project = Project::copy_of("examples/geo-replication");
    let args: Vec<&str> = items(&task["args"]).iter().map(text).collect();
    let mut matched = Vec::new();
    for line in project.run(&args.join(" ")).stdout.lines() {
        for pattern in items(&task["problemMatcher"]).iter().map(|it| &it["pattern"]) {
            let Some(found) = regex::Regex::new(text(&pattern["regexp"])).unwrap().captures(line) else {
                continue;
            };
            let group = |name: &str| pattern[name].as_u64().map_or("note", |index| &found[index as usize]);
            matched.push(format!(
                "{} {} {}:{}",
                group("severity"),
                group("code"),
                group("file"),
                group("line")
            ));
        }
    }
    assert!(
        matched.iter().any(|it| it.starts_with("note")) && matched.iter().any(|it| !it.starts_with("note"))
    );
    assert_eq!(matched, project.findings(""));
}

#[test]
fn the_editor_finds_what_refers_to_a_file_from_anywhere_in_the_project() {
    let (name, broker) = ("conf/server.properties", "broker.id=1\nzookeeper.connect=zk:2181\n");
    let compose =
        "services:\n  k:\n    image: apache/kafka:4.0.0\n    volumes: ['../conf:/mnt/shared/config']\n";
    let mut editor = Editor::new(&[(name, broker), ("deploy/compose.yaml", compose)]);
    editor.open(name, broker);
    assert_eq!(editor.shown(name, "zookeeper-mode-removed").unwrap()["severity"], 1);
    editor.change(name, &format!("# moved\n{broker}"));
    assert_eq!(editor.shown(name, "zookeeper-mode-removed").unwrap()["range"]["start"]["line"], 2);
}
