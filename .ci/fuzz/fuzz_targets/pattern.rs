//! Fuzzes the readers and writers of patterns.
//!
//! `FUZZ_HEADER` goes before each input, to keep the fuzzer in one format's parser, or with
//! `@RULE X`, in that of rule files. `FUZZ_LIVE` stands for `--live`.
#![no_main]

use std::io::Read;
use std::sync::LazyLock;

static HEADER: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_HEADER").unwrap_or_default());

static LIVE: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("FUZZ_LIVE").ok());

/// Runs of millions are within the limits, and take the instrumented build many seconds.
/// A count may have spaces and line breaks in it.
fn has_a_long_run(bytes: &[u8]) -> bool {
    let is_long = |count: &[u8]| {
        let digits = count.iter().filter(|byte| byte.is_ascii_digit());
        (6..=8).contains(&digits.skip_while(|&&digit| digit == b'0').count())
    };
    let counts = bytes.split_inclusive(|byte| byte.is_ascii_alphabetic() || b"*.$".contains(byte));
    counts.filter(|count| count.last().is_some_and(|last| !last.is_ascii_digit())).any(is_long)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !has_a_long_run(bytes) {
        lifescope::fuzzing::check_pattern(HEADER.as_bytes().chain(bytes), LIVE.as_deref());
    }
});
