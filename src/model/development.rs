//! Tells a development setup from one that has to survive faults.

use std::path::Path;

use super::{Component, Environment, facts};
use crate::source::relative;

const WORDS: &[&str] = &[
    "dev",
    "develop",
    "development",
    "local",
    "localhost",
    "test",
    "tests",
    "testing",
    "it",
    "e2e",
    "tck",
    "ci",
    "demo",
    "demos",
    "example",
    "examples",
    "sample",
    "samples",
    "minikube",
    "quickstart",
    "quickstarts",
    "sandbox",
    "tutorial",
    "tutorials",
    "playground",
];

/// Keys that say where the rest of the system is.
const ADDRESS_KEYS: &[&str] = &[
    "bootstrap.servers",
    "spring.kafka.bootstrap-servers",
    "listeners",
    "advertised.listeners",
    "zookeeper.connect",
    "controller.quorum.voters",
    "controller.quorum.bootstrap.servers",
    "metadataStoreUrl",
    "zookeeperServers",
    "advertisedAddress",
    "metadataServiceUri",
    "zkServers",
];

/// Why the component is taken for development, or `None` in production.
pub(super) fn reason(component: &Component, root: &Path) -> Option<String> {
    if let Some(declared) = (facts::ENVIRONMENT.get)(component.facts()) {
        return (declared.value == Environment::Development).then(|| "declared".into());
    }
    let path = &component.anchor.file.path;
    let in_path = || path.starts_with(root).then(|| word_in(&relative(path, root))).flatten();
    (component.development.clone())
        .or_else(|| Some(format!("\"{}\" in the profile", word_in(component.profile.as_ref()?)?)))
        .or_else(|| Some(format!("\"{}\" in the path", in_path()?)))
        .or_else(|| only_loopback(component).then(|| "only loopback addresses".into()))
}

fn word_in(text: &str) -> Option<&'static str> {
    // `com/example` is a Java package and says nothing of the environment.
    let text = text.replace("com/example/", "").replace("org/example/", "");
    let mut words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.find_map(|word| WORDS.iter().copied().find(|known| known.eq_ignore_ascii_case(word)))
}

fn only_loopback(component: &Component) -> bool {
    let assignments =
        ADDRESS_KEYS.iter().filter_map(|key| component.winner(key)).filter(|it| !it.is_builtin());
    let mut any = false;
    for assignment in assignments {
        // `${HOST:localhost}` is there to be overridden.
        if assignment.value.doubt().is_some() {
            return false;
        }
        for host in assignment.value.split([',', ';']).map(super::value::host) {
            match host {
                "" | "0.0.0.0" | "[::]" => {}
                _ if super::value::is_loopback(host) => any = true,
                _ => return false,
            }
        }
    }
    any
}
