//! How the viewer feels, measured through a pseudo-terminal: `cargo bench --bench feel`.

#[expect(dead_code, reason = "only the tests resize, and count bytes")]
#[path = "../tests/support/pty.rs"]
mod pty;

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use pty::Pty;

const BIG_SOUP: &str = "--soup 50% --seed 1 --size 2048x2048";
const EDITED_SOUP: &str = "--soup 50% --seed 1 --size 4096x4096 --memory 256M --paused";
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
const WATCH: Duration = Duration::from_secs(5);

/// With 8×16 pixels to a character, which is what the viewer assumes, this is 1600×912 inside
/// the frame.
const PIXEL_COLUMNS: u16 = 202;
const PIXEL_ROWS: u16 = 59;

/// A viewer, with a folder for whatever it saves.
struct Viewer {
    pty: Pty,
    folder: tempfile::TempDir,
}

fn viewer(arguments: &str, columns: u16, rows: u16) -> Viewer {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut pty = Pty::shell(&format!("exec $L {arguments}"), folder.path(), columns, rows);
    pty.shows("pop ");
    Viewer { pty, folder }
}

/// The milliseconds from each of 40 presses to the screen. `key` shows `effect`, and `back` hides it.
fn key_times(pty: &mut Pty, key: &str, back: &str, effect: &str) -> Vec<f64> {
    let time_of = |press: u64| {
        // Out of step with the frames.
        sleep(Duration::from_millis(20 + press * 7 % 31));
        let started = Instant::now();
        if press.is_multiple_of(2) {
            pty.keys(key).shows(effect)
        } else {
            pty.keys(back).hides(effect)
        };
        started.elapsed().as_secs_f64() * 1e3
    };
    (0..40).map(time_of).collect()
}

fn median_and_worst(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!("{:.0} ms, at worst {:.0}", times[times.len() / 2], times[times.len() - 1])
}

fn latency(pty: &mut Pty, key: &str, effect: &str) -> String {
    median_and_worst(key_times(pty, key, key, effect))
}

/// The mean over half a minute, and the most in one second.
fn byte_rate(pty: &Pty) -> String {
    let mut kilobytes = Vec::new();
    for _ in 0..30 {
        pty.output.lock().unwrap().bytes.clear();
        sleep(Duration::from_secs(1));
        kilobytes.push(pty.output.lock().unwrap().bytes.len() as f64 / 1000.0);
    }
    let mean = kilobytes.iter().sum::<f64>() / kilobytes.len() as f64;
    format!("{mean:.1} kB a second, at most {:.1}", kilobytes.into_iter().fold(0.0, f64::max))
}

/// On Linux, the most that has been resident.
fn peak_memory(pty: &Pty) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{}/status", pty.child.process_id()?)).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(format!("{} MiB", kibibytes >> 10))
}

/// When a viewer last wrote its recovery file.
fn last_recovery(view: &Viewer) -> Option<SystemTime> {
    let files = fs::read_dir(view.folder.path().join("state/lifescope")).ok()?.flatten();
    let mut paths = files.map(|file| file.path());
    let path = paths.find(|path| path.extension().is_some_and(|ending| ending == "mc"))?;
    path.metadata().ok()?.modified().ok()
}

fn frame_rate(pty: &Pty) -> String {
    pty.output.lock().unwrap().bytes.clear();
    sleep(WATCH);
    let bytes = std::mem::take(&mut pty.output.lock().unwrap().bytes);
    let frames = memchr::memmem::find_iter(&bytes, END_OF_FRAME).count();
    format!(
        "{:.0} a second, of {:.1} kB",
        frames as f64 / WATCH.as_secs_f64(),
        bytes.len() as f64 / frames.max(1) as f64 / 1000.0
    )
}

/// On Linux, from the nanoseconds that each thread has run.
fn processor_share(pty: &Pty) -> Option<String> {
    let tasks = format!("/proc/{}/task", pty.child.process_id()?);
    let seconds = || {
        let run = |task: fs::DirEntry| {
            fs::read_to_string(task.path().join("schedstat"))
                .ok()?
                .split(' ')
                .next()?
                .parse::<f64>()
                .ok()
        };
        Some(fs::read_dir(&tasks).ok()?.flatten().filter_map(run).sum::<f64>() / 1e9)
    };
    let before = seconds()?;
    sleep(2 * WATCH);
    Some(format!("{:.2}% of a core", (seconds()? - before) / (2 * WATCH).as_secs_f64() * 100.0))
}

fn row(case: &str, measure: &str, result: &str) {
    println!("| {case} | {measure} | {result} |");
}

/// The interface answers the first key alone, and the second needs a frame from the worker.
fn measure_keys(case: &str, pty: &mut Pty) {
    row(case, "help key", &latency(pty, "?", "step back"));
    row(case, "pause key", &latency(pty, " ", "paused"));
}

