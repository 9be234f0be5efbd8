//! Times the reading of each kind of text, and gives its peak memory, at 3 MB and at ten times that.
//!
//! `cargo bench --bench read`. It fails if ten times the text takes over 20 times the time or memory.

use std::io::{Seek, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use oorandom::Rand32;
use wait4::Wait4;

const LIFESCOPE: &str = env!("CARGO_BIN_EXE_lifescope");
const USUAL_BYTES: usize = 3_000_000;
const MAX_GROWTH: f64 = 20.0;

/// A text: its start, a piece that is made again and again, and its end.
struct Case {
    name: &'static str,
    start: &'static str,
    piece: fn(&mut Rand32) -> String,
    end: &'static str,
}

/// What reading a text has taken.
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

fn row(random: &mut Rand32, symbols: [&str; 2], separator: &str) -> String {
    let cells: Vec<_> = (0..1000).map(|_| symbols[random.rand_range(0..2) as usize]).collect();
    cells.join(separator)
}

fn pair(random: &mut Rand32, separator: &str) -> String {
    format!("{}{separator}{}", random.rand_range(0..4000), random.rand_range(0..4000))
}

const DIGITS: [&str; 2] = ["0", "1"];
const CASES: [Case; 10] = [
    Case {
        name: "RLE",
        start: "x = 0, y = 0\n",
        piece: |it| row(it, ["2bo", "b2o"], "") + "$\n",
        end: "!",
    },
    Case { name: "plaintext", start: "!\n", piece: |it| row(it, [".", "O"], "") + "\n", end: "" },
    Case {
        name: "a drawing on blanks",
        start: "",
        piece: |it| row(it, [" ", "#"], "") + "\n",
        end: "",
    },
    Case { name: "a CSV board", start: "", piece: |it| row(it, DIGITS, ",") + "\n", end: "" },
    Case { name: "Life 1.06", start: "#Life 1.06\n", piece: |it| pair(it, " ") + "\n", end: "" },
    Case { name: "a CSV list", start: "x,y\n", piece: |it| pair(it, ",") + "\n", end: "" },
    Case {
        name: "JSON rows",
        start: "[",
        piece: |it| format!("[{}],", row(it, DIGITS, ",")),
        end: "]",
    },
    Case { name: "one JSON row", start: "[[", piece: |it| row(it, DIGITS, ",") + ",", end: "0]]" },
    Case { name: "a script", start: "#C [[ ", piece: |_| "ZOOM 4 ".into(), end: "]]\n3o!" },
    Case { name: "many entries", start: "", piece: |_| "x = 3, y = 1\n3o!\n".into(), end: "" },
];

fn cost(case: &Case, bytes: usize) -> Cost {
    let mut file = std::io::BufWriter::new(tempfile::tempfile().unwrap());
    let mut random = Rand32::new(1);
    let mut written = 0;
    file.write_all(case.start.as_bytes()).unwrap();
    while written < bytes {
        let piece = (case.piece)(&mut random);
        file.write_all(piece.as_bytes()).unwrap();
        written += piece.len();
    }
    file.write_all(case.end.as_bytes()).unwrap();
    let mut file = file.into_inner().unwrap();
    file.rewind().unwrap();

    let mut run = Command::new(LIFESCOPE);
    run.args(["run", "-", "--entry", "1", "--engine", "hashlife"])
        .stdin(file)
        .stdout(Stdio::null());
    let started = Instant::now();
    let ended = run.spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success(), "{}", case.name);
    let mebibytes = ended.rusage.maxrss as f64 / f64::from(1 << 20);
    Cost { seconds: started.elapsed().as_secs_f64(), mebibytes }
}

fn main() -> ExitCode {
    let mut is_linear = true;
    println!("| text | s, 3 MB | s, 30 MB | MiB, 3 MB | MiB, 30 MB |\n|---|--:|--:|--:|--:|");
    for case in &CASES {
        let (usual, large) = (cost(case, USUAL_BYTES), cost(case, 10 * USUAL_BYTES));
        println!(
            "| {} | {:.2} | {:.2} | {:.0} | {:.0} |",
            case.name, usual.seconds, large.seconds, usual.mebibytes, large.mebibytes
        );
        is_linear &= large.seconds <= MAX_GROWTH * usual.seconds
            && large.mebibytes <= MAX_GROWTH * usual.mebibytes;
    }
    if is_linear { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
