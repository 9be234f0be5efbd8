//! Families of rules that other programs run and lifescope does not, so that a refusal can name them.

use super::larger::Larger;
use super::life_like::LifeLike;

/// LifeViewer's neighbourhoods for Larger than Life, by the character after `N`.
const NEIGHBOURHOODS: [(char, &str); 14] = [
    ('W', "weighted"),
    ('@', "custom"),
    ('+', "cross"),
    ('X', "saltire"),
    ('*', "star"),
    ('#', "hash"),
    ('2', "Euclidean"),
    ('B', "checkerboard"),
    ('D', "aligned checkerboard"),
    ('G', "Gaussian"),
    ('H', "hexagonal"),
    ('3', "tripod"),
    ('A', "asterisk"),
    ('L', "triangular"),
];
/// What ends a rule for triangles: all twelve neighbours, or some of them.
const TRIANGULAR_SUFFIXES: [&str; 7] = ["L", "LE", "LV", "LI", "LO", "LB", "LR"];

/// The family that a rule belongs to, in words such as "Margolus rules".
pub fn family_of(rule: &str) -> Option<String> {
    let rule = rule.split_whitespace().collect::<String>().to_ascii_uppercase();
    if let Some(family) = family_by_notation(&rule) {
        return Some(family.to_owned());
    }
    let neighbourhood = larger_neighbourhood(&rule)?;
    Some(format!("Larger than Life rules with the {neighbourhood} neighbourhood"))
}

fn family_by_notation(rule: &str) -> Option<&'static str> {
    let is_counts = LifeLike::resembles(rule) && !rule.starts_with("MAP");
    let has_parts = is_counts && rule.contains(['/', 'S']);
    if rule.ends_with("INVESTIGATOR") {
        Some("Investigator rules")
    } else if rule.contains('|') {
        Some("alternating rules")
    } else if rule.starts_with("3D") && rule.contains('/') {
        Some("3D rules")
    } else if rule.starts_with("2PCA") {
        Some("partitioned cellular automata")
    } else if is_margolus(rule) {
        Some("Margolus rules")
    } else if rule.starts_with("NW") && rule.contains(",NN") {
        Some("weighted rules")
    } else if has_parts && TRIANGULAR_SUFFIXES.iter().any(|suffix| ends_counts(rule, suffix)) {
        Some("triangular rules")
    } else if has_parts && ends_counts(rule, "HT") {
        Some("rules with the tripod neighbourhood")
    } else {
        None
    }
}

/// `M0,8,4,...` or MCell's `MS,D0;8;4;...`: what each of the sixteen 2×2 blocks becomes.
fn is_margolus(rule: &str) -> bool {
    const BLOCKS: usize = 16;
    let Some(list) = rule.strip_prefix("MS,D").or(rule.strip_prefix('M')) else { return false };
    let blocks = || list.split([',', ';']);
    blocks().count() == BLOCKS && blocks().all(|block| block.parse::<u8>().is_ok())
}

/// Whether a suffix follows neighbour counts, of which X, Y and Z are 10, 11 and 12.
fn ends_counts(rule: &str, suffix: &str) -> bool {
    let is_count = |c: char| c.is_ascii_digit() || "XYZ/SB".contains(c);
    rule.strip_suffix(suffix).is_some_and(|counts| counts.chars().all(is_count))
}

fn larger_neighbourhood(rule: &str) -> Option<&'static str> {
    if !Larger::resembles(rule) {
        return None;
    }
    let (_, neighbourhood) = rule.split_once(",N")?;
    let known = NEIGHBOURHOODS.iter().find(|(letter, _)| neighbourhood.starts_with(*letter))?;
    Some(known.1)
}
