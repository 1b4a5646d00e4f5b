//! The Pulsar broker's rules: the boundaries and guards that their pages do not show.

use crate::support::{Project, items, text};

const BROKER: &str = "clusterName=west\nmetadataStoreUrl=zk:zk-1.example.com:2181\n";
const BOOKIE: &str = "bookiePort=3181\njournalDirectories=/mnt/journal\nledgerDirectories=/mnt/ledgers\n";
const EVICT: &str = "backlogQuotaDefaultRetentionPolicy=consumer_backlog_eviction";

/// A broker with these settings, which are split at spaces.
fn broker(settings: &str) -> Project {
    Project::new(&[("broker.conf", &format!("{BROKER}{}\n", settings.replace(' ', "\n")))])
}

/// The levels of one rule's findings.
fn levels(project: &Project, rule: &str, assumed: &str) -> String {
    let args: String = assumed.split_whitespace().map(|it| format!(" --assume {it}")).collect();
    let findings = project.findings_of(rule, &args);
    findings.iter().filter_map(|it| it.split(' ').next()).collect::<Vec<_>>().join(" ")
}

/// Each row is the settings, what is assumed, and the levels expected.
#[track_caller]
fn expect(rule: &str, rows: &[(&str, &str, &str)]) {
    for (settings, assumed, wanted) in rows {
        assert_eq!(levels(&broker(settings), rule, assumed), *wanted, "{rule}: {settings} with {assumed}");
    }
}

fn help(project: &Project, rule: &str) -> String {
    let report = project.json("check");
    text(&items(&report["findings"]).iter().find(|it| it["rule"] == rule).unwrap()["help"]).to_owned()
}

fn quorum(ensemble: u8, write: u8, ack: u8) -> String {
    format!(
        "managedLedgerDefaultEnsembleSize={ensemble} managedLedgerDefaultWriteQuorum={write} \
         managedLedgerDefaultAckQuorum={ack}"
    )
}

#[test]
fn a_ttl_skips_replication_on_some_releases_only() {
    let project = broker("ttlDurationDefaultInSeconds=3600");
    let level = |version| {
        levels(&project, "ttl-skips-replication", &format!("geo-replication=true pulsar={version}"))
    };
    for version in ["3.0.3", "3.0.10", "3.1.3", "3.2", "3.3.5", "4.0.0", "4.0.3"] {
        assert_eq!(level(version), "warning", "{version}");
    }
    for version in ["2.10", "3.0.2", "3.0.11", "3.1.2", "3.3.6", "4.0.4", "4.0"] {
        assert_eq!(level(version), "", "{version}");
    }
}

#[test]
fn an_unbounded_replication_backlog_is_reported_once() {
    let (ttl, affected) = ("ttlDurationDefaultInSeconds=3600", "geo-replication=true pulsar=4.0.3");
    let precise =
        format!("{ttl} {EVICT} backlogQuotaDefaultLimitSecond=60 preciseTimeBasedBacklogQuotaCheck=true");
    expect(
        "ttl-skips-replication",
        &[
            (ttl, "geo-replication=true", "note"),
            (ttl, "pulsar=4.0.3", ""),
            (ttl, "geo-replication=false pulsar=4.0.3", ""),
            (&format!("{ttl} backlogQuotaDefaultLimitBytes=1000"), affected, ""),
            (&format!("{ttl} backlogQuotaDefaultLimitSecond=60"), affected, ""),
            (&precise, affected, "warning"),
        ],
    );
    expect("time-quota-skips-replication", &[(&precise, affected, "")]);
    expect(
        "eviction-drops-replication",
        &[
            (&precise, affected, ""),
            (ttl, "geo-replication=true pulsar=4.0.6", "note"),
            (ttl, "pulsar=4.0.6", ""),
        ],
    );
}

#[test]
fn the_older_quota_key_wins_when_positive() {
    expect(
        "backlog-quota-zero",
        &[
            ("backlogQuotaDefaultLimitBytes=0 backlogQuotaDefaultLimitGB=1", "", ""),
            ("backlogQuotaDefaultLimitGB=0", "pulsar=4.0", ""),
            ("backlogQuotaDefaultLimitGB=0", "pulsar=2.8", "warning"),
        ],
    );
    expect(
        "backlog-quota-shadowed",
        &[
            ("backlogQuotaDefaultLimitGB=0.5 backlogQuotaDefaultLimitBytes=536870912", "", ""),
            ("backlogQuotaDefaultLimitGB=10 backlogQuotaDefaultLimitBytes=-1", "", ""),
        ],
    );
    expect("backlog-quota-unchecked", &[("backlogQuotaCheckEnabled=false", "", "")]);
}

