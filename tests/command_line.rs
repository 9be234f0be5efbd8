//! The commands, their output and their exit codes.

#[path = "support/command.rs"]
mod command;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use command::{json, lifescope, stdout};
use serde_json::json;

#[track_caller]
fn fails(arguments: &str, input: &str, code: i32, words: &str) {
    let output = lifescope(arguments).write_stdin(input).assert().code(code).get_output().clone();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains(words), "{said}");
}

#[test]
fn run_prints_in_every_form() {
    assert_eq!(stdout("run -n 2 --print populations"), "0\t5\n1\t6\n2\t7\n");
    assert_eq!(
        stdout("run blinker --size 3x3 -n 1 --print listing"),
        "Generation    1\n...\n***\n...\nGeneration    2\n.*.\n.*.\n.*.\n"
    );
    let bounds = json!({"x": 1, "y": 1, "width": 3, "height": 3});
    assert_eq!(
        json("run glider -n 4 --engine set --print json"),
        json!({"generation": 4, "population": 5, "rule": "B3/S23", "engine": "set", "bounds": bounds})
    );
    insta::assert_snapshot!(stdout("run -n 999 --engine count"));
}

#[test]
fn far_generations_are_reached_on_the_plane_and_on_a_settled_board() {
    assert_eq!(json("run acorn -n 1e9 --print json")["population"], 633);
    assert_eq!(
        json("run -n 2^62 --print json")["population"],
        json("run -n 5000 --print json")["population"]
    );
}

#[test]
fn a_seed_gives_the_same_soup_in_every_release() {
    insta::assert_snapshot!(stdout("run --soup 35% --seed 7 --size 70x3 --print listing"));
}

#[test]
fn info_identifies_in_words_and_in_json() {
    insta::assert_snapshot!(stdout("info lwss"));
    let ship = json("info xq4_153 --json");
    assert_eq!(
        [&ship["kind"], &ship["speed"], &ship["heat"]],
        [&json!("spaceship"), &json!("c/4"), &json!(4.0)]
    );
    assert_eq!([&ship["apgcode"], &ship["common_name"]], ["xq4_153", "glider"]);
    assert!(ship["growth"].is_null());
}

#[test]
fn info_says_what_a_pattern_leaves_or_makes() {
    insta::assert_snapshot!(stdout("info r-pentomino gosper-gun --search 1500"));
    let gun = json("info gosper-gun --search 300 --json");
    assert_eq!(gun["kind"], "unsettled");
    assert_eq!(gun["growth"], json!({"kind": "gun", "period": 30, "makes": ["xq4_153"]}));
    let ash = json("info b-heptomino --search 300 --json");
    assert_eq!([&ash["kind"], &ash["stabilises_at"]], [&json!("unsettled"), &json!(148)]);
    assert_eq!(ash["census"][0], json!({"apgcode": "xs4_33", "name": "block", "count": 3}));
    let unknown = json("info acorn --search 100 --json");
    assert!(unknown["stabilises_at"].is_null() && unknown["census"].is_null());
    assert_eq!(unknown["searched"], 100);
}

#[test]
fn a_bad_pattern_does_not_stop_the_rest() {
    let done = lifescope("info block glidr pulsar --json").assert().code(1).get_output().clone();
    let printed = String::from_utf8(done.stdout).unwrap();
    let name = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["name"].clone();
    assert_eq!(printed.lines().map(name).collect::<Vec<_>>(), ["Block", "Pulsar"]);
    assert!(String::from_utf8(done.stderr).unwrap().contains("glidr"));
}

#[test]
fn run_prints_a_census() {
    assert_eq!(
        stdout("run b-heptomino -n 200 --print census"),
        "3\txs4_33\tblock\n2\txq4_153\tglider\n1\txs6_356\tship\n"
    );
    assert_eq!(stdout("run r-pentomino --print census"), "1\tactive\t\n");
    fails("run brain-ship -n 1e15 --print census", "", 1, "two-state rules");
}

