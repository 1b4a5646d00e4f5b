#![no_main]

use libfuzzer_sys::fuzz_target;
use mqlint_fuzz::{start, yaml};

fuzz_target!(init: start("yaml", yaml::seeds), |data: &[u8]| yaml::run(data));