#[test]
fn a_quota_must_be_below_retention() {
    let by_time = "backlogQuotaDefaultLimitSecond=3600 defaultRetentionTimeInMinutes";
    expect(
        "backlog-quota-over-retention",
        &[
            (&format!("{by_time}=60"), "pulsar=2.11", "error"),
            (&format!("{by_time}=60"), "pulsar=2.10", "note"),
            (&format!("{by_time}=61"), "pulsar=4.0", ""),
            (&format!("{by_time}=-1"), "pulsar=4.0", ""),
            (&format!("{by_time}=2147483647"), "pulsar=4.0", "error"),
            ("backlogQuotaDefaultLimitGB=10 defaultRetentionSizeInMB=1", "pulsar=4.0", ""),
        ],
    );
}

#[test]
fn a_negative_ttl_is_harmless_only_on_a_declared_recent_release() {
    let ttl = "ttlDurationDefaultInSeconds=-1";
    expect(
        "message-ttl-negative",
        &[(ttl, "pulsar=4.0.6", "warning"), (ttl, "pulsar=4.0.7", "note"), (ttl, "", "warning")],
    );
}

#[test]
fn retention_advice_never_lifts_both_limits() {
    let advice = |settings| help(&broker(settings), "retention-half-zero");
    assert!(advice("defaultRetentionSizeInMB=1024").ends_with("Set `defaultRetentionTimeInMinutes=-1`."));
    assert!(!advice("defaultRetentionSizeInMB=-1").contains("Set `"));
    let offloaded =
        "defaultRetentionSizeInMB=-1 defaultRetentionTimeInMinutes=-1 managedLedgerOffloadDriver=aws-s3";
    expect("retention-unbounded", &[(offloaded, "", "")]);
}

#[test]
fn quorum_advice_keeps_what_was_written() {
    let advice = |settings| help(&broker(settings), "ledger-quorum-order");
    assert!(
        advice("managedLedgerDefaultWriteQuorum=3").ends_with("Set `managedLedgerDefaultEnsembleSize=3`.")
    );
    assert!(
        advice("managedLedgerDefaultEnsembleSize=1")
            .ends_with("Set `managedLedgerDefaultWriteQuorum=1` and `managedLedgerDefaultAckQuorum=1`.")
    );
}

#[test]
fn the_ensemble_is_compared_with_the_bookies() {
    let striped = format!("{} bookkeeper_opportunisticStriping=true", quorum(3, 2, 2));
    expect(
        "ensemble-over-bookies",
        &[
            ("", "bookies=1 environment=development", "error"),
            ("", "bookies=2", ""),
            ("", "bookies=0", ""),
            (&striped, "bookies=2", ""),
        ],
    );
    expect(
        "ensemble-without-spare",
        &[
            ("", "bookies=2", "warning"),
            ("", "bookies=2 environment=development", ""),
            (&quorum(1, 1, 1), "bookies=1", ""),
        ],
    );
    expect("ledger-quorum-single", &[(&quorum(2, 2, 1), "", "warning"), (&quorum(1, 2, 1), "", "")]);
}

#[test]
fn unset_caches_follow_direct_memory() {
    let project = broker("managedLedgerCacheSizeMB=");
    let direct = |size| {
        project.write("pulsar_env.sh", format!("PULSAR_MEM=\"-Xmx1g -XX:MaxDirectMemorySize={size}\""))
    };
    let shown = |key| project.shown("pulsar-broker", key, "");
    direct("4g");
    assert_eq!(shown("managedLedgerCacheSizeMB"), ["819 derived"]);
    assert_eq!(shown("maxMessagePublishBufferSizeInMB"), ["2048 derived"]);
    direct("256m");
    assert_eq!(shown("managedLedgerCacheSizeMB"), ["64 derived"]);
    assert_eq!(levels(&project, "broker-caches-over-direct-memory", ""), "");
    direct("128m");
    assert_eq!(levels(&project, "broker-caches-over-direct-memory", ""), "warning");
    expect("broker-caches-over-direct-memory", &[("managedLedgerCacheSizeMB=99999", "", "")]);
}

