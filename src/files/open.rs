//! What a `PATTERN` argument stands for.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};

use super::archive::{Archive, ArchivePath};
use super::browse::{patterns_in, stem};
use super::paths::{cause, shown};
use super::rule_files::{PatternArchive, RulePlaces};
use crate::format::decode::{ZIP_SIGNATURE, read_capped};
use crate::format::{self, Axes, LineRange, ReadOptions, WantedEntry};
use crate::library;
use crate::model::text::printable;
use crate::pattern::Document;
use crate::rule::RuleSpec;
use crate::stop::Stop;

/// Longer than any file's name, as the apgcode of a large object is.
const MAX_FILE_NAME: usize = 255;
const STANDARD_INPUT: &str = "standard input";

/// Reads patterns and rules, with what the user has said about how to.
#[derive(Clone, Debug, Default)]
pub struct Opener {
    /// Decodes the states of a file that names no rule, or one that cannot be found.
    pub fallback_rule: Option<RuleSpec>,
    /// A folder of rule files.
    pub rules_folder: Option<PathBuf>,
    /// The characters that stand for live cells on a home-made board.
    pub live_symbols: Option<String>,
    /// The lines that hold the cells of a home-made pattern.
    pub lines: Option<LineRange>,
    pub entry: WantedEntry,
    /// Whether the user has chosen the grid, so that a file's edges do not matter.
    pub has_grid: bool,
    /// Whether the cells are to run on the hex lattice.
    pub is_hex: bool,
    pub axes: Option<Axes>,
    /// Another thread raises this to make a long read give up.
    pub is_cancelled: Arc<AtomicBool>,
    /// Kept once it has ended, so that a clone can read another of its entries.
    pub standard_input: Arc<OnceLock<Vec<u8>>>,
}

impl Opener {
    /// For patterns that are opened later: `--rule`, `--hex` and `--lines` are for those of the command line.
    pub fn without_pattern_flags(&self) -> Self {
        Self {
            fallback_rule: None,
            is_hex: false,
            axes: None,
            lines: None,
            has_grid: false,
            ..self.clone()
        }
    }

    /// A rule as it is typed, with its grid suffix. Its file may be in the current folder.
    pub fn rule(&self, text: &str) -> Result<RuleSpec> {
        self.rule_beside(text, Path::new(""))
    }

    /// As [`Self::rule`], for a pattern file, beside which or in whose zip the rule's file may be.
    pub fn rule_beside(&self, text: &str, pattern: &Path) -> Result<RuleSpec> {
        let Some(place) = ArchivePath::of(pattern) else {
            return Ok(RuleSpec::read(text, &self.rule_places(None, pattern))?);
        };
        let origin = shown(place.archive);
        let archive = Archive::open(place.archive).map_err(|error| failure(&origin, &error))?;
        let archive = PatternArchive { archive: &archive, origin: &origin, folder: "" };
        Ok(RuleSpec::read(text, &self.rule_places(Some(archive), place.archive))?)
    }

    /// Standard input for `-`, or else an existing file, a bundled pattern or an apgcode.
    pub fn open(&self, source: &Path) -> Result<Document> {
        if source.as_os_str() == "-" {
            let bytes = self.standard_input().map_err(|error| failure(STANDARD_INPUT, &error))?;
            return self.open_text(STANDARD_INPUT, bytes);
        }
        let name = source.to_str().unwrap_or_default();
        let is_absent = source.try_exists().is_ok_and(|exists| !exists);
        // A folder called `glider` is no pattern, and does not hide the bundled one.
        let may_be_name = is_absent || source.is_dir() || name.len() > MAX_FILE_NAME;
        let is_bare_name = may_be_name && !name.contains(['/', '\\']);
        if is_bare_name && let Some(bundled) = library::find(name) {
            if self.axes.is_some() {
                bail!(
                    "{}: --axes does not apply to a bundled pattern; leave it out",
                    shown(source)
                );
            }
            if let entry @ 2.. = self.entry.number() {
                bail!("{}: there is no entry {entry}: it has 1 pattern", shown(source));
            }
            return Ok(bundled.document());
        }
        if (may_be_name || name.contains("://")) && format::is_apgcode(name) {
            return self.open_text("the apgcode", name.as_bytes());
        }
        if is_bare_name && !source.is_dir() {
            let suggestions = library::suggestions(stem(name));
            let cure = if suggestions.is_empty() {
                "`lifescope list` shows the names".into()
            } else {
                format!("did you mean {}?", suggestions.join(", "))
            };
            bail!("{}: no such file or bundled pattern; {cure}", shown(source));
        }
        self.open_file(source)
    }

