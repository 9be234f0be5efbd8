//! What `info` and a census print: the same bytes every time, within `--memory`.

#[path = "support/command.rs"]
mod command;

use command::{json, lifescope, stdout};
use serde_json::{Value, json};

/// As RLE, a square of so many blocks a side.
fn block_field(side: usize) -> String {
    let row = "2o2b".repeat(side);
    format!("x = 0, y = 0\n{}!\n", format!("{row}${row}3$\n").repeat(side))
}

#[test]
fn an_answer_is_the_same_on_any_engine_and_any_number_of_threads() {
    let command = "info puffer-train rabbits --search 3000 --json";
    let wanted = stdout(command);
    for (flags, threads) in [("--engine hashlife", "1"), ("--engine tiles", "5")] {
        let mut other = lifescope(&format!("{command} {flags}"));
        other.env("RAYON_NUM_THREADS", threads).env("LIFESCOPE_SIMD", "portable");
        other.assert().success().stdout(wanted.clone());
    }
}

#[test]
fn with_too_little_memory_info_gives_the_basic_facts_and_a_census_refuses() {
    let done =
        lifescope("info - --json --memory 16M").write_stdin(block_field(300)).assert().success();
    let report: Value = serde_json::from_slice(&done.get_output().stdout).unwrap();
    assert_eq!([&report["population"], &report["kind"]], [&json!(360_000), &json!("still life")]);
    assert_eq!(report["census"], Value::Null);
    assert!(String::from_utf8_lossy(&done.get_output().stderr).contains("--memory"));

    let mut census = lifescope("run - --print census --memory 16M");
    let refused = census.write_stdin(block_field(300)).assert().code(1);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("--memory"));
}

#[test]
fn the_anatomy_of_an_oscillator_is_null_for_anything_else() {
    let anatomy = |name: &str| {
        let report = json(&format!("info {name} --json"));
        json!(["rotor", "stator", "volatility", "mod"].map(|field| &report[field]))
    };
    assert_eq!(anatomy("blinker"), json!([4, 1, 0.8, 1]));
    assert_eq!(anatomy("glider"), json!([null, null, null, 2]));
    assert_eq!(anatomy("gosper-gun"), json!([null, null, null, null]));
}

#[test]
fn a_trend_is_given_only_where_nothing_is_proven() {
    let trend = |name: &str| json(&format!("info {name} --json --search 600"))["trend"].clone();
    assert!((trend("maze").as_f64().unwrap() - 2.0).abs() < 0.2);
    assert_eq!([trend("gosper-gun"), trend("acorn")], [Value::Null, Value::Null]);
}
