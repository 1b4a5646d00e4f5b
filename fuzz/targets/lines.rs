#![no_main]

use libfuzzer_sys::fuzz_target;
use mqlint_fuzz::{lines, start};

fuzz_target!(init: start("lines", lines::seeds), |data: &[u8]| lines::run(data));
