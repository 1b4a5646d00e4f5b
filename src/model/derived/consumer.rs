//! A Kafka consumer's derived values.

use super::Derived;
use crate::knowledge::Product;
use crate::knowledge::keys::consumer::{ENABLE_AUTO_COMMIT, GROUP_ID};
use crate::model::Reader;

pub(super) fn derive(consumer: &Reader, key: &str) -> Derived {
    let nowhere_to_commit = || !consumer.is_set(GROUP_ID) && consumer.version(Product::Kafka).since("2.2");
    Ok((key == ENABLE_AUTO_COMMIT.name && nowhere_to_commit()).then(|| false.to_string()))
}
