#![no_main]

use libfuzzer_sys::fuzz_target;
use mqlint_fuzz::{java, start};

fuzz_target!(init: start("java", java::seeds), |data: &[u8]| java::run(data));
