//! `lifescope info`.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::args::InfoArguments;
use super::messages::{say, warn};
use super::report::{bounds_json, bounds_text, table};
use crate::analysis::{Behaviour, Catalogue, Outcome, SearchLimit, Tally, outcome};
use crate::engine::EngineOptions;
use crate::files;
use crate::model::number::grouped;
use crate::pattern::Pattern;
use crate::stop::Stop;

/// A bad pattern is reported and passed over, and makes the exit code 1.
pub fn run(arguments: &InfoArguments) -> Result<ExitCode> {
    let options = arguments.world.engine_options()?;
    let mut sources: Vec<_> = arguments.patterns.iter().map(|path| Some(path.as_path())).collect();
    if sources.is_empty() {
        sources.push(None);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut catalogue = Catalogue::default();
    let mut exit_code = ExitCode::SUCCESS;
    let mut has_printed = false;
    for source in sources {
        let (pattern, outcome) = match examine(arguments, source, options, &mut catalogue) {
            Ok(examined) => examined,
            Err(error) => {
                say(&format!("{error:#}"));
                exit_code = ExitCode::FAILURE;
                continue;
            }
        };
        if arguments.json {
            writeln!(out, "{}", as_json(&pattern, &outcome))?;
        } else {
            if has_printed {
                writeln!(out)?;
            }
            as_text(&mut out, &pattern, &outcome)?;
        }
        has_printed = true;
        out.flush()?;
    }
    Ok(exit_code)
}

fn examine(
    arguments: &InfoArguments,
    source: Option<&Path>,
    options: EngineOptions,
    catalogue: &mut Catalogue,
) -> Result<(Pattern, Outcome)> {
    let pattern = arguments.world.load(source)?.pattern;
    let limit = arguments.search.map_or(SearchLimit::DEFAULT, SearchLimit::of_generations);
    let outcome = outcome(&pattern, options, limit, catalogue, Stop::NEVER);
    let outcome = match source {
        Some(source) => outcome.with_context(|| files::shown(source))?,
        None => outcome?,
    };
    if outcome.lacked_memory {
        let place = source.map(|source| format!("{}: ", files::shown(source))).unwrap_or_default();
        warn(&format!("{place}the analysis has reached the memory limit; raise it with --memory"));
    }
    Ok((pattern, outcome))
}

fn as_text(out: &mut impl Write, pattern: &Pattern, outcome: &Outcome) -> io::Result<()> {
    let about = &pattern.about;
    let cells = pattern.rule.live_cells(&pattern.cells);
    writeln!(out, "{}: {}\n", about.name().unwrap_or("This pattern"), outcome.headline())?;
    let mut rows = Vec::new();
    if let Some(author) = about.author() {
        rows.push(("author", author.to_owned()));
    }
    rows.extend([
        ("rule", pattern.rule.describe()),
        ("grid", pattern.topology.describe()),
        ("population", grouped(cells.population())),
        ("bounds", bounds_text(cells.bounds())),
    ]);
    rows.extend(outcome.all_facts());
    if outcome.is_unknown() && !outcome.lacked_memory {
        rows.push(("", "--search N looks further".into()));
    }
    table(out, &rows)?;
    if about.comments().next().is_some() {
        writeln!(out)?;
    }
    for comment in about.comments() {
        writeln!(out, "{comment}")?;
    }
    Ok(())
}

fn as_json(pattern: &Pattern, outcome: &Outcome) -> Value {
    let cells = pattern.rule.live_cells(&pattern.cells);
    let mut report = json!({
        "name": pattern.about.name(),
        "author": pattern.about.author(),
        "comments": pattern.about.comments().collect::<Vec<_>>(),
        "rule": pattern.rule_string(),
        "population": cells.population(),
        "bounds": bounds_json(cells.bounds()),
        "kind": outcome.behaviour.kind(),
    });
    match outcome.behaviour {
        Behaviour::Dies { at } => report["settles_at"] = json!(at),
        Behaviour::Unsettled { searched } => report["searched"] = json!(searched),
        Behaviour::Repeats(cycle) => {
            let motion = cycle.motion;
            report["period"] = json!(motion.period);
            report["settles_at"] = json!(cycle.settles_at);
            if let Some(speed) = motion.speed() {
                report["displacement"] = json!([motion.displacement.x, motion.displacement.y]);
                report["speed"] = json!(speed);
                report["direction"] = json!(motion.direction());
            }
            report["heat"] = json!(cycle.heat);
            report["min_population"] = json!(cycle.least_population);
            report["max_population"] = json!(cycle.greatest_population);
        }
    }
    let Outcome { whole, ash, growth, .. } = outcome;
    report["apgcode"] = json!(whole.as_ref().map(|kind| &kind.apgcode));
    report["common_name"] = json!(whole.as_ref().and_then(|kind| kind.name));
    report["stabilises_at"] = json!(ash.as_ref().map(|ash| ash.stabilises_at));
    report["census"] = match ash {
        Some(ash) => ash.kinds.iter().map(tally_json).collect(),
        None => Value::Null,
    };
    report["growth"] = match growth {
        Some(growth) => {
            let makes: Vec<_> = growth.makes.iter().map(|tally| &tally.kind.apgcode).collect();
            json!({ "kind": growth.kind(), "period": growth.motion.period, "makes": makes })
        }
        None => Value::Null,
    };
    let cycle = outcome.behaviour.cycle();
    let anatomy = cycle.and_then(|cycle| cycle.anatomy);
    report["rotor"] = json!(anatomy.map(|anatomy| anatomy.rotor));
    report["stator"] = json!(anatomy.map(|anatomy| anatomy.stator));
    report["volatility"] = json!(anatomy.map(|anatomy| anatomy.volatility()));
    report["mod"] = json!(cycle.and_then(|cycle| cycle.modulus));
    report["trend"] = json!(outcome.trend.map(|trend| trend.power));
    report
}

fn tally_json(Tally { kind, count }: &Tally) -> Value {
    json!({ "apgcode": kind.apgcode, "name": kind.name, "count": count })
}
