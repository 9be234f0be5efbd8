use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn canonical(text: &str) -> String {
    text.parse::<RuleSpec>().unwrap_or_else(|error| panic!("{error}")).rule.to_string()
}

#[test]
fn every_spelling_gives_the_canonical_one() {
    let life_map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for text in [
        "B3/S23",
        "b3/s23",
        "B3S23",
        "S23/B3",
        "23/3",
        "B3_S23",
        " B3 / S32 ",
        "B3/23",
        "23/3/2",
        "Life",
        "Conway's Life",
        ":T8,8",
        life_map,
        &format!("{life_map}=="),
    ] {
        assert_eq!(canonical(text), "B3/S23", "{text}");
    }
    for (text, wanted) in [
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("12/2h", "B2/S12H"),
        ("b13s012v", "B13/S012V"),
        ("Day and Night", "B3678/S34678"),
        ("briansbrain", "/2/3"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/G4", "345/2/4"),
        ("B2/S345/4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("B2/S34H/C5", "34/2/5H"),
        ("B2nic/S", "B2cin/S"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("b2o/s2m34h", "B2o/S2m34H"),
        ("B2omp/S3-o4-mpH", "B2/S3mp4oH"),
        ("w30", "W30"),
        ("Conway++", "B3/S234c"),
        ("conway--", "B3/S2-ei3"),
        ("b3/s23history", "LifeHistory"),
        ("HighLifeHistory", "B36/S23History"),
        ("Life Super", "LifeSuper"),
        ("wireworld", "WireWorld"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2, c2, s2-3, 5, b3", "R2,C2,S2-3,5,B3,NM"),
        ("R2,C3,S5,2-4,B3,NN", "R2,C3,M0,S2..5,B3..3,NN"),
        ("R2,C0,M1,S0-2,5,B3,NC", "R2,C2,S0-1,4,B3,NC"),
        ("R3,C2,S,B4-6", "R3,C2,S,B4-6,NM"),
    ] {
        assert_eq!(canonical(text), wanted, "{text}");
    }
}

#[test]
fn named_rules_are_listed_canonically() {
    for rule in NAMED_RULES {
        assert_eq!(canonical(rule.name), rule.notation);
    }
}

#[test]
fn refusals_name_the_rule_and_the_cause() {
    for (text, cause) in [
        ("B9/S23", "'9' is not a neighbour count"),
        ("B7/S2H", "from 0 to 6"),
        ("B1a/S", "no letter 'a'"),
        ("B2a/S34H", "no letter 'a'"),
        ("B3/S23/B4", "two 'B'"),
        ("23/3/257", "2 to 256"),
        ("23/03/3", "birth on 0"),
        ("23", "birth and survival"),
        ("MAPabc", "86 base64"),
        ("R501,C0,M1,S3..5,B3..4,NM", "1 to 500"),
        ("R1,C0,M1,S3..6,B3..4,NN", "the 5 cells"),
        ("R2,C2,S2,B3,NQ", "NM (square)"),
        ("R2,C2,S2,B3,NX", "saltire neighbourhood"),
        ("R1,C0,S2,B3,NW111101111", "weighted neighbourhood"),
        ("NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RB4", "weighted rules"),
        ("B3/S23Investigator", "Investigator rules"),
        ("StateInvestigator", "Investigator rules"),
        ("B4/S345L", "triangular"),
        ("b4x/s1yLV", "triangular"),
        ("B2/S1HT", "tripod"),
        ("B3/S23|B36/S23", "alternating"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15", "partitioned"),
        ("3D5..7/6", "3D rules"),
        ("3StateSnail", "3StateSnail.rule"),
        ("W31", "even"),
        ("B03/S23History", "birth on 0"),
        ("Banks-IV", "Banks-IV.rule"),
        ("3StateLife", "3StateLife.rule"),
        ("Life++", "Life++.rule"),
        ("../Banks", "without its folder"),
    ] {
        let message = text.parse::<RuleSpec>().unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(cause), "{message}");
    }
}

#[test]
fn b0_is_emulated_by_the_rules_that_golly_uses() {
    let tables = |text: &str| text.parse::<RuleSpec>().unwrap().rule.life_like().unwrap().tables();
    for (rule, even, odd) in [
        ("AntiLife", "B3/S23", "B3/S23"),
        ("B03/S23", "B1245678/S0145678", "B56/S58"),
        ("B0124-k/S1c25", "B34k5678/S01e34678", "B367c/S4-k678"),
    ] {
        assert_eq!(tables(rule), [tables(even)[0], tables(odd)[0]], "{rule}");
    }
}

#[test]
fn larger_neighbourhoods_have_their_known_areas() {
    let area = |shape: &str| {
        let text = format!("R3,C0,M1,S1..1,B1..1,N{shape}");
        match text.parse::<RuleSpec>().unwrap().rule.family() {
            Family::Larger(rule) => rule.area(),
            _ => panic!("{text} is not Larger than Life"),
        }
    };
    assert_eq!(["M", "N", "C"].map(area), [49, 25, 37]);
}

#[test]
fn names_that_mean_another_rule_elsewhere_have_both_meanings() {
    assert_eq!(meanings_of("HexLife:T9,9").unwrap(), ["B2/S34H:T9,9", "B3o/S234-o6H:T9,9"]);
    assert_eq!(
        meanings_of("majorityHistory").unwrap(),
        ["B5678/S45678History", "B45678/S5678History"]
    );
    assert_eq!(["Hexagonal Life", "Vote", "LifeHistory"].map(meanings_of), [None, None, None]);
    assert_eq!(canonical("Majority"), "B5678/S45678");
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_notation_reads_back_from_its_canonical_form(text in prop_oneof![
        "B0?1?2?3?4?5?6?/S0?1?2?3?4?5?6?H?",
        "B2-?[aceikn]{1,3}3-?[ajqry]{1,3}/S1[ce]5-[ny]7e(History|Super)?",
        "B2-?[omp]{1,2}/S3[omp]4-[omp]H",
        "0?1?2?3?/23?4?/(3|9|256)V?",
        "MAP([A-Za-z0-9+/]{64})?[A-Za-z0-9+/]{21}A",
        "R[2-9],C[0-5],M[01],S([0-9](-1[0-2])?,){1,3}B([0-9],){1,2}N[MNC]",
    ]) {
        let rule = text.parse::<RuleSpec>().unwrap().rule;
        prop_assert_eq!(rule.to_string().parse::<RuleSpec>().unwrap().rule, rule);
    }
}
