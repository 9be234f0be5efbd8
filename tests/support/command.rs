//! The real binary, without a terminal.

use assert_cmd::Command;
use serde_json::Value;

/// The arguments are split at spaces.
pub fn lifescope(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifescope"));
    command.args(arguments.split_whitespace());
    command
}

#[track_caller]
pub fn stdout(arguments: &str) -> String {
    String::from_utf8(lifescope(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

#[track_caller]
pub fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(arguments)).unwrap()
}
