//! Over formats and workloads: after `tune --write`, `check` objects to no tuned key, and a second run is idle.

use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{CONSUMER, Project, items, text};

type Pairs = Vec<(&'static str, String)>;
type Files = Vec<(&'static str, String)>;

/// Each key is unset or has one of its values.
fn settings(choices: &[(&'static str, &[&'static str])]) -> impl Strategy<Value = Pairs> + use<> {
    let one = |&(key, values): &(&'static str, &[&'static str])| {
        proptest::option::of(select(values.to_vec()).prop_map(move |value| (key, value.to_owned())))
    };
    choices.iter().map(one).collect::<Vec<_>>().prop_map(|pairs| pairs.into_iter().flatten().collect())
}

fn lines(pairs: &Pairs, indent: &str, separator: &str) -> String {
    pairs.iter().map(|(key, value)| format!("{indent}{key}{separator}{value}\n")).collect()
}

fn settles(files: &Files, facts: &str) -> Result<(), TestCaseError> {
    let project = Project::new(&[]);
    files.iter().for_each(|(name, content)| project.write(name, content));
    let contents = || {
        files
            .iter()
            .map(|(name, _)| fs::read_to_string(project.path().join(name)).unwrap())
            .collect::<Vec<_>>()
    };
    let facts: String = facts.split(' ').map(|fact| format!(" --assume {fact}")).collect();
    let first = project.run(&format!("tune --write --format json{facts}"));
    prop_assert!(first.code < 2 && !first.stderr.contains("not written"), "{}", first.stderr);
    let report: serde_json::Value = serde_json::from_str(&first.stdout).unwrap();
    let (advice, written) = (items(&report["advice"]), contents());
    let tuned: Vec<_> = advice.iter().flat_map(|it| items(&it["settings"])).map(|it| &it["key"]).collect();
    let explained = advice.iter().any(|it| !items(&it["obstacles"]).is_empty());
    prop_assert!(explained || !tuned.is_empty(), "nothing was tuned: {report}");
    for finding in items(&project.json(&format!("check --quiet{facts}"))["findings"]) {
        // One server of a file may be tuned while another's limit is too small for any values.
        let gave_up = |it: &&serde_json::Value| it["status"] == "unmet" && items(&it["settings"]).is_empty();
        let is_excused = advice
            .iter()
            .filter(gave_up)
            .any(|it| items(&finding["components"]).contains(&it["component"]["id"]));
        let is_tuned = !is_excused && items(&finding["settings"]).iter().any(|key| tuned.contains(&key));
        prop_assert!(
            !is_tuned && finding["rule"] != "syntax-error",
            "{}: {written:#?}",
            text(&finding["message"])
        );
    }
    let second = project.json(&format!("tune --write{facts}"));
    let mut rows = items(&second["advice"]).iter().flat_map(|it| items(&it["settings"]));
    prop_assert_eq!(rows.find(|row| row["changed"] == true), None, "{:#?}", written);
    prop_assert_eq!(contents(), written);
    Ok(())
}

fn consumer_settings() -> impl Strategy<Value = Pairs> {
    settings(&[
        ("max.poll.records", &["1", "50", "5000"]),
        ("max.poll.interval.ms", &["3000", "60000", "2147483647"]),
        ("session.timeout.ms", &["1000", "30000", "4000000"]),
        ("heartbeat.interval.ms", &["100", "20000"]),
        ("request.timeout.ms", &["20000", "400000"]),
    ])
}

fn consumer_files() -> impl Strategy<Value = Files> {
    (consumer_settings(), consumer_settings(), 0..4).prop_map(|(base, profile, format)| {
        let yaml = |pairs: &Pairs| {
            let map = if pairs.is_empty() { "" } else { "      properties:\n" };
            format!(
                "spring:\n  kafka:\n    consumer:\n      group-id: orders\n{map}{}",
                lines(pairs, "        ", ": ")
            )
        };
        let flat = lines(&base, "spring.kafka.consumer.properties.", "=");
        match format {
            0 => vec![("consumer.properties", format!("{CONSUMER}{}", lines(&base, "", "=")))],
            1 => vec![("application.properties", format!("spring.kafka.consumer.group-id=orders\n{flat}"))],
            2 => vec![("application.yml", yaml(&base))],
            _ => vec![("application.yml", yaml(&base)), ("application-prod.yml", yaml(&profile))],
        }
    })
}

