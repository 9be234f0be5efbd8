//! Times whole runs of lifescope, beside bgolly where that is installed, and prints a table.
//!
//! `cargo bench --bench race -- [NAME...]` runs the named workloads, or else the usual ones.
//! Those that end in `x10` have ten times the cells.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const LIFESCOPE: &str = env!("CARGO_BIN_EXE_lifescope");
const DEBIAN_PATTERNS: &str = "/usr/share/golly/Patterns";
const RUNS: usize = 5;

enum Source {
    /// Its density, size and rule.
    Soup(&'static str, &'static str, &'static str),
    /// A file of Golly's collection.
    Golly(&'static str),
}

use Source::{Golly, Soup};

/// Each with its generations, and the algorithm of bgolly that is best for it.
#[rustfmt::skip]
const WORKLOADS: [(&str, Source, u64, &str); 11] = [
    ("board", Soup("50%", "78x22", "B34/S34:T78,22"), 50_000, "QuickLife"),
    ("torus", Soup("50%", "1024x1024", "B3/S23:T1024,1024"), 1000, "QuickLife"),
    ("plane", Soup("50%", "1024x1024", "B3/S23"), 10_000, "QuickLife"),
    ("hex", Soup("50%", "28x28", "B2/S12H"), 2000, "QuickLife"),
    ("generations", Soup("30%", "512x512", "/2/3:T512,512"), 500, "Generations"),
    ("isotropic", Soup("50%", "512x512", "B3/S2-i34q:T512,512"), 1000, "QuickLife"),
    ("turing", Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 30, "HashLife"),
    ("metapixel", Golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 30, "HashLife"),
    ("torus-x10", Soup("50%", "3238x3238", "B3/S23:T3238,3238"), 1000, "QuickLife"),
    ("plane-x10", Soup("50%", "3238x3238", "B3/S23"), 10_000, "QuickLife"),
    ("hex-x10", Soup("50%", "28x28", "B2/S12H"), 6325, "QuickLife"),
];

struct Cost {
    seconds: f64,
    mebibytes: f64,
}

fn cost(command: &mut Command) -> Option<Cost> {
    let started = Instant::now();
    let usage = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?.wait4().ok()?;
    assert!(usage.status.success(), "{command:?} failed");
    Some(Cost {
        seconds: started.elapsed().as_secs_f64(),
        mebibytes: usage.rusage.maxrss as f64 / f64::from(1 << 20),
    })
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn file_of(source: &Source, scratch: &Path) -> Option<PathBuf> {
    match *source {
        Golly(name) => {
            let folder = std::env::var_os("GOLLY_PATTERNS").unwrap_or(DEBIAN_PATTERNS.into());
            Some(Path::new(&folder).join(name)).filter(|path| path.exists())
        }
        Soup(density, size, rule) => {
            let (path, mut make) = (scratch.join("soup.rle"), Command::new(LIFESCOPE));
            make.args(["run", "--seed", "1", "--soup", density, "--size", size, "--rule", rule]);
            make.args((!rule.contains(':')).then_some("--grid=infinite"));
            cost(make.arg("--output").arg(&path)).map(|_| path)
        }
    }
}

/// The last word that a command prints, as digits.
fn last_number(command: &mut Command) -> Option<String> {
    let printed = String::from_utf8(command.output().ok()?.stdout).ok()?;
    let line =
        printed.lines().find(|line| line.starts_with("population")).or(printed.lines().last())?;
    Some(line.split(' ').next_back()?.replace(',', ""))
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let scratch = tempfile::tempdir().unwrap();
    println!(
        "| workload | lifescope s | bgolly s | ratio | lifescope MiB | bgolly MiB |\n|---|--:|--:|--:|--:|--:|"
    );
    for (name, source, generations, algorithm) in &WORKLOADS {
        if !wanted.iter().any(|word| word == name) && (!wanted.is_empty() || name.ends_with("x10"))
        {
            continue;
        }
        let Some(path) = file_of(source, scratch.path()) else {
            println!("| {name} | needs Golly's patterns | | | | |");
            continue;
        };
        let steps = generations.to_string();
        let mut ours = Command::new(LIFESCOPE);
        ours.arg("run").arg(&path).args(["--steps", &steps]);
        let bgolly = |more: [&str; 2]| {
            let mut command = Command::new("bgolly");
            command.args(["-a", algorithm, "-M", "2000", "-m", &steps]).args(more).arg(&path);
            command
        };
        if let Some(population) = last_number(&mut bgolly(["-i", &steps])) {
            assert_eq!(last_number(&mut ours), Some(population), "{name}: the populations differ");
        }
        let runs = (0..RUNS).map(|_| (cost(&mut ours), cost(&mut bgolly(["-q", "-q"]))));
        let (ours, theirs): (Vec<_>, Vec<_>) = runs.unzip();
        let summary = |costs: Vec<Option<Cost>>| {
            let (seconds, mebibytes) =
                costs.iter().flatten().map(|cost| (cost.seconds, cost.mebibytes)).unzip();
            Cost { seconds: median(seconds), mebibytes: median(mebibytes) }
        };
        let (ours, theirs) = (summary(ours), summary(theirs));
        let row = format!(
            "| {name} | {:.4} | {:.2} | {:.1} | {:.0} | {:.0} |",
            ours.seconds,
            theirs.seconds,
            theirs.seconds / ours.seconds,
            ours.mebibytes,
            theirs.mebibytes
        );
        println!("{}", row.replace("NaN", "-"));
    }
}
