mod accounting;
mod entries;
mod rules;
mod saving;
mod scripts;

use std::io::Write as _;
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::topology::Topology;
use crate::pattern::placement::{PlacementOptions, place};
use crate::pattern::{About, Document, EntryPlace};
use crate::rule::Rule;
use crate::stop::Stop;
use crate::testing::{drawn, map_of};

const GLIDER: &str = ".*. ..* ***";
const GLIDER_IN_EVERY_FORMAT: [&str; 18] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$3o!\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (test)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
    "xq4_456\n",
    "010\n001\n111\n",
    "3 3\n0 1 0\n0 0 1\n1 1 1\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛\n",
    "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
    "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)\n",
    "5\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "3 3\n.*.\n..*\n***\n",
    "! Glider\n1k1h@!\n.O\n2.O\n3O\n",
    ":glider: The smallest ship.\n\t.*.\n\t..*\n\t***\n",
];

const HOME_MADE_GLIDERS: &[&str] = &[
    "10\n11\n0100000000\n0010000000\n1110000000",
    "10 10\n010\n001\n111",
    "20 20\n-1---\n--1--\n111--",
    "20\n50 50\n.*.\n..*\n***",
    "3 3\n.X.\n..X\nXXX",
    "_0__\n__0_\n000_",
    "0*0\n00*\n***",
    "...\n.+.\n..+\n+++",
    " 0\n  0\n000",
    " ,X, \n , ,X\nX,X,X",
    ";x;\n;;x\nx;x;x",
    "\t1\t\n\t\t1\n1\t1\t1",
    ".,#,.,\n.,.,#,\n#,#,#,",
    "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
    "|0|1|0|\n|0|0|1|\n|1|1|1|",
    "0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0",
    "False True False\nFalse False True\nTrue True True",
    "bob\nbbo\nooo",
    "FTF\nFFT\nTTT",
    "0 2 0\n0 0 2\n2 2 2",
    "0 0 0\n\n0 1 0\n\n0 0 1\n\n1 1 1\n",
    "# ---\n010\n001\n111",
    "3 3\n.#.\n..#\n###",
    "⬜\u{fe0f}⬛\u{fe0f}⬜\n⬜⬜⬛\n⬛⬛⬛",
    "# made by hand\n010\n001\n111\n# the end",
    "P1\n# a picture\n3 3\n0100\n01111",
    r#"{"size": [3, 3], "cells": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}"#,
    "int board[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
    "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
    "rows = [\n  \".#.\",\n  \"..#\",\n  \"###\",\n]",
    "[[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]",
    r#"[{"y":0,"x":1},{"y":1,"x":2},{"y":2,"x":0},{"y":2,"x":1},{"y":2,"x":2}]"#,
    "0,1,0\n  \n0,0,1\n1,1,1",
    r#"[{"x": 5, "y": 5, "cells": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}]"#,
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
    "\"x\",\"y\"\n\"1\",\"0\"\n2.0,1.0\n0e0,2.00e+00\n1,2\n2,2\n,",
    "row col\n0 1\n1 2\n2 0\n2 1\n2 2",
    "23 23\n5\n1 0\n2 1\n0 2\n1 2\n2 2",
    "20\n20\n39\n5\n1 0\n2 1\n0 2\n1 2\n2 2",
    "! no offset\n2.O\n3.O\n.3O",
    "#GLF 1.0\n#P0,0\n.*\n..*\n#P0,2\n***",
    "https://catagolue.hatsya.com/object/xq4_456/b3s23",
    "Generation    1\n.*.\n..*\n***",
    "glider = [\n  [0, 1, 0],  # top\n  [0, 0, 1],\n  # [1, 0, 1],\n  [1, 1, 1],\n]",
    "const cells = [\n  [1, 0], // nose\n  [2, 1], /* [9, 9] */ [0, 2], [1, 2], [2, 2],\n];",
    "((False, True, False), (False, False, True), (True, True, True),)",
    "np.array([[0., 1., 0.], [0., 0., 1.], [1., 1., 1.]], dtype=float)",
    "let rows = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]];",
    "[., #, .]\n[., ., #]\n[#, #, #]",
    "[[' ', '#', ' '], [' ', ' ', '#'], ['#', '#', '#']]",
    "[' #', '  #', '###']",
    "{Point(x=1, y=0), Point(x=2, y=1), Point(x=0, y=2), Point(x=1, y=2), Point(x=2, y=2)}",
    r#"{"tags": ["ship", "small"], "rows": [".\u2588.", "..\u2588", "\u2588\u2588\u2588"]}"#,
    "0 1 0  # the top\n0 0 1\n1 1 1 // the bottom",
    "1 0 # nose\n2 1\n0 2\n1 2\n2 2",
    "x,y,state\n1,0,1\n2,1,1\n0,2,True\n1,2,1\n2,2,1\n0,0,0",
    ",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
    "   x  y\n0  1  0\n1  2  1\n2  0  2\n3  1  2\n4  2  2",
    ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
    "0,1,2\n0,1,0\n0,0,1\n1,1,1",
    "  0 1 2\n0 . O .\n1 . . O\n2 O O O",
    "1: .X.\n2: ..X\n3: XXX",
    "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
    "# -----\n# Glider\n# -----\n.#.\n..#\n###",
    "########\n# Glider\n########\n.#.\n..#\n###",
    "#######\n#.....#\n#..O..#\n#...O.#\n#.OOO.#\n#######",
    "+---+\n| * |\n|  *|\n|***|\n+---+",
    "#R 1 0\n0 0\n1 1\n#R 0 2\n0 0\n1 0\n#A\n2 2",
    "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]",
    "1,0,2,1,0,2,1,2,2,2",
    r#"{"colour": [9, 9, 9, 9], "cells": [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]}"#,
    "(0, 1, 0)\n(0, 0, 1)\n(1, 1, 1)",
    "| . | X | . |\n|---|---|---|\n| . | . | X |\n| X | X | X |",
    ". X .\n\n. . X\n\nX X X",
    "x = 3\ny = 3\nbo$2bo$3o!",
    "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
];

