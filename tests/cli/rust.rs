//! rust-rdkafka.

use crate::support::Project;

const MANIFEST: (&str, &str) = ("Cargo.toml", "[package]\nname = \"my-app\"\n");
const CONFIG: &str = r#"use std::{env, time::Duration};
pub const SESSION: Duration = Duration::from_secs(45);
#[derive(Clone)]
pub struct Settings { pub brokers: String, pub group: String, pub poll: u32 }
impl Settings {
    pub fn from_env() -> anyhow::Result<Self> {
        let host = env::var("HOST").unwrap_or_else(|_| "kafka".to_string());
        let poll = match env::var("POLL") { Ok(it) => it.parse()?, Err(_) => 10_000 };
        Ok(Self { brokers: format!("{host}:{}", 9092), group: "orders".into(), poll })
    }
}
"#;
const KAFKA: &str = r#"use rdkafka::{consumer::StreamConsumer, producer::FutureProducer, ClientConfig};
use crate::config::{self, Settings};
impl Settings {
    fn base(&self) -> ClientConfig {
        let mut c = ClientConfig::new();
        c.set("bootstrap.servers", &self.brokers);
        c
    }
}
pub fn consumer(settings: &Settings) -> KafkaResult<StreamConsumer> {
    settings.base()
        .set("group.id", settings.group.as_str())
        .set("session.timeout.ms", config::SESSION.as_millis().to_string())
        .set("max.poll.interval.ms", settings.poll.to_string())
        .set_log_level(RDKafkaLogLevel::Debug)
        .create()
}
pub fn producer(token: Option<String>) {
    let mut c = ClientConfig::default();
    for (k, v) in [("bootstrap.servers", "k:9092"), ("linger.ms", "5")] { c.set(k, v); }
    if let Some(token) = token { c.set("sasl.password", token); }
    c.set("acks", "1");
    c.set("enable.idempotence", "true");
    let p: FutureProducer = c.clone().create().expect("a producer");
    let q = ClientConfig::new()
        .set("bootstrap.servers", "k:9092")
        .set("group.id", "g")
        .set("max.poll.records", "5")
        .set("session.timeout.ms", "400000")
        .create::<StreamConsumer<_>>().unwrap();
}
#[cfg(test)]
mod tests { fn t() { rdkafka::ClientConfig::new().set("x", "y").create(); } }
"#;
const MAIN: &str = r#"use my_app::{config::Settings, kafka};
#[tokio::main]
async fn main() {
    let settings = Settings::from_env().unwrap();
    let c: rdkafka::consumer::StreamConsumer = kafka::consumer(&settings.clone()).unwrap();
}
"#;

#[test]
fn settings_come_through_modules_structs_and_impl_blocks() {
    let project = Project::new(&[
        MANIFEST,
        ("src/lib.rs", "pub mod config;\npub mod kafka;\n"),
        ("src/main.rs", MAIN),
        ("src/config.rs", CONFIG),
        ("src/kafka/mod.rs", KAFKA),
    ]);
    let faults: Vec<_> = project.findings("").into_iter().filter(|it| !it.starts_with("note")).collect();
    let expected = [
        "warning library-refuses src/kafka/mod.rs:14",
        "error library-refuses src/kafka/mod.rs:22",
        "warning unknown-key src/kafka/mod.rs:28",
        "error library-refuses src/kafka/mod.rs:29",
    ];
    assert_eq!(faults, expected);
    assert_eq!(
        project.shown("kafka-consumer", "bootstrap.servers", ""),
        ["kafka:9092 assumed", "k:9092 written"]
    );
    assert_eq!(project.shown("kafka-producer", "linger.ms", ""), ["5 written"]);
}

#[test]
fn a_derived_parser_reads_its_defaults_and_variables() {
    let main = r#"use rdkafka::{ClientConfig, consumer::BaseConsumer};
        type Reader = BaseConsumer<Context>;
        #[derive(Parser)]
        struct Args {
            #[arg(long, env = "BROKERS", default_value = "a:9092,b:9092")]
            brokers: String,
            #[arg(long, default_value_t = 20)]
            seconds: u32,
        }
        fn main() {
            let args = Args::parse();
            let reader: Reader = ClientConfig::new()
                .set("bootstrap.servers", &args.brokers)
                .set("session.timeout.ms", (args.seconds * 1000).to_string())
                .create()?;
        }"#;
    let project = Project::new(&[MANIFEST, ("src/main.rs", main), (".env", "BROKERS=k:9092\n")]);
    assert_eq!(project.shown("kafka-consumer", "bootstrap.servers", ""), ["k:9092 assumed"]);
    assert_eq!(project.shown("kafka-consumer", "session.timeout.ms", ""), ["20000 assumed"]);
}

#[test]
fn an_edit_before_a_chain_leaves_code_that_compiles() {
    let fixed = |opening: &str, end: &str| {
        let code = format!(
            "use rdkafka::{{ClientConfig, consumer::StreamConsumer}};\nfn main() {{\n    \
             let mut c = ClientConfig::new();{opening}\n    c.set(\"group.id\", \"g\")\n        {end};\n    \
             let made: StreamConsumer = c.create().unwrap();\n}}\n"
        );
        let project = Project::new(&[MANIFEST, ("src/main.rs", &code)]);
        project.run("check --fix --unsafe-fixes --assume record-time=10m");
        std::fs::read_to_string(project.path().join("src/main.rs")).unwrap()
    };
    let link = ".set(\"bootstrap.servers\", \"k:9092\")";
    let statement = fixed("", link);
    assert!(statement.contains("    c.set(\"max.poll.interval.ms\", \"1200000\");\n"), "{statement}");
    let operand = fixed("\n    let same =", link);
    assert!(operand.contains("let same =\n    c.set(\"group.id\", \"g\")\n"), "{operand}");
}
