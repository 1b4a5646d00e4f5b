//! Baselines, and findings since a revision.

mod baseline;
mod since;

use crate::support::{CONSUMER, Project};

/// A consumer with one error, which rests on `heartbeat`.
fn consumer(heartbeat: u32) -> String {
    format!("{CONSUMER}session.timeout.ms=10000\nheartbeat.interval.ms={heartbeat}\n")
}

/// The files that have findings, each once.
fn files(project: &Project, args: &str) -> Vec<String> {
    let path = |finding: &String| finding.split([' ', ':']).nth(2).unwrap().to_owned();
    let mut paths: Vec<String> = project.findings(args).iter().map(path).collect();
    paths.dedup();
    paths
}

#[track_caller]
fn refuses(project: &Project, args: &str, advice: &str) {
    let run = project.run(&format!("check {args}"));
    assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{}", run.stderr);
    assert!(run.stderr.contains(advice), "{}", run.stderr);
}

const NONE: [&str; 0] = [];
