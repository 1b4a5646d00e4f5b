//! What one source (a flag, a comment, a scope, a pom) says about a component.

use std::collections::BTreeMap;

use super::{Facts, Kind};
use crate::knowledge::charts::Chart;
use crate::knowledge::{Product, Version};

#[derive(Clone, Default)]
pub struct Declared {
    pub versions: BTreeMap<Product, Version>,
    /// The build picks a Kafka client whose version we cannot read, so Boot's own says nothing.
    pub kafka_replaced: bool,
    pub facts: Facts,
    /// The kind that a file is to be read as.
    pub kind: Option<Kind>,
    /// The Helm chart that a values file belongs to.
    pub chart: Option<Chart>,
    /// Components with one deployment name are judged together, wherever their files are.
    pub deployment: Option<String>,
}

impl Declared {
    /// Takes whatever `stronger` states.
    pub fn overlay(&mut self, stronger: &Declared) {
        self.versions.extend(&stronger.versions);
        self.kafka_replaced |= stronger.kafka_replaced;
        self.facts.overlay(&stronger.facts);
        self.kind = stronger.kind.or(self.kind);
        self.chart = stronger.chart.or(self.chart);
        self.deployment = stronger.deployment.clone().or(self.deployment.take());
    }
}