fn main() {
    let wanted = std::env::args().nth(1).filter(|word| !word.starts_with('-'));
    let groups: [(&str, fn()); 6] = [
        ("text", measure_text),
        ("pixels", measure_pixels),
        ("explain", measure_explaining),
        ("lines", measure_first_screens),
        ("recovery", measure_recovery),
        ("edits", measure_many_edits),
    ];
    println!("| case | measure | result |\n|---|---|---|");
    for (name, measure) in groups {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            measure();
        }
    }
}

fn measure_text() {
    for (arguments, case) in [("", "the board at 10 a second"), ("--paused", "paused")] {
        let share = processor_share(&viewer(arguments, 80, 24).pty);
        row(case, "processor", share.as_deref().unwrap_or("-"));
    }
    for (grid, case) in
        [("torus", "2048² torus at max"), ("infinite", "2048² soup on the plane at max")]
    {
        let mut view = viewer(&format!("{BIG_SOUP} --grid {grid} --speed max"), 200, 60);
        row(case, "frames", &frame_rate(&view.pty));
        measure_keys(case, &mut view.pty);
    }
    let case = "2048² B34/S34 going to 1e12";
    let mut jumping = viewer(&format!("{BIG_SOUP} --grid infinite --rule B34/S34"), 200, 60);
    jumping.pty.keys("g1e12\r").shows("going to").keys("F");
    row(case, "help key", &latency(&mut jumping.pty, "?", "step back"));
    row(case, "camera key", &latency(jumping.pty.keys("F").hides("following"), "F", "following"));
    drop(jumping);

    let case = "a boiling board over 100 kB/s";
    let mut slow = viewer("--soup 50% --seed 1 --rule B34/S34 --grid torus --speed 200", 80, 24);
    slow.pty.output.lock().unwrap().max_rate = Some(100e3);
    row(case, "frames", &frame_rate(&slow.pty));
    row(case, "pause key", &latency(&mut slow.pty, " ", "paused"));
}

fn measure_pixels() {
    let boiling =
        |size: &str| format!("--soup 50% --seed 1 --rule B34/S34 --grid torus --size {size}");
    let cases = [
        ("a gun", "gosper-gun".to_owned()),
        ("a boiling soup, 4 pixels to a cell", boiling("400x228")),
        ("a boiling soup, a pixel to a cell", boiling("1600x912")),
    ];
    for protocol in ["kitty", "sixel"] {
        for (name, pattern) in &cases {
            let case = format!("{name}, by {protocol}");
            let mut view = viewer(
                &format!("{pattern} --speed 100 --glyphs {protocol}"),
                PIXEL_COLUMNS,
                PIXEL_ROWS,
            );
            row(&case, "frames", &frame_rate(&view.pty));
            row(&case, "pause key", &latency(&mut view.pty, " ", "paused"));
        }
    }
}

fn measure_explaining() {
    let case = "`E` on a full 200×60 window, at 60 a second";
    let boiling = "--soup 50% --seed 1 --rule B34/S34 --grid torus --size fit";
    let mut explained = viewer(&format!("{boiling} --explain --speed 60"), 200, 60);
    row(case, "frames", &frame_rate(&explained.pty));
    row(case, "pause key", &latency(&mut explained.pty, " ", "paused"));
}

fn measure_first_screens() {
    for (arguments, keys, case) in [
        ("", "", "the first screen at 80×24"),
        ("", "\t", "its hex view"),
        ("--speed 10", "\t", "its hex view at 10 a second"),
    ] {
        row(case, "output", &byte_rate(viewer(arguments, 80, 24).pty.keys(keys)));
    }
}

fn measure_recovery() {
    let case = "an edit of a 4096² soup";
    let mut view = viewer(EDITED_SOUP, 200, 60);
    let mut delays = Vec::new();
    let mut help_times = Vec::new();
    let mut speed_times = Vec::new();
    for round in 0..10 {
        let before = last_recovery(&view);
        let edited = SystemTime::now();
        view.pty.keys("e e");
        // The edit itself is over long before its file is written.
        sleep(Duration::from_millis(250));
        while last_recovery(&view) == before {
            if round % 2 == 0 {
                help_times.extend(key_times(&mut view.pty, "?", "?", "step back"));
            } else {
                speed_times.extend(key_times(&mut view.pty, "+", "-", "20/s"));
            }
        }
        let written = last_recovery(&view).expect("a recovery file");
        delays.push(written.duration_since(edited).unwrap_or_default().as_secs_f64() * 1e3);
    }
    row(case, "until its recovery file", &median_and_worst(delays));
    row(case, "help key meanwhile", &median_and_worst(help_times));
    row(case, "speed key meanwhile", &median_and_worst(speed_times));
}

/// Each edit is in a generation of its own, so that none takes the place of another.
fn measure_many_edits() {
    let case = "1,000 edits of a 4096² soup under --memory 256M";
    let mut view = viewer(EDITED_SOUP, 200, 60);
    view.pty.keys("e").shows("edit ");
    for generation in 1..1000 {
        view.pty.keys(" n").shows(&format!("gen {generation} "));
    }
    view.pty.keys(" b").shows("gen 998 ");
    row(case, "peak memory", peak_memory(&view.pty).as_deref().unwrap_or("-"));
}