const SWAP_RULE: &str = "@RULE Swap\nStates 1 and 2 change places.\n@TABLE\nn_states:3\n\
    neighborhood:oneDimensional\nsymmetries:none\nvar a={0,1,2}\nvar b=a\n1,a,b,2\n2,a,b,1\n";

fn document(bytes: impl AsRef<[u8]>) -> Document {
    let bytes = bytes.as_ref();
    read(bytes, ReadOptions::default())
        .unwrap_or_else(|error| panic!("{error} in {:?}", String::from_utf8_lossy(bytes)))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes.as_ref(), ReadOptions::default()).unwrap_err().to_string()
}

fn assert_shape(bytes: impl AsRef<[u8]>, rows: &str) {
    let got = document(&bytes).cells.centred();
    let wanted = drawn(rows).centred();
    assert_eq!(map_of(&got), map_of(&wanted), "{:?}", String::from_utf8_lossy(bytes.as_ref()));
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_reads_however_it_is_saved_or_pasted() {
    for clean in GLIDER_IN_EVERY_FORMAT {
        let each_line =
            |change: &dyn Fn(&str) -> String| clean.lines().map(change).collect::<String>();
        let texts = [
            clean.to_owned(),
            clean.trim_end().to_owned(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\r\r\n"),
            clean.replace(' ', "\u{a0}"),
            clean.to_uppercase().replace("1K1H", "1k1h"),
            format!("\u{feff}{clean}"),
            format!("\n\n{clean}\n\n\x1a"),
            format!("Found this today:\n\n{clean}"),
            format!("{clean}\nThanks for looking.\n"),
            format!("Look: [code]{}[/code] and enjoy", clean.trim_end()),
            format!("Code: Select all\n{clean}"),
            format!("One\n\nTwo\n\nThree\n\nFour\n```text\n{clean}```\nFive\n"),
            each_line(&|line| format!("    {line}  \n")),
            each_line(&|line| format!("\t{line}\n")),
            each_line(&|line| format!("> {line}\n")),
        ];
        for text in texts {
            assert_shape(&text, GLIDER);
        }
        let units = || "\u{feff}".encode_utf16().chain(clean.encode_utf16());
        assert_shape(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), GLIDER);
        assert_shape(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), GLIDER);
        assert_shape(gzipped(clean.as_bytes()), GLIDER);
        assert_shape([gzipped(clean.as_bytes()), vec![0; 100]].concat(), GLIDER);
    }
}

