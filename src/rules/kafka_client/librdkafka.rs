//! Values that librdkafka takes and the Java client refuses. Their files can look the same.

use super::setup;
use crate::knowledge::keys::{consumer, producer};
use crate::knowledge::{Era, Type};
use crate::rules::prelude::*;

const OFFSET_RESETS: [&str; 5] = ["smallest", "beginning", "largest", "end", "error"];
const BOOLEANS: [&str; 4] = ["t", "f", "1", "0"];

/// Whether the client may be librdkafka, and that would take the value.
pub fn may_accept(client: &Reader, key: &str, era: &Era, text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let takes = match key {
        _ if key == consumer::AUTO_OFFSET_RESET.name => OFFSET_RESETS.contains(&text.as_str()),
        _ if key == producer::LINGER_MS.name => {
            text.contains('.') && text.parse().is_ok_and(|ms: f64| ms >= 0.0)
        }
        _ => era.value_type == Some(Type::Boolean) && BOOLEANS.contains(&text.as_str()),
    };
    takes && !setup::surely_java(client)
}
