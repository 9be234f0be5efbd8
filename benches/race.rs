//! Times whole runs of lifescope, beside bgolly where that is installed, and prints a table.
//!
//! `cargo bench --bench race -- [NAME...]` runs the named workloads, or else the usual ones.
//! Those that end in `x10` have ten times the cells. The giants run if `GIANTS` names the folder
//! that holds their files.

mod support;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{LIFESCOPE, bgolly, golly_folder, wanted_names};
use wait4::Wait4;

const RUNS: usize = 5;
/// The workload that prints the population of every generation.
const EVERY: &str = "every";

/// Where a workload's pattern comes from.
enum Source {
    /// Its density, size and rule.
    Soup(&'static str, &'static str, &'static str),
    /// A file of Golly's collection.
    Golly(&'static str),
    /// A file in the folder of giants.
    Giant(&'static str),
}

use Source::{Giant, Golly, Soup};

/// Each with its generations, and the algorithm of bgolly that is best for it.
#[rustfmt::skip]
const WORKLOADS: [(&str, Source, u64, &str); 25] = [
    ("plane", Soup("50%", "1024x1024", "B3/S23"), 10_000, "QuickLife"),
    ("hex", Soup("50%", "28x28", "B2/S12H"), 2000, "QuickLife"),
    ("ash", Soup("50%", "1024x1024", "B3/S2-i34q"), 5000, "QuickLife"),
    (EVERY, Soup("50%", "256x256", "B3/S23"), 30_000, "QuickLife"),
    ("ruler", Golly("Non-Totalistic/infinite-binary-ruler-generator.rle"), 1 << 30, "HashLife"),
    ("oscillators", Golly("Non-Totalistic/JustFriends/oscillators.rle"), 1 << 16, "HashLife"),
    ("pondpuffer", Golly("Non-Totalistic/pondpuffer-spaceship.rle"), 1 << 15, "QuickLife"),
    ("turing", Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 30, "HashLife"),
    ("metapixel", Golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 30, "HashLife"),
    ("wireworld", Golly("WireWorld/primes.mc"), 1 << 20, "RuleLoader"),
    ("loops", Golly("Loops/Evoloop.rle"), 1 << 13, "RuleLoader"),
    ("gemini", Giant("gemini.mc.gz"), 1 << 13, "HashLife"),
    ("demonoid", Giant("0hd-demonoid-p438852.mc.gz"), 1 << 14, "HashLife"),
    ("caterloopillar", Giant("caterloopillar-c17.mc.gz"), 1 << 13, "HashLife"),
    ("knightship", Giant("half-baked-knightship.mc.gz"), 1 << 24, "HashLife"),
    ("mersenne", Giant("mersenne-44497.mc.gz"), 1 << 28, "HashLife"),
    ("larger", Soup("50%", "512x512", "R5,C0,M1,S34..58,B34..45,NM:T512,512"), 500, "Larger than Life"),
    ("board", Soup("50%", "78x22", "B34/S34:T78,22"), 50_000, "QuickLife"),
    ("torus", Soup("50%", "1024x1024", "B3/S23:T1024,1024"), 1000, "QuickLife"),
    ("generations", Soup("30%", "512x512", "/2/3:T512,512"), 500, "Generations"),
    ("isotropic", Soup("50%", "512x512", "B3/S2-i34q:T512,512"), 1000, "QuickLife"),
    ("plane-x10", Soup("50%", "3238x3238", "B3/S23"), 10_000, "QuickLife"),
    ("hex-x10", Soup("50%", "28x28", "B2/S12H"), 6325, "QuickLife"),
    ("larger-x10", Soup("50%", "1619x1619", "R5,C0,M1,S34..58,B34..45,NM:T1619,1619"), 500, "Larger than Life"),
    ("torus-x10", Soup("50%", "3238x3238", "B3/S23:T3238,3238"), 1000, "QuickLife"),
];

/// What a run takes.
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

/// `None` if the program is not installed.
fn cost_of(command: &mut Command) -> Option<Cost> {
    let started = Instant::now();
    let usage = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?.wait4().ok()?;
    assert!(usage.status.success(), "{command:?} failed");
    Some(Cost {
        seconds: started.elapsed().as_secs_f64(),
        mebibytes: usage.rusage.maxrss as f64 / f64::from(1 << 20),
    })
}

/// Not a number if there are no costs.
fn median(costs: &[Cost], measure: fn(&Cost) -> f64) -> f64 {
    let mut values: Vec<f64> = costs.iter().map(measure).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// `None` if it is a file that is not installed.
fn file_of(source: &Source, scratch: &Path) -> Option<PathBuf> {
    let path = match *source {
        Golly(name) => golly_folder("Patterns").join(name),
        Giant(name) => PathBuf::from(std::env::var_os("GIANTS")?).join(name),
        Soup(density, size, rule) => {
            let path = scratch.join("soup.rle");
            let mut make = Command::new(LIFESCOPE);
            make.args(["run", "--seed", "1", "--soup", density, "--size", size, "--rule", rule]);
            if !rule.contains(':') {
                make.arg("--grid=infinite");
            }
            cost_of(make.arg("--output").arg(&path));
            path
        }
    };
    if path.exists() { Some(path) } else { None }
}

/// The digits of the population that lifescope or bgolly prints last.
fn printed_population(command: &mut Command) -> Option<String> {
    let printed = String::from_utf8(command.output().ok()?.stdout).ok()?;
    let summary_line = printed.lines().find(|line| line.starts_with("population"));
    let line = summary_line.or(printed.lines().last())?;
    Some(line.split_whitespace().next_back()?.replace(',', ""))
}

fn race(name: &str, path: &Path, generations: u64, algorithm: &str) {
    let steps = generations.to_string();
    let mut ours = Command::new(LIFESCOPE);
    ours.arg("run").arg(path).args(["--steps", &steps]);
    if algorithm == "RuleLoader" {
        ours.arg("--rules").arg(golly_folder("Rules"));
    }
    let mut theirs = bgolly(algorithm, generations);
    if name == EVERY {
        ours.args(["--print", "populations"]);
        theirs.args(["-i", "1"]).arg(path);
    } else {
        theirs.args(["-q", "-q"]).arg(path);
    }
    if let Some(wanted) =
        printed_population(bgolly(algorithm, generations).args(["-i", &steps]).arg(path))
    {
        assert_eq!(printed_population(&mut ours), Some(wanted), "{name}: the populations differ");
    }

    let mut our_costs = Vec::new();
    let mut their_costs = Vec::new();
    for _ in 0..RUNS {
        our_costs.extend(cost_of(&mut ours));
        their_costs.extend(cost_of(&mut theirs));
    }
    let our_seconds = median(&our_costs, |cost| cost.seconds);
    let their_seconds = median(&their_costs, |cost| cost.seconds);
    let row = format!(
        "| {name} | {our_seconds:.4} | {their_seconds:.2} | {:.1} | {:.0} | {:.0} |",
        their_seconds / our_seconds,
        median(&our_costs, |cost| cost.mebibytes),
        median(&their_costs, |cost| cost.mebibytes),
    );
    println!("{}", row.replace("NaN", "-"));
}

fn main() {
    let wanted = wanted_names();
    let scratch = tempfile::tempdir().unwrap();
    println!("| workload | lifescope s | bgolly s | ratio | lifescope MiB | bgolly MiB |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, source, generations, algorithm) in &WORKLOADS {
        let is_usual = wanted.is_empty() && !name.ends_with("x10");
        if !is_usual && !wanted.iter().any(|word| word == name) {
            continue;
        }
        match file_of(source, scratch.path()) {
            Some(path) => race(name, &path, *generations, algorithm),
            None => println!("| {name} | its file is missing | | | | |"),
        }
    }
}
