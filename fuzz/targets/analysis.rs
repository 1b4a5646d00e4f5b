#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use mqlint_fuzz::{analysis, start};

fuzz_target!(init: start("analysis", analysis::seeds), |data: &[u8]| analysis::run(data));

fuzz_mutator!(|data: &mut [u8], size: usize, limit: usize, seed: u32| {
    mqlint_fuzz::mutate::by_line(data, size, limit, seed)
        .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, limit))
});