    fn standard_input(&self) -> io::Result<&[u8]> {
        if let Some(bytes) = self.standard_input.get() {
            return Ok(bytes);
        }
        if io::stdin().is_terminal() {
            eprintln!("Paste a pattern, then press Ctrl-D on a line of its own.");
        }
        let bytes = read_capped(self.stop().guard(io::stdin()), Vec::new())?;
        Ok(self.standard_input.get_or_init(|| bytes))
    }

    /// A file, a file in a zip (`a.zip/inner/b.rle`), or the main pattern of a zip.
    pub fn open_file(&self, path: &Path) -> Result<Document> {
        if let Some(ArchivePath { archive: path, inner }) = ArchivePath::of(path) {
            let origin = shown(path);
            let archive = Archive::open(path).map_err(|error| failure(&origin, &error))?;
            return self.open_in_archive(&archive, &origin, path, &inner);
        }
        let origin = shown(path);
        if path.is_dir() {
            bail!("{origin}: this is a folder, not a pattern file");
        }
        let file = File::open(path).map_err(|error| failure(&origin, &error))?;
        let mut document = self.open_stream(&origin, path, file)?;
        name_after_file(&mut document, &path.file_name().unwrap_or_default().to_string_lossy());
        Ok(document)
    }

    /// `origin` names the input in errors and warnings.
    pub fn open_text(&self, origin: &str, input: impl Read) -> Result<Document> {
        self.open_stream(origin, Path::new(""), input)
    }

    /// Input that can be read only once, and may be a zip. Rules are looked for beside `path`.
    fn open_stream(&self, origin: &str, path: &Path, mut input: impl Read) -> Result<Document> {
        let mut start = Vec::new();
        let peeked = input.by_ref().take(ZIP_SIGNATURE.len() as u64).read_to_end(&mut start);
        peeked.map_err(|error| failure(origin, &error))?;
        // A terminal, as in `/dev/stdin`, would wait for a second end of input.
        let has_more = start.len() == ZIP_SIGNATURE.len();
        let input = start.as_slice().chain(input.take(if has_more { u64::MAX } else { 0 }));
        if start == ZIP_SIGNATURE {
            let archive =
                Archive::read(self.stop().guard(input)).map_err(|error| failure(origin, &error))?;
            return self.open_in_archive(&archive, origin, path, "");
        }
        self.read(origin, input, &self.rule_places(None, path))
    }

    /// `inner` is a file in the archive, or a folder whose main pattern is wanted.
    fn open_in_archive(
        &self,
        archive: &Archive,
        origin: &str,
        path: &Path,
        inner: &str,
    ) -> Result<Document> {
        let title = path.file_name().unwrap_or_default().to_string_lossy();
        let candidates = match archive.member(inner) {
            Some(member) => vec![member],
            None => patterns_in(archive, inner, stem(&title)),
        };
        let Some(member) = candidates.first() else {
            let wanted = if inner.is_empty() { "pattern".into() } else { printable(inner) };
            bail!("{origin}: the zip has no {wanted}");
        };
        let member_origin = format!("{origin}/{}", printable(&member.path));
        let bytes =
            archive.bytes(member, self.stop()).map_err(|error| failure(&member_origin, &error))?;
        let place = PatternArchive { archive, origin, folder: member.folder() };
        let mut document =
            self.read(&member_origin, &bytes[..], &self.rule_places(Some(place), path))?;
        name_after_file(&mut document, member.file_name());
        if candidates.len() > 1 {
            let count = candidates.len();
            document.warnings.push(format!(
                "this is one of {count} patterns in the zip; a path like this one opens any other"
            ));
        }
        Ok(document)
    }

    fn stop(&self) -> Stop<'_> {
        Stop::on(&self.is_cancelled)
    }

    fn rule_places<'a>(&self, archive: Option<PatternArchive<'a>>, file: &Path) -> RulePlaces<'a> {
        RulePlaces::new(archive, file.parent().unwrap_or(file), self.rules_folder.as_deref())
    }

    fn read(&self, origin: &str, input: impl Read, rule_files: &RulePlaces) -> Result<Document> {
        let options = ReadOptions {
            fallback_rule: self.fallback_rule.as_ref(),
            live_symbols: self.live_symbols.as_deref(),
            lines: self.lines,
            entry: self.entry,
            has_grid: self.has_grid,
            is_hex: self.is_hex,
            axes: self.axes,
            rule_files,
            stop: self.stop(),
        };
        let mut document = format::read(input, options).context(origin.to_owned())?;
        document.origin = Some(origin.to_owned());
        Ok(document)
    }
}

fn name_after_file(document: &mut Document, file_name: &str) {
    if document.about.name().is_none() {
        document.about.add_name(stem(file_name));
    }
}

fn failure(origin: &str, error: &io::Error) -> anyhow::Error {
    anyhow!("{origin}: {}", cause(error))
}
