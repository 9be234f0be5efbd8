//! Fuzzes the parsers of rules and numbers.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| lifescope::fuzzing::check_rule(text));
