//! Runs every file of Golly's collection beside bgolly, and lists those on which lifescope is slower.
//!
//! `cargo bench --bench collection -- [TEXT...]` runs the files whose path has any of the texts,
//! or else all of them. Each of bgolly's algorithms gets a second, or `ALLOWANCE` seconds,
//! to go as far as it can, in steps that double. Lifescope then goes as far as the best one did.

mod support;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use support::{LIFESCOPE, golly_folder, wanted_names};

const ALGORITHMS: [&str; 5] =
    ["QuickLife", "HashLife", "Generations", "Larger than Life", "RuleLoader"];
const LAST_GENERATION: u64 = 1 << 30;
/// Lifescope is stopped once it has had so many times bgolly's allowance.
const PATIENCE: u32 = 5;
/// Below this, starting the process and reading the rule are much of bgolly's time.
const TOO_SHORT_TO_JUDGE: Duration = Duration::from_millis(100);

/// A line that a program printed, and how long after its start.
struct Line {
    text: String,
    time: Duration,
}

/// How far bgolly came.
struct Reached {
    algorithm: &'static str,
    generations: u64,
    population: u128,
    time: Duration,
}

/// What a command prints until it ends, or is stopped at the limit.
fn lines_within(command: &mut Command, limit: Duration) -> Vec<Line> {
    let started = Instant::now();
    let mut child =
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("it is installed");
    let output = BufReader::new(child.stdout.take().unwrap());
    let (sender, receiver) = mpsc::channel();
    let reader = std::thread::spawn(move || {
        let mut lines = Vec::new();
        for text in output.lines().map_while(Result::ok) {
            lines.push(Line { text, time: started.elapsed() });
        }
        sender.send(()).unwrap();
        lines
    });
    if receiver.recv_timeout(limit).is_err() {
        child.kill().unwrap();
    }
    child.wait().unwrap();
    reader.join().unwrap()
}

fn number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.trim().replace(',', "").parse().ok()
}

/// `None` if the algorithm does not take the file.
fn run_bgolly(path: &Path, algorithm: &'static str, limit: Duration) -> Option<Reached> {
    let mut command = support::bgolly(algorithm, LAST_GENERATION);
    let lines = lines_within(command.arg("-2").arg(path), limit);
    let mut reports = lines.iter().filter_map(|line| {
        let (generation, population) = line.text.split_once(": ")?;
        Some((number::<u64>(generation)?, number(population)?, line.time))
    });
    let (first, _, _) = reports.next()?;
    let (last, population, time) = reports.next_back()?;
    Some(Reached { algorithm, generations: last - first, population, time })
}

/// The time that lifescope takes, or `None` if it refuses the file or is stopped.
fn run_lifescope(path: &Path, reached: &Reached, limit: Duration) -> Option<Duration> {
    let mut command = Command::new(LIFESCOPE);
    command.arg("run").arg(path).args(["--steps", &reached.generations.to_string()]);
    let lines = lines_within(command.arg("--rules").arg(golly_folder("Rules")), limit);
    let line = lines.iter().find(|line| line.text.starts_with("population"))?;
    // Golly counts the marks of a History rule, and lifescope does not.
    let has_marks =
        lines.iter().any(|line| line.text.starts_with("rule") && line.text.contains("History"));
    let population: u128 = number(line.text.strip_prefix("population")?)?;
    if !has_marks && population != reached.population {
        println!(
            "{}: population {population}, where bgolly has {}",
            path.display(),
            reached.population
        );
    }
    Some(line.time)
}

fn files_under(folder: &Path, files: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).expect("Golly's patterns are installed") {
        let path = entry.unwrap().path();
        let is_pattern = path.extension().is_some_and(|ending| {
            ["rle", "mc", "mcl", "lif", "gz"].iter().any(|known| ending == *known)
        });
        if path.is_dir() {
            files_under(&path, files);
        } else if is_pattern {
            files.push(path);
        }
    }
}

fn main() {
    let seconds =
        std::env::var("ALLOWANCE").map_or(1.0, |text| text.parse().expect("ALLOWANCE is a number"));
    let limit = Duration::from_secs_f64(seconds);
    let folder = golly_folder("Patterns");
    let wanted = wanted_names();
    let mut files = Vec::new();
    files_under(&folder, &mut files);
    files.retain(|path| {
        wanted.is_empty() || wanted.iter().any(|text| path.to_string_lossy().contains(text))
    });
    files.sort();

    println!("| file | generations | bgolly's algorithm | bgolly s | lifescope s | ratio |");
    println!("|---|--:|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    let mut slower = Vec::new();
    for path in &files {
        let runs =
            ALGORITHMS.into_iter().filter_map(|algorithm| run_bgolly(path, algorithm, limit));
        let Some(best) = runs.max_by_key(|run| (run.generations, std::cmp::Reverse(run.time)))
        else {
            continue;
        };
        let time = run_lifescope(path, &best, PATIENCE * limit).unwrap_or(PATIENCE * limit);
        let ratio = best.time.as_secs_f64() / time.as_secs_f64();
        let name = path.strip_prefix(&folder).unwrap().display();
        println!(
            "| {name} | {} | {} | {:.3} | {:.3} | {ratio:.2} |",
            best.generations,
            best.algorithm,
            best.time.as_secs_f64(),
            time.as_secs_f64()
        );
        if best.time >= TOO_SHORT_TO_JUDGE {
            ratios.push(ratio);
            if ratio < 1.0 {
                slower.push(format!("{name} ({ratio:.2})"));
            }
        }
    }
    ratios.sort_by(f64::total_cmp);
    if let Some(median) = ratios.get(ratios.len() / 2) {
        println!(
            "\n{} files ran long enough to judge. The median ratio is {median:.1}.",
            ratios.len()
        );
        println!("Lifescope is slower on {}: {}", slower.len(), slower.join(", "));
    }
}