fn server_files() -> impl Strategy<Value = Files> {
    let sizes = || select(vec!["256m", "2g", "6g", "40g"]);
    let caches = |first, second| settings(&[(first, &["64", "4096"]), (second, &["128", "2048"])]);
    let broker = caches("managedLedgerCacheSizeMB", "maxMessagePublishBufferSizeInMB");
    let bookie = caches("dbStorage_writeCacheMaxSizeMb", "dbStorage_readAheadCacheMaxSizeMb");
    (sizes(), proptest::option::of(sizes()), broker, bookie, 0..5).prop_map(|(heap, direct, broker, bookie, format)| {
        let direct = direct.map(|size| format!(" -XX:MaxDirectMemorySize={size}")).unwrap_or_default();
        let flags = format!("\"-Xms{heap} -Xmx{heap}{direct}\"");
        let storage = "ledgerStorageClass=org.apache.bookkeeper.bookie.storage.ldb.DbLedgerStorage";
        let quoted = |pairs: &Pairs| pairs.iter().map(|(key, value)| (*key, format!("\"{value}\""))).collect();
        let service = |image: &str| format!("services:\n  one:\n    image: {image}\n    environment:\n");
        match format {
            0 => vec![
                ("pulsar_env.sh", format!("PULSAR_MEM={flags}\n")),
                ("broker.conf", format!("clusterName=west\nbrokerServicePort=6650\n{}", lines(&broker, "", "="))),
            ],
            1 => vec![
                ("bkenv.sh", format!("export BOOKIE_MEM={flags}\n")),
                ("bookkeeper.conf", format!("bookiePort=3181\n{storage}\n{}", lines(&bookie, "", "="))),
            ],
            2 => vec![("compose.yaml", format!("{}      KAFKA_HEAP_OPTS: {flags}\n", service("apache/kafka:3.9.0")))],
            3 => vec![("compose.yaml", format!("{}      KAFKA_NODE_ID: 1\n", service("apache/kafka:3.9.0")))],
            _ => vec![("mqlint.toml", "[[scope]]\nfiles = [\"values.yaml\"]\nchart = \"apache/pulsar\"\n".into()), ("values.yaml",
                format!(
                    "broker:\n  configData:\n    PULSAR_MEM: {flags}\n{}bookkeeper:\n  configData:\n    PULSAR_MEM: {flags}\n{}",
                    lines(&quoted(&broker), "    ", ": "),
                    lines(&quoted(&bookie), "    ", ": ")
                ),
            )],
        }
    })
}

fn cluster_files() -> impl Strategy<Value = Files> {
    let broker = settings(&[
        ("backlogQuotaDefaultLimitBytes", &["0", "1000000", "50000000000"]),
        ("backlogQuotaDefaultLimitGB", &["-1", "10"]),
        ("backlogQuotaDefaultRetentionPolicy", &["producer_exception", "consumer_backlog_eviction"]),
        ("backlogQuotaCheckEnabled", &["false"]),
        ("ttlDurationDefaultInSeconds", &["-1", "600", "604800"]),
        ("defaultRetentionSizeInMB", &["-1", "512", "40000"]),
    ]);
    let bookie = settings(&[
        ("diskUsageThreshold", &["0.9", "0.8", "95"]),
        ("diskUsageWarnThreshold", &["0.7", "0.95"]),
        ("diskUsageLwmThreshold", &["0.6", "0.99"]),
    ]);
    (broker, bookie).prop_map(|(broker, bookie)| {
        let retains = broker.iter().any(|(key, _)| *key == "defaultRetentionSizeInMB");
        let time = if retains { "defaultRetentionTimeInMinutes=60\n" } else { "" };
        vec![
            (
                "broker.conf",
                format!("clusterName=west\nbrokerServicePort=6650\n{time}{}", lines(&broker, "", "=")),
            ),
            (
                "bookkeeper.conf",
                format!("bookiePort=3181\nledgerDirectories=/data\n{}", lines(&bookie, "", "=")),
            ),
        ]
    })
}

proptest! {
    #![proptest_config(Config {
        cases: Config::default().cases / 8,
        max_shrink_iters: 64,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_consumer_settles(
        files in consumer_files(),
        micros in prop_oneof![100..50_000u64, 50_000..3_000_000u64, 3_000_000..2_000_000_000u64],
        kafka in select(vec!["0.11", "1.1", "2.8", "4.0"]),
    ) {
        settles(&files, &format!("record-time={micros}us kafka={kafka}"))?;
    }

    #[test]
    fn memory_settles(files in server_files(), mib in prop_oneof![200..2000, 2000..16_000, 16_000..100_000]) {
        settles(&files, &format!("container-memory={mib}Mi"))?;
    }

    #[test]
    fn a_backlog_settles(
        files in cluster_files(),
        (rate, disk, partitions, hours) in (1..100, 50..8000, 1..500, 1..72),
        on_full in select(vec!["block-producers", "drop-oldest"]),
        pulsar in select(vec!["2.10.4", "3.0.5", "4.0"]),
    ) {
        let workload = format!("write-rate={rate}MB/s ledger-disk={disk}GB bookies=4 partitions={partitions}");
        settles(&files, &format!("{workload} outage-tolerance={hours}h on-full={on_full} pulsar={pulsar} geo-replication=true"))?;
    }
}