#[test]
fn listings_and_reports_go_by_what_a_rule_says_of_its_states() {
    let printed = |arguments: &str, rle: &str| {
        let done = lifescope(arguments).write_stdin(rle).assert().success();
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    };
    let listing = |rle| printed("run - --print listing", rle);
    assert_eq!(listing("x = 3, y = 1, rule = /2/3\nA.B!"), "Generation    1\n*.o\n");
    assert_eq!(listing("x = 3, y = 1, rule = WireWorld\nBAC!"), "Generation    1\nBAC\n");
    let marked = "x = 5, y = 2, rule = LifeHistory\nDAC2B$.2A!";
    assert_eq!(listing(marked), "Generation    1\n**\n**\n");
    let block: serde_json::Value = serde_json::from_str(&printed("info - --json", marked)).unwrap();
    assert_eq!([&block["population"], &block["bounds"]["width"]], [4, 2]);
    assert_eq!(block["common_name"], "block");
    let wire = printed("info -", "x = 3, y = 1, rule = WireWorld\nBAC!");
    assert!(wire.contains("settles at generation 3 into a still life"), "{wire}");
}

#[test]
fn errors_name_the_cause_and_exit_1_or_2() {
    fails("run glidr", "", 1, "did you mean glider");
    fails("run -", "x = 3, y = 1\n2o%!", 1, "standard input: line 2, column 3");
    fails("run -", "x = 1, y = 1\n999999999999o!", 1, "limit");
    fails("run gosper-gun --size 20x20", "", 1, "does not fit");
    fails("run --rule B9/S23", "", 1, "B9/S23");
    fails("run glider -o no/such/folder.rle", "", 1, "cannot write");
    fails("glider", "", 1, "lifescope run");
    fails("run --steps soon", "", 2, "not a count");
    fails("run --hex --rule B3/S23", "", 2, "hex rule");
}

