//! Boundaries and guards of the bookie's rules.

use crate::support::Project;

const DB: &str = "ledgerStorageClass=org.apache.bookkeeper.bookie.storage.ldb.DbLedgerStorage\n";

/// The levels of a rule's findings on a file.
fn levels(rule: &str, conf: &str, args: &str) -> Vec<String> {
    let found = Project::new(&[("bookkeeper.conf", conf)]).findings_of(rule, args);
    found.iter().map(|it| it.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn a_high_low_water_mark_is_refused_from_4_15_1() {
    let on = |args| levels("disk-threshold-invalid", "diskUsageLwmThreshold=0.97\n", args);
    assert_eq!(on("--assume bookkeeper=4.15.0"), ["warning"]);
    assert_eq!(on("--assume bookkeeper=4.15.1"), ["error"]);
    assert_eq!(on(""), ["warning"]);
}

#[test]
fn a_percentage_for_the_full_threshold_is_one_finding() {
    let conf = "diskUsageThreshold=95\ndiskUsageWarnThreshold=96\n";
    assert_eq!(levels("disk-threshold-invalid", conf, ""), ["error"]);
}

#[test]
fn releases_differ_in_which_compaction_intervals_they_refuse() {
    let refused = |conf, version| {
        !levels("compaction-invalid", conf, &format!("--assume bookkeeper={version}")).is_empty()
    };
    let versions = ["4.14.5", "4.14.6", "4.15.0", "4.15.5", "4.16.0"];
    assert_eq!(
        versions.map(|it| refused("minorCompactionInterval=0\n", it)),
        [false, true, false, true, false]
    );
    assert_eq!(
        versions.map(|it| refused("minorCompactionInterval=600\n", it)),
        [true, false, true, false, false]
    );
}

#[test]
fn one_long_gc_wait_is_one_finding() {
    assert_eq!(levels("compaction-invalid", "gcWaitTime=90000000\n", ""), ["error"]);
}

#[test]
fn an_entry_log_per_ledger_needs_no_compaction() {
    let conf = "minorCompactionThreshold=0\nmajorCompactionThreshold=0\nentryLogPerLedgerEnabled=true\n";
    assert!(levels("compaction-off", conf, "").is_empty());
}

#[test]
fn only_a_written_unmounted_directory_under_tmp_is_ephemeral() {
    let conf = "journalDirectory=/tmp/journal\n";
    assert_eq!(levels("data-ephemeral", conf, ""), ["warning"]);
    assert!(levels("data-ephemeral", conf, "--assume mounts=/tmp/journal").is_empty());
    assert!(levels("data-ephemeral", "journalDirectory=/tmpdata/journal\n", "").is_empty());
}

#[test]
fn a_shipped_journal_directory_may_be_overruled() {
    let conf = "journalDirectory=data/bookkeeper/journal\njournalDirectories=/mnt/journal\n";
    assert!(levels("journal-directory-shadowed", conf, "").is_empty());
}

#[test]
fn an_unset_cache_takes_a_quarter_of_direct_memory() {
    let with = |class: &str, megabytes: u32| {
        let conf = format!("{class}dbStorage_writeCacheMaxSizeMb={megabytes}\n");
        Project::new(&[
            ("bookkeeper.conf", &conf),
            ("bkenv.sh", "BOOKIE_MEM=-XX:MaxDirectMemorySize=1000m\n"),
        ])
        .findings_of("bookie-caches-over-direct-memory", "")
    };
    assert!(with(DB, 550).is_empty());
    assert_eq!(with(DB, 749), ["warning bookie-caches-over-direct-memory bookkeeper.conf:2"]);
    assert_eq!(with(DB, 750), ["error bookie-caches-over-direct-memory bookkeeper.conf:2"]);
    assert_eq!(with(DB, 751), ["error bookie-caches-over-direct-memory bookkeeper.conf:2"]);
    assert!(with("", 751).is_empty());
}

#[test]
fn a_blank_journal_list_falls_back_on_the_single_directory() {
    let project = Project::new(&[("bookkeeper.conf", "journalDirectories=\njournalDirectory=/mnt/j\n")]);
    assert_eq!(project.shown("bookie", "journalDirectories", ""), ["/mnt/j derived"]);
}

#[test]
fn directory_lists_join_across_lines_and_split_at_an_escaped_comma() {
    let project = Project::new(&[("bookkeeper.conf", "indexDirectories=/a\\,/b\nindexDirectories=/c\n")]);
    assert_eq!(project.shown("bookie", "indexDirectories", ""), ["/a,/b,/c written"]);
}