#[test]
fn older_encodings_keep_their_names() {
    for (encoding, name) in [
        (encoding_rs::WINDOWS_1252, "Café de François"),
        (encoding_rs::WINDOWS_1251, "Планерное ружьё Госпера"),
        (encoding_rs::SHIFT_JIS, "ゴスパーのグライダー銃"),
    ] {
        let text = format!("#N {name}\nx = 3, y = 3\nbo$2bo$3o!");
        assert_eq!(document(encoding.encode(&text).0).about.name(), Some(name));
    }
    let unmarked: Vec<u8> = "x = 3, y = 1\n3o!".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(unmarked).contains("save it as UTF-8"));
}

#[test]
fn loose_rle_and_pictures_read() {
    for text in [
        "x=0,y=0\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o",
        "x = 3, y = 3\nbo$2bo$3o\nenjoy it",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o! enjoy",
        "x = 3, y = 3,\nrule = Conway's Life, h = 4\nb o $ 2 b o $ 3\no !",
        "x = 3, y = 3\nbx$\n#C between\n2by$3z!",
        "x = 3, y = 3\n.A$2.A$3A!",
        ".#.\n..#\n###",
        "#####\n.X\n..x\nXXX",
        ".A.\n..A\nAAA",
        " *\n  *\n***",
        ". O .\n. . O\nO O O",
        "1,0\n2,1\n0,2\n1,2\n2,2",
    ] {
        assert_shape(text, GLIDER);
    }
    assert_shape("##\n##", "** **");
    assert_shape("#.\n.#", "*. .*");
    assert_shape("!\nO\n\nO\n\n", "* . *");
    assert_shape("x = 12, y = 1\n1\n2\no!", &"*".repeat(12));
    assert_shape("70o3b70o!", &format!("{0}...{0}", "*".repeat(70)));
    assert_shape("E\n\n  ee \nnwwswee\nEE\nse,sw", "** .. .*");
    assert_shape("xp0_1w1x1y11z1", "*..*...*.....* . . . . *");
}

#[test]
fn words_rule_position_and_generation_are_kept() {
    let text = b"#CXRLE Pos=-3, 7 Gen=1,000\n#N Two\n#O Fran\xe7ois\n#C a \x1b[2Jb\nx = 2, y = 1, rule = /2/30:T9,20\nApB!\nafter";
    let read = document(text);
    assert_eq!(map_of(&read.cells), [(Point::new(-3, 7), 1), (Point::new(-2, 7), 26)].into());
    assert_eq!((read.about.name(), read.about.author()), (Some("Two"), Some("François")));
    assert_eq!(read.about.comments().collect::<Vec<_>>(), ["a [2Jb", "after"]);
    assert_eq!((read.generation, read.frame), (1000, None));
    assert_eq!(format!("{}{}", read.rule.unwrap(), read.grid.unwrap()), "/2/30:T9,20");

    assert_eq!(document("x = 9, y = 5\no!").frame, Some(Size::new(9, 5)));
    assert_eq!(
        document("#P 5 -6\nx = 1, y = 1\no!").cells,
        Cells::from_points([Point::new(5, -6)])
    );
    assert_eq!(document("[M2]\n$$$$$$$*$\n4 0 1 0 0").cells, Cells::from_points([Point::ORIGIN]));
    let board = document("#MCell 4\n#RULE 23/3\n#BOARD 6x6\n#WRAP 1\n#L ..3A$.A");
    assert_eq!(board.grid.unwrap().to_string(), ":T6,6");
    assert_eq!(board.cells.bounds().unwrap().corner(), Point::new(-2, -1));
}

