//! Times `lifescope check` on 100,000 boards of 78×22, and gives its peak memory.
//!
//! `cargo bench --bench check`. It fails if a case takes more than 5 s or 50 MiB.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use wait4::Wait4;

const LIFESCOPE: &str = env!("CARGO_BIN_EXE_lifescope");
const BOARDS: usize = 100_000;
const MAX_SECONDS: f64 = 5.0;
const MAX_MEBIBYTES: f64 = 50.0;

/// A recording, and how its cells are respelt.
struct Case {
    name: &'static str,
    world: &'static str,
    dead: &'static str,
    alive: &'static str,
}

const SOUP: &str = "--soup 35% --seed 1 --grid torus";
const CASES: [Case; 5] = [
    Case { name: "a soup on a torus", world: SOUP, dead: ".", alive: "*" },
    Case { name: "the same, in spaced digits", world: SOUP, dead: "0 ", alive: "1 " },
    Case { name: "the same, in colour", world: SOUP, dead: " ", alive: "\x1b[32m█\x1b[0m" },
    // No grid and few bugs are ever ruled out, so these take the most work.
    Case { name: "a pulsar", world: "pulsar --size 78x22", dead: ".", alive: "*" },
    Case { name: "a block", world: "block --size 78x22", dead: ".", alive: "*" },
];

/// Writes the recording to a file first, so that making it is not timed.
fn record(case: &Case) -> File {
    let mut run = Command::new(LIFESCOPE);
    run.args(["run", "--print", "listing", "--steps", &(BOARDS - 1).to_string()]);
    let mut run = run.args(case.world.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    let mut file = BufWriter::new(tempfile::tempfile().unwrap());
    for line in BufReader::new(run.stdout.take().unwrap()).lines() {
        let line = line.unwrap().replace('.', case.dead).replace('*', case.alive);
        writeln!(file, "{line}").unwrap();
    }
    assert!(run.wait().unwrap().success());
    let mut file = file.into_inner().unwrap();
    file.rewind().unwrap();
    file
}

fn main() -> ExitCode {
    let mut is_within_limits = true;
    println!("| recording | s | CPU s | MiB |\n|---|--:|--:|--:|");
    for case in &CASES {
        let mut check = Command::new(LIFESCOPE);
        check.args(["check", "-", "--json"]).stdin(record(case)).stdout(Stdio::piped());
        let started = Instant::now();
        let mut check = check.spawn().unwrap();
        let report: serde_json::Value =
            serde_json::from_reader(check.stdout.take().unwrap()).unwrap();
        let usage = check.wait4().unwrap().rusage;
        let seconds = started.elapsed().as_secs_f64();
        assert!(report["agrees"] == true && report["boards"] == BOARDS, "{report}");
        let cpu = (usage.utime + usage.stime).as_secs_f64();
        let mebibytes = usage.maxrss as f64 / f64::from(1 << 20);
        println!("| {} | {seconds:.2} | {cpu:.2} | {mebibytes:.1} |", case.name);
        is_within_limits &= seconds <= MAX_SECONDS && mebibytes <= MAX_MEBIBYTES;
    }
    if is_within_limits { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