#[test]
fn a_frame_short_only_of_its_padding_is_a_note() {
    for (settings, frame, wanted) in [
        ("", "", ""),
        ("maxMessageSize=5242880", "", "note"),
        ("", "nettyMaxFrameSizeBytes=1048576", "warning"),
    ] {
        let project = broker(settings);
        project.write("bookkeeper.conf", format!("{BOOKIE}{frame}"));
        assert_eq!(levels(&project, "message-over-bookie-frame", ""), wanted, "{settings} {frame}");
    }
}

#[test]
fn the_minimum_rollover_time_has_a_limit_of_its_own() {
    let times = |min| {
        format!(
            "managedLedgerMinLedgerRolloverTimeMinutes={min} managedLedgerMaxLedgerRolloverTimeMinutes=600"
        )
    };
    expect("ledger-rollover-order", &[(&times(240), "", ""), (&times(241), "", "error")]);
}

#[test]
fn a_blank_port_is_no_port() {
    assert_eq!(broker("webServicePort=").shown("pulsar-broker", "webServicePort", ""), [" written"]);
    let bound = "webServicePort= bindAddresses=in:http://0.0.0.0:8080";
    expect(
        "service-port-missing",
        &[
            (bound, "pulsar=4.2", "warning"),
            (bound, "pulsar=5.0", ""),
            ("webServicePort= webServicePortTls=${PORT}", "", ""),
            ("brokerServicePort=", "pulsar=2.8", "warning"),
            ("brokerServicePort=", "pulsar=2.9", ""),
        ],
    );
}

#[test]
fn split_algorithms_are_those_of_the_release() {
    let listed = "supportedNamespaceBundleSplitAlgorithms=range_equally_divide,flow_or_qps_equally_divide,";
    expect(
        "bundle-split-algorithm-unsupported",
        &[(listed, "pulsar=2.11", "error"), (listed, "pulsar=3.0", "")],
    );
}

#[test]
fn listeners_are_judged_as_the_release_parses_them() {
    let listed = "advertisedListeners=in:pulsar://b1:6650";
    let three = format!("{listed},in:pulsar+ssl://b1:6651,in:http://b1:8080");
    expect(
        "pulsar-listeners-invalid",
        &[
            (&three, "pulsar=4.0", "error"),
            (&three, "pulsar=5.0", ""),
            (&format!("{listed} internalListenerName=out"), "pulsar=4.0", "error"),
            (&format!("{listed} internalListenerName=out"), "pulsar=5.0", ""),
            (&format!("{listed} advertisedAddress=b1"), "pulsar=2.8", "error"),
            (&format!("{listed} advertisedAddress=b1"), "pulsar=2.9", ""),
            (&format!("{listed},out:pulsar://${{HOST}}:6650"), "pulsar=4.0", ""),
            ("advertisedListeners=pulsar://b1:6650", "pulsar=4.0", "warning"),
        ],
    );
}

#[test]
fn an_anonymous_role_stands_in_for_the_broker_s_credentials() {
    let settings = "authenticationEnabled=true authenticationProviders=a.B anonymousUserRole=";
    expect("broker-credentials-missing", &[(settings, "", "warning"), (&format!("{settings}guest"), "", "")]);
}

#[test]
fn the_exit_flag_is_lost_only_where_the_stock_value_is_replaced() {
    for (line, version, wanted) in [
        ("PULSAR_EXTRA_OPTS=-Da=b", "4.0.6", "note"),
        ("PULSAR_EXTRA_OPTS=-Da=b", "4.2", ""),
        ("PULSAR_EXTRA_OPTS=-Dpulsar.allocator.exit_on_oom=false", "4.0.6", ""),
        ("PULSAR_GC_LOG=-Da=b", "4.0.6", ""),
    ] {
        let project = Project::new(&[("broker.env", &format!("PULSAR_MEM=-Xmx2g\n{line}\n"))]);
        assert_eq!(levels(&project, "exit-on-oom-lost", &format!("pulsar={version}")), wanted, "{line}");
    }
}

#[test]
fn inactive_topics_are_closed_in_one_mode_only() {
    let settings = "brokerCloseInactiveTopicsEnabled=true brokerDeleteInactiveTopicsEnabled=false \
                    brokerDeleteInactiveTopicsMode=delete_when_subscriptions_caught_up";
    expect("inactive-topics-conflict", &[(settings, "pulsar=5.0", "error"), (settings, "pulsar=4.2", "")]);
}
