//! What the fuzz targets found, each cut down to its cause.

use crate::support::{CONSUMER, Project};

#[test]
fn a_fact_may_be_larger_than_64_bits() {
    let facts = "[facts]\nrecord-time = \"18446744073709551615s\"\ncontainer-memory = \"99999999999PiB\"\n";
    let project =
        Project::new(&[("consumer.properties", CONSUMER), ("jvm.options", "-Xmx1g"), ("mqlint.toml", facts)]);
    assert_eq!(project.findings_of("poll-budget-exceeded", "").len(), 1);
    assert!(project.json("tune").is_object());
}
