//! Rules that people know by name.

use crate::model::text::{name_key, strip_prefix_ignoring_case, strip_suffix_ignoring_case};

/// The notation of Conway's rule.
pub const LIFE: &str = "B3/S23";

/// A rule's name, with a few words on how it behaves.
pub struct NamedRule {
    pub name: &'static str,
    /// In canonical form.
    pub notation: &'static str,
    pub character: &'static str,
}

const fn named(name: &'static str, notation: &'static str, character: &'static str) -> NamedRule {
    NamedRule { name, notation, character }
}

pub const NAMED_RULES: &[NamedRule] = &[
    named("Life", LIFE, "Conway's rule"),
    named("HighLife", "B36/S23", "like Life, with a small replicator"),
    named("Day & Night", "B3678/S34678", "live and dead regions behave alike"),
    named("Seeds", "B2/S", "nothing survives, yet most patterns explode"),
    named("tlife", "B3/S2-i34q", "a calmer Life in which the T-tetromino flies"),
    named("Brian's Brain", "/2/3", "three states, and swarms of ships"),
    named("Star Wars", "345/2/4", "ships that build and circle walls"),
    named("Hex Floor", "B2/S12H", "the default hex rule: a spreading boil"),
    named("Hex Life", "B2/S34H", "hex soups that settle into small oscillators"),
    named("2x2", "B36/S125", "patterns of 2×2 blocks stay so"),
    named("34 Life", "B34/S34", "soups boil without end"),
    named("Amoeba", "B357/S1358", "large, shapeless, restless blobs"),
    named("Anneal", "B4678/S35678", "regions smooth their borders"),
    named("AntiLife", "B0123478/S01234678", "Life with live and dead exchanged"),
    named("Assimilation", "B345/S4567", "diamonds that swallow their neighbours"),
    named("Bacteria", "B34/S456", "colonies that spread slowly"),
    named("Coagulations", "B378/S235678", "a growing crust"),
    named("Conway++", "B3/S234c", "Life with survival on the four corners"),
    named("Conway--", "B3/S2-ei3", "Life without survival on two edges"),
    named("Coral", "B3/S45678", "slow, branching growth"),
    named("Corrosion of Conformity", "B3/S124", "like Mazectric, without survival on three"),
    named("Diamoeba", "B35678/S5678", "diamonds with ragged edges"),
    named("DotLife", "B3/S023", "Life in which lone cells survive"),
    named("DrighLife", "B367/S23", "DryLife and HighLife together"),
    named("DryFlock", "B37/S12", "Flock with birth on seven"),
    named("DryLife", "B37/S23", "Life with birth on seven"),
    named("EightLife", "B3/S238", "Life with survival on eight"),
    named("Electrified Maze", "B45/S12345", "Maze's survival, with birth on four and five"),
    named("Flock", "B3/S12", "soups freeze into dominoes"),
    named("Fredkin", "B1357/S02468", "every pattern copies itself"),
    named("Gems", "B3457/S4568", "dense patterns with long periods"),
    named("Gems Minor", "B34578/S456", "a close relative of Gems"),
    named("Geology", "B3578/S24678", "live and dead regions behave alike, and drift"),
    named("Gnarl", "B1/S1", "one cell grows a fractal"),
    named("Grounded Life", "B35/S23", "Life with birth on five"),
    named("H-trees", "B1/S012345678", "one cell grows branches shaped like an H"),
    named("HighFlock", "B36/S12", "Flock with birth on six"),
    named("Holstein", "B35678/S4678", "live and dead regions behave alike, in patches"),
    named("HoneyLife", "B38/S238", "a close relative of Life"),
    named("Iceballs", "B25678/S5678", "solid balls among sparks"),
    named("IronLife", "B36/S238", "HighLife with survival on eight"),
    named("Just Friends", "B2-a/S12", "birth needs two neighbours that do not touch"),
    named("Land Rush", "B36/S234578", "spreads as ploughed fields"),
    named("LeapLife", "B2n3/S23-q", "a close relative of Life with a small oblique ship"),
    named("Life without Death", "B3/S012345678", "ink blots and ladders"),
    named("Live Free or Die", "B2/S0", "only lone cells survive"),
    named("LongLife", "B345/S5", "oscillators of very long period"),
    named("Low Death", "B368/S238", "HighLife with birth and survival on eight"),
    named("LowLife", "B3/S13", "Life with survival on one in place of two"),
    named("Maze", "B3/S12345", "grows corridors"),
    named("Maze with Mice", "B37/S12345", "corridors in which cells run to and fro"),
    named("Mazectric", "B3/S1234", "grows long, straight corridors"),
    named("Mazectric with Mice", "B37/S1234", "straight corridors in which cells run"),
    named("Morley", "B368/S245", "slow ships and puffers"),
    named("Pedestrian Life", "B38/S23", "Life with birth on eight"),
    named("Plow World", "B378/S012345678", "Life without Death, with birth on seven and eight"),
    named("Pseudo Life", "B357/S238", "looks like Life, with other objects"),
    named("Replicator", "B1357/S1357", "every pattern copies itself"),
    named("Serviettes", "B234/S", "a block grows lace"),
    named("SnowLife", "B3/S1237", "Life with survival on one and seven"),
    named("Stains", "B3678/S235678", "soups set into blots"),
    named("Star Trek", "B3/S0248", "survival on none, two, four or eight"),
    named("Vote", "B5678/S45678", "each cell joins the majority"),
    named("Walled Cities", "B45678/S2345", "bustle within fixed walls"),
    named("Banners", "2367/3457/5", "five states, expanding"),
    named("BelZhab", "23/23/8", "eight states, in waves"),
    named("Bloomerang", "234/34678/24", "24 states, in blooms"),
    named("Bombers", "345/24/25", "25 states, with long trails"),
    named("Brain 6", "6/246/3", "three states, a relative of Brian's Brain"),
    named("Caterpillars", "124567/378/4", "four states, crawling"),
    named("Cooties", "23/2/8", "eight states, teeming"),
    named("Faders", "2/2/25", "25 states, fading slowly"),
    named("Fireworks", "2/13/21", "21 states, in bursts"),
    named("Frogs", "12/34/3", "three states, hopping"),
    named("Frozen Spirals", "356/23/6", "six states, spreading"),
    named("Lava", "12345/45678/8", "eight states, flowing"),
    named("Lines", "012345/458/3", "three states, settling into lines"),
    named("Prairie on Fire", "345/34/6", "six states, in burning fronts"),
    named("RainZha", "2/23/8", "eight states, in spirals"),
    named("Spirals", "2/234/5", "five states, in spirals"),
    named("Sticks", "3456/2/6", "six states, with solid rods"),
    named("Swirl", "23/34/8", "eight states, swirling"),
    named("Transers", "345/26/5", "five states, full of ships"),
    named("Wanderers", "345/34678/5", "five states, wandering"),
    named("Worms", "3467/25/6", "six states, with worms"),
    named("Xtasy", "1456/2356/16", "16 states, exploding"),
    named("Hex Callahan", "B2o/S2m34H", "Paul Callahan's hex rule, rich in oscillators"),
    named("Rule 30", "W30", "one row after another of chaos"),
    named("Rule 90", "W90", "one cell draws Sierpinski's triangle"),
    named("Rule 110", "W110", "one row after another, able to compute"),
    named("LifeHistory", "LifeHistory", "Life that shows where cells have lived"),
    named("WireWorld", "WireWorld", "electrons on wires, for building circuits"),
    named("Langton's Ant", "Langtons-Ant", "an ant that wanders, then builds a highway"),
    named("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "range 5, where round bugs crawl"),
    named("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", "range 10, with larger bugs"),
    named("Globe", "R8,C0,M0,S163..223,B74..252,NM", "range 8, growing a patterned disc"),
    named("Majorly", "R7,C0,M1,S113..225,B113..225,NM", "range 7, where the majority wins"),
    named("ModernArt", "R10,C255,M1,S2..3,B3..3,NM", "range 10 and 255 states, in blocks"),
    named("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "range 7, growing a lattice"),
];

const ALIASES: &[(&str, &str)] = &[
    ("conway", "life"),
    ("conways", "life"),
    ("conwayslife", "life"),
    ("conwaylife", "life"),
    ("gameoflife", "life"),
    ("conwaysgameoflife", "life"),
    ("dayandnight", "daynight"),
    ("move", "morley"),
    ("flakes", "lifewithoutdeath"),
    ("inkspot", "lifewithoutdeath"),
    ("pulsarlife", "eightlife"),
    ("hexagonallife", "hexlife"),
    ("majority", "vote"),
    ("bosco", "boscosrule"),
    ("persianrug", "serviettes"),
];

/// As [`name_key`], but signs at the end count, since `Conway++` is not `Conway`.
fn key_of(name: &str) -> String {
    let name = name.trim();
    let unsigned = name.trim_end_matches(['+', '-']);
    name_key(unsigned) + &name[unsigned.len()..]
}

/// The canonical spelling of the rule that has a name. Case and punctuation do not matter.
pub fn notation_of(name: &str) -> Option<&'static str> {
    let mut key = key_of(name);
    if let Some((_, proper)) = ALIASES.iter().find(|(alias, _)| *alias == key) {
        key = (*proper).to_owned();
    }
    NAMED_RULES.iter().find(|rule| key_of(rule.name) == key).map(|rule| rule.notation)
}

pub fn name_of(notation: &str) -> Option<&'static str> {
    NAMED_RULES.iter().find(|rule| rule.notation == notation).map(|rule| rule.name)
}

/// The two rules that a text in a file could stand for, ours first.
pub fn meanings_of(text: &str) -> Option<[String; 2]> {
    let (name, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
    let is_counts = |text: &str, letter| {
        strip_prefix_ignoring_case(text, letter)
            .is_some_and(|counts| counts.bytes().all(|byte| matches!(byte, b'0'..=b'8')))
    };
    // `B36:S23` is HighLife to some programs, and to Golly has no survival, on a sphere of 23 cells.
    if is_counts(name, "B") && is_counts(suffix, ":S") {
        return Some([format!("{name}/{}", &suffix[1..]), format!("{name}/S{suffix}")]);
    }
    let marks = ["History", "Super"]
        .into_iter()
        .find(|marks| strip_suffix_ignoring_case(name, marks).is_some())
        .unwrap_or_default();
    let name = name[..name.len() - marks.len()].trim();
    let in_lifeviewer = match key_of(name).as_str() {
        "hexlife" if name.contains(' ') => "B2o3m56/S2-p4oH",
        "hexlife" => "B3o/S234-o6H",
        "majority" => "B45678/S5678",
        _ => return None,
    };
    Some([notation_of(name)?, in_lifeviewer].map(|rule| format!("{rule}{marks}{suffix}")))
}