#[test]
fn a_closed_pipe_is_success() {
    let mut run = Command::new(env!("CARGO_BIN_EXE_lifescope"));
    let mut child = run
        .args(["run", "-n", "1e15", "--print", "populations"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
        "0\t5"
    );
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_pattern_that_outgrows_the_memory_is_saved_at_its_last_generation() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |arguments: &str| lifescope(arguments).current_dir(&folder).assert().get_output().clone();
    let stopped = run("run snowflake -n 1e6 --memory 1M -o last.rle --print json");
    assert!(
        stopped.status.code() == Some(1)
            && String::from_utf8_lossy(&stopped.stderr).contains("memory limit")
    );
    let generation =
        &serde_json::from_slice::<serde_json::Value>(&stopped.stdout).unwrap()["generation"];
    assert_eq!(
        fs::read(folder.path().join("last.rle")).unwrap(),
        run(&format!("run snowflake -n {generation} -o -")).stdout
    );
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kept.cells"), "old").unwrap();
    lifescope("run r-pentomino -n 1e6 -o kept.cells").current_dir(&folder).assert().code(1);
    assert_eq!(fs::read_to_string(folder.path().join("kept.cells")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_unknown_ending_gets_rle_and_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let warning = |arguments: &str| {
        let done = lifescope(arguments).current_dir(&folder).assert().success();
        String::from_utf8(done.get_output().stderr.clone()).unwrap()
    };
    assert!(warning("run glider -o x.txt").contains("holds RLE"));
    assert!(fs::read_to_string(folder.path().join("x.txt")).unwrap().contains("3o!"));
    assert!(warning("run glider -o x.txt.gz").contains("holds RLE"));
    for arguments in ["-o x.txt --format rle", "-o x.RLE.gz", "-o x"] {
        assert_eq!(warning(&format!("run glider {arguments}")), "");
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_would_lose_something_is_refused_and_an_export_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let post = "x = 1, y = 1\no!\nx = 3, y = 1\n3o!\n";
    fs::write(folder.path().join("post.txt"), post).unwrap();
    for (arguments, cause) in [
        ("glider -o x.jpg", ".png"),
        ("glider -o x.MP4.gz", ".gif"),
        ("glider --grid torus -o x.cells", "torus"),
        ("glider --rule HighLife -o x.lif", "B36/S23"),
        ("glider --rule B01/S2 --steps 3 -o x.cells", "odd generation"),
        ("post.txt -o post.txt", "2 patterns"),
    ] {
        let done = lifescope(&format!("run {arguments}")).current_dir(&folder).assert().code(1);
        assert!(String::from_utf8_lossy(&done.get_output().stderr).contains(cause), "{arguments}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("post.txt")).unwrap(), post);
    let export = lifescope("run xor-gate -o - --format cells").assert().success();
    assert!(String::from_utf8_lossy(&export.get_output().stderr).contains("WireWorld"));
}

#[test]
fn output_through_a_link_to_standard_output_adds_to_the_redirected_file() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let link = folder.path().join("link");
    fs::write(&log, "earlier\n").unwrap();
    std::os::unix::fs::symlink("/dev/stdout", &link).unwrap();
    let mut run = Command::new(env!("CARGO_BIN_EXE_lifescope"));
    run.args(["run", "glider", "-o"]).arg(link);
    run.stdout(fs::OpenOptions::new().append(true).open(&log).unwrap());
    assert!(run.status().unwrap().success());
    let logged = fs::read_to_string(log).unwrap();
    assert!(logged.starts_with("earlier\n") && logged.contains("3o!\ngeneration"), "{logged}");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_run_by_that_signal_after_saving() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;

    for file in ["last.mc", "run.gif"] {
        let folder = tempfile::tempdir().unwrap();
        let mut run = Command::new(env!("CARGO_BIN_EXE_lifescope"));
        run.args(["run", "glider", "-n", "1e15", "--print", "populations", "-o", file]);
        run.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = run.spawn().unwrap();
        // Once it prints, it is listening for signals.
        let mut printed = BufReader::new(child.stdout.take().unwrap());
        printed.read_line(&mut String::new()).unwrap();
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        std::io::copy(&mut printed, &mut std::io::sink()).unwrap();

        let done = child.wait_with_output().unwrap();
        assert_eq!(done.status.signal(), Some(Signal::TERM.as_raw()));
        assert!(String::from_utf8_lossy(&done.stderr).contains("interrupted at generation"));
        let files: Vec<_> = fs::read_dir(&folder).unwrap().flatten().collect();
        assert_eq!(files.len(), 1);
        assert!(files[0].file_name() == file && files[0].metadata().unwrap().len() > 0);
    }
}

#[test]
fn json_holds_a_population_past_64_bits() {
    let mut vast = format!("[M2]\n{}\n", "********$".repeat(8));
    for level in 4..=34 {
        vast += &format!("{level} {0} {0} {0} {0}\n", level - 3);
    }
    for arguments in ["run - --print json", "info - --json --search 0"] {
        let done = lifescope(arguments).write_stdin(vast.clone()).assert().success();
        let printed = String::from_utf8_lossy(&done.get_output().stdout);
        assert!(printed.contains(&format!("\"population\":{},", 1_u128 << 68)), "{printed}");
    }
}

#[test]
fn no_control_character_of_an_argument_reaches_the_terminal() {
    let name = "a\x1b]0;title\x07\u{9b}b";
    for arguments in ["run glider @", "run --print @", "run --@", "run @", "run -n @", "@ @"] {
        let mut command = lifescope(&arguments.replace('@', name));
        let done = command.env("CLICOLOR_FORCE", "1").assert().failure();
        let said = String::from_utf8_lossy(&done.get_output().stderr);
        assert!(said.contains("title"), "{said}");
        assert!(!said.contains("\x1b]") && !said.contains(['\x07', '\u{9b}']), "{said:?}");
    }
}

/// The samples are files that a release has saved. They are never made again.
#[test]
fn saved_samples_open_whole() {
    let as_rle = |source: &str| stdout(&format!("run {source} -o -"));
    let cells = |rle: String| rle.split_once("\nx = ").unwrap().1.to_owned();
    for ending in ["rle", "mc", "rle.gz"] {
        let original = as_rle("gosper-gun --rule 345/2/4:K60*,40 -n 9");
        assert_eq!(as_rle(&format!("tests/samples/generations.{ending}")), original, "{ending}");
    }
    for ending in ["rle", "mc", "cells", "lif"] {
        assert_eq!(
            cells(as_rle(&format!("tests/samples/life.{ending}"))),
            cells(as_rle("gosper-gun -n 45")),
            "{ending}"
        );
    }
    assert_eq!(as_rle("tests/samples/hex.rle"), as_rle("whirl -n 6"));
}

fn picture(arguments: &str) -> Vec<u8> {
    lifescope(&format!("run -o - {arguments}")).assert().success().get_output().stdout.clone()
}

/// Its width and height, and its palette indices.
fn png(arguments: &str) -> ([u32; 2], Vec<u8>) {
    let bytes = picture(&format!("{arguments} --format png"));
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    ([frame.width, frame.height], pixels)
}

fn lit(pixels: &[u8]) -> String {
    pixels.iter().map(|&index| if index == 0 { '.' } else { '*' }).collect()
}

#[test]
fn a_png_draws_each_cell_and_a_huge_view_is_scaled_down() {
    let (size, pixels) = png("glider --size 3x3 --cell-size 1");
    assert_eq!((size, lit(&pixels).as_str()), ([3, 3], ".*...****"));
    let (size, pixels) = png("acorn -n 1e9 --view -1000000000,-1000000000,2e9x2e9");
    assert!((1000..=2048).contains(&size[0]));
    assert!(lit(&pixels).matches('*').count() >= 5);
}

#[test]
fn a_picture_frames_the_action_unless_it_is_given_a_view() {
    let (size, pixels) = png("acorn -n 1e12 --cell-size 1");
    assert!(size[0] < 300 && size[1] < 300);
    // All but the 13 gliders.
    assert_eq!(lit(&pixels).matches('*').count(), 633 - 13 * 5);
    let (size, pixels) = png("glider --view -1,1,4x2 --cell-size 1");
    assert_eq!((size, lit(&pixels).as_str()), ([4, 2], "...*.***"));
    assert_eq!(
        stdout("run glider --view -1,1,4x2 --print listing"),
        "Generation    1\n...*\n.***\n"
    );
    fails("run glider --view 1,2", "", 2, "X,Y,COLUMNSxROWS");
}

#[test]
fn the_frames_of_a_gif_add_up_to_each_generation() {
    let world = "r-pentomino --view -20,-15,40x30 --cell-size 1";
    let bytes = picture(&format!("{world} -n 60 --format gif"));
    let mut screen = vec![0; 40 * 30];
    for (generation, frame) in gif::Decoder::new(&bytes[..]).unwrap().into_iter().enumerate() {
        let frame = frame.unwrap();
        for (y, row) in frame.buffer.chunks(frame.width.into()).enumerate() {
            let start = (usize::from(frame.top) + y) * 40 + usize::from(frame.left);
            for (pixel, &index) in screen[start..].iter_mut().zip(row) {
                if Some(index) != frame.transparent {
                    *pixel = index;
                }
            }
        }
        if generation % 20 == 0 {
            assert_eq!(lit(&screen), lit(&png(&format!("{world} -n {generation}")).1));
        }
    }
    assert!(picture("gosper-gun -n 30 --format gif").len() < 75_000);
}

#[test]
fn a_gif_has_a_frame_for_each_step_and_keeps_its_rate() {
    let bytes = picture("whirl -n 58 --frame-step 2 --fps 30 --cell-size 4 --format gif");
    let frames: Vec<_> =
        gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum::<u16>()), (30, 100));
    assert_ne!(frames[0].buffer, frames[1].buffer);
    fails("run glider -o - --format gif --fps 60", "", 2, "50 frames a second");
}

#[test]
fn the_manual_and_the_completions_cover_the_commands() {
    assert!(
        stdout("man").contains("frame\\-step")
            && stdout("completions bash").contains("--frame-step")
    );
    assert!(stdout("--help").contains("Examples:"));
}