#[test]
fn bad_files_are_refused_with_place_and_cause() {
    let mut wrong = Vec::new();
    for (text, wanted) in [
        (" \n", "empty"),
        ("x = 3, y = 3\nbo$2bo", "line 2, column 7: the file is cut short"),
        ("x = 3, y = 2\n3o$2b", "cut short"),
        ("x = 3, y = 1\no2", "cut short"),
        ("#MCell 4\n#L A2", "cut short"),
        ("x = 3, y = 3\nbo$2bo$\n1\n3o!", "line 3, column 1: '1' is not run-length"),
        ("#P\n*\n#I glider 9 9", "line 3, column 1: '#I glider 9 9' adds the cells"),
        ("x,y,on\n1,0,1\n2,1,0", "line 1, column 5: the column 'on'"),
        ("i,j\n1,0\n2,1", "line 1, column 1: the column 'i'"),
        (r#"[{"x": 1, "y": 0, "hue": "red"}]"#, "the column 'hue'"),
        ("0,1,0,0\n0,1,0\n1,1,1,0", "line 2, column 1: this row has 3 cells"),
        ("[[0, 1, 0],\n [0, 1],\n [1, 1, 1]]", "line 2, column 2: this row has 2 cells"),
        ("0,0,1,2\n1,2\n2,1", "line 1"),
        (r#"{"cells": [0, 1, 0, 0, 0, 1, 1, 1]}"#, "give each of its rows a list"),
        ("#C nothing\n", "no pattern"),
        ("Dear reader, this is about Life.", "line 1, column 1: this is not a pattern"),
        ("Heading\n-------\nSome words.", "not a pattern"),
        ("<!DOCTYPE html><p>x", "web page"),
        ("x = 3, y = 3\nbo$2bo$\n3o%!", "line 3, column 3: found '%'"),
        ("x = 3, y = 3\nbo$\nsome words\n3o!", "line 3, column 1"),
        ("x = 1, y = 1, rule = B9/S23\no!", "line 1, column 22: the rule 'B9/S23'"),
        ("x = 2, y = 1\nAB!", "state 2"),
        ("x = 1, y = 1, rule = /2/3\nC!", "state 3"),
        ("4294967299o!", "limit of 100 million"),
        ("999999999999999999999999o!", "limit"),
        ("4611686018427387904bo!", "limit of 2^62"),
        ("#CXRLE Gen=99999999999999999999\no!", "limit of 2^62"),
        ("#Life 1.06\n1 2\n3 x\n", "line 3"),
        ("#Life 1.06\n1 99999999999999999999\n", "limit"),
        (".O?.\n..O\nOOO", "line 1, column 3"),
        (".O.\n..?\nOOO", "line 2, column 3"),
        ("esew\nnwne\nnnesw", "line 3, column 1"),
        ("esxw\nnwne", "line 1, column 2"),
        ("[M2]\n4 0 0 0 7", "line 2, column 9: node 7 is used before"),
        ("[M2]\n*$\n5 1 0 0 0", "has level 3, not 4"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", "cut short"),
        ("[M2]\n.........*$", "outside"),
        ("#MCell 4\n#GAME Weighted Life\n#RULE 23/3\n#L A", "Weighted Life"),
        ("0110\n1100\n0120", "line 3, column 3: '2' is a third symbol"),
        ("0110\n1100\n01\u{7f}0", "line 3, column 3: the control character '\\u{7f}' is no cell"),
        ("01?0\n1100\n0110", "line 1, column 3: '?' is a third symbol"),
        ("#REF!,1,0\n0,0,1\n1,1,1", "line 1, column 1: '#REF!' is no cell"),
        ("x,y\nNaN,0\n2,1", "line 2, column 1"),
        ("x\n1\n2\n0\n1\n1", "line 2"),
        ("(1, 0)\n(2, x)", "line 2, column 1"),
        ("1 2\n3\n4 5\n6 7", "line 2"),
        ("P1\n3 3\n010 001 11", "has 8 cells"),
        ("Title\n=====\n=====\n", "not a pattern"),
        ("x = 1, y = 1, rule = Lost\nA!", "Lost.rule, which is not after the pattern"),
        ("x = 1, y = 1, rule = B36/S23bo$o!", "B36/S23bo"),
        ("x = 1, y = 1, rule = Bad\nA!\n@RULE Bad\n@TABLE\nn_states:1", "line 5: the number"),
        ("Generation    1\n.BA\nC..", "line 2, column 2: 'B' is a third symbol"),
        ("x,y\n#REF!,0\n2,1", "line 2, column 1: '#REF!,0' is not a cell"),
        ("[[NaN, 1, 0],\n [0, 0, 1]]", "line 1, column 2: 'NaN' is no cell"),
        ("0 1\n1 1\n3 2\n100", "line 4"),
        ("1,1\n1,1", "--live '1'"),
        ("4,0,1\n2,7,1", "a heading such as x,y,state"),
        ("x,y,state\n0,0,2", "state 2"),
        ("#####\n#...#\n#.#.#\n#...#\n#####", "or a wall"),
        ("[[0, 1, 0],\n [0,, 1],\n [1, 1, 1]]", "line 2, column 5: this list is not well formed"),
        ("[[0, 1, 0],\n [0, 0, 1],\n [1, 1", "not well formed"),
        ("[[0, 1, 0],\n [0, 0, 1],\n [1, 1\n\n", "not well formed"),
        ("[[0, 1, 0],\n [0, 0, 1],\n [1, 2, 1]]", "line 3, column 2: '2' is a third symbol"),
        ("\"\"\"Helpers.\n\n:param path: where\n    ...\n\"\"\"\nimport os", "not a pattern"),
        ("1.0.0b", "not a pattern"),
        ("/*\n * A note.\n *\n *\n */\nint a;\nint b;", "not a pattern"),
        ("xs4_3y", "a digit or a letter"),
    ] {
        let read = read(text.as_bytes(), ReadOptions::default());
        let message = read.map_or_else(|error| error.to_string(), |_| "it is read".into());
        if !message.contains(wanted) {
            wrong.push(format!("{text:?}: {message}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(refusal((0..=255).collect::<Vec<u8>>()).contains("binary"));
    assert!(refusal(&gzipped(b"x = 3, y = 3\nbo$2bo$3o!")[..20]).contains("gzip"));
}

#[test]
fn a_macrocell_of_trillions_stays_small_and_the_largest_is_refused() {
    let solid = |top: u32| {
        let parents = (4..=top).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
        format!("[M2]\n{}\n{}", "********$".repeat(8), parents.collect::<String>())
    };
    let cells = document(solid(60)).cells;
    assert_eq!(cells.population(), 1 << 120);
    assert!(cells.bytes() < 4096);
    assert!(refusal(solid(63)).contains("limit") && refusal(solid(90)).contains("limit"));
    let pattern = crate::testing::pattern("Life", cells);
    assert!(
        Format::Rle.write(&pattern, &mut Vec::new()).unwrap_err().to_string().contains("limit")
    );
}

/// Raises a flag as its input ends, which is after the last read and before the parsing.
struct CancelAtEnd<'a>(&'a [u8], &'a AtomicBool);

impl std::io::Read for CancelAtEnd<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.1.store(self.0.is_empty(), Ordering::Relaxed);
        self.0.read(buffer)
    }
}

#[test]
fn a_cancelled_read_gives_up_on_endless_input_and_in_every_format() {
    let flag = AtomicBool::new(true);
    let options = ReadOptions { stop: Stop::on(&flag), ..ReadOptions::default() };
    assert_eq!(read(std::io::repeat(b'o'), options).unwrap_err().to_string(), "it was cancelled");
    for text in GLIDER_IN_EVERY_FORMAT {
        flag.store(false, Ordering::Relaxed);
        let error = read(CancelAtEnd(text.as_bytes(), &flag), options).unwrap_err();
        assert!(error.to_string().contains("cancelled"), "{text}");
    }
}

#[test]
fn a_label_stays_at_its_cell_through_placing_and_saving() {
    let source =
        document("x = 5, y = 4\n$2bo$3bo$b3o!\n#C Hi\n#C [[ ZOOM 4 LABEL 2 1 4 \"top\" ]]");
    let options = PlacementOptions { grid: Some(Topology::BOARD), ..PlacementOptions::default() };
    let pattern = place(source, options).unwrap().pattern;
    let assert_on_top = |about: &About, cells: &Cells| {
        let top = cells.bounds().unwrap().corner().offset(1, 0);
        assert_eq!(about.script().unwrap().labels_at(0, 8.0).next().unwrap().0, top);
        assert_eq!(about.comments().collect::<Vec<_>>(), ["Hi"]);
    };
    assert_on_top(&pattern.about, &pattern.cells);
    for format in [Format::Rle, Format::Macrocell] {
        let mut bytes = Vec::new();
        format.write(&pattern, &mut bytes).unwrap();
        let read = document(&bytes);
        assert_on_top(&read.about, &read.cells);
        assert!(String::from_utf8(bytes).unwrap().contains("[[ ZOOM 4 LABEL"));
    }
}

#[test]
fn home_made_boards_read_without_a_word() {
    let tall = [
        format!("100\n100\n{}01000\n00100\n11100", "00000\n".repeat(97)),
        format!("20\n{}01000\n00100\n11100", "00000\n".repeat(17)),
    ];
    for text in HOME_MADE_GLIDERS.iter().copied().chain(tall.iter().map(String::as_str)) {
        assert_shape(text, GLIDER);
        assert_eq!(document(text).warnings, [""; 0], "{text}");
    }
    assert!(document("0 0 0\n0 0 0").cells.is_empty());
    assert_shape("1 1 1\n1 1 1", "*** ***");
    assert_shape("0 1\n1 1", "**");
}

#[test]
fn the_user_can_name_the_live_symbols() {
    for (text, live) in [
        ("XOX\nXXO\nOOO", "O"),
        ("3 3 1\nX5X\nXXO\nOOO", "O5"),
        ("101\n110\n000", "0"),
        (".Oo\no.O\nOOO", "O"),
        (".O.\n..O\nOOO", "X"),
    ] {
        let options = ReadOptions { live_symbols: Some(live), ..ReadOptions::default() };
        let read = read(text.as_bytes(), options).unwrap();
        assert_eq!(map_of(&read.cells), map_of(&drawn(GLIDER)), "{text}");
        assert_eq!(read.warnings, [""; 0], "{text}");
    }
}

#[test]
fn a_hex_listing_gives_its_tiles_and_the_hex_rule() {
    let read = document("Generation    1\n * * .\n. . * .\n * . .\n");
    assert_eq!(read.cells.centred(), drawn("**. ..* .*.").centred());
    assert_eq!(read.rule.unwrap().to_string(), "B2/S12H");
}

#[test]
fn hex_tiles_are_read_on_the_axes_that_their_heading_or_the_user_names() {
    // The origin's neighbours to the east and the south-west, and one further north-east.
    let tiles = Cells::from_points([Point::new(1, 0), Point::new(0, 1), Point::new(0, -2)]);
    for (text, is_hex, axes) in [
        ("q,r\n1,0\n-1,1\n2,-2", false, None),
        (r#"[{"r": 0, "q": 1}, {"r": 1, "q": -1}, {"r": -2, "q": 2}]"#, false, None),
        ("(1, 0) (-1, 1) (2, -2)", true, Some(Axes::Axial)),
        ("2 0\n-1 1\n2 -2", true, Some(Axes::Doubled)),
        ("row,col\n0,2\n1,-1\n-2,2", true, Some(Axes::Doubled)),
        ("1 0\n0 1\n0 -2", true, Some(Axes::Stored)),
        ("1 0 -1\n-1 1 0\n2 -2 0", true, None),
        ("[(1, 0, -1), (-1, 1, 0), (2, -2, 0)]", true, None),
        ("q r s\n1 0 -1\n-1 1 0\n2 -2 0", false, None),
    ] {
        let options = ReadOptions { is_hex, axes, ..ReadOptions::default() };
        let read = read(text.as_bytes(), options).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((map_of(&read.cells), read.warnings), (map_of(&tiles), Vec::new()), "{text}");
        assert!(is_hex || read.rule.unwrap().to_string() == "B2/S12H", "{text}");
    }
    let on_hex = |text: &str, axes| {
        read(text.as_bytes(), ReadOptions { is_hex: true, axes, ..ReadOptions::default() })
    };
    let sheared = on_hex("..*\n...\n.*.\n*..", Some(Axes::Axial)).unwrap();
    assert_eq!(sheared.cells.centred(), drawn("*. .. .* .*").centred());
    assert!(on_hex("3o!", Some(Axes::Stored)).unwrap_err().to_string().contains("does not apply"));
    assert_eq!(
        on_hex("1 0\n-1 1", None).unwrap_err().choices(),
        Axes::NAMED.map(|(_, axes)| Choice::Axes(axes))
    );
    assert!(on_hex("2 0\n0 1", Some(Axes::Doubled)).unwrap_err().to_string().contains("line 2"));
    assert!(on_hex("1 0 -1\n1 1 0", None).unwrap_err().to_string().contains("line 2"));
}

#[test]
fn a_timeline_gives_its_last_frame() {
    let nodes = "*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 0 0 0 3\n#FRAME 1 4\n#FRAME 2 2\n";
    let read = document(format!("[M2]\n#G 18\n#FRAMES 3 10 2^3\n{nodes}"));
    assert_eq!((read.cells.population(), read.generation), (1, 26));
    assert!(read.warnings[0].contains("line 3: of this timeline"));
}
