//! Fuzzes `lifescope check`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescope::fuzzing::check_recording(bytes));
