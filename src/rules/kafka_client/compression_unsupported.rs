//! The client is too old for its compression codec.

use crate::knowledge::keys::producer::COMPRESSION_TYPE;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if cx.get(COMPRESSION_TYPE)? != "zstd" || cx.version(Product::Kafka).since("2.1") {
        return Ok(());
    }
    cx.report(
        Report::new("zstd needs a client of Kafka 2.1 or later")
            .at(COMPRESSION_TYPE)
            .help("The client refuses to build this producer.")
            .set(COMPRESSION_TYPE, "lz4".to_owned()),
    )
}
