use oorandom::Rand32;

use super::TableRule;
use super::symmetry::TableNeighbourhood;
use crate::model::lattice::Lattice;
use crate::rule::{Family, Rule, RuleSpec, StateRole};

const HEAD: &str = "@RULE Test\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
/// A cell becomes what its northern neighbour was.
const FALLING: &str = "@RULE Falling\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n\
    1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";

fn table_of(rule: &Rule) -> &TableRule {
    match rule.family() {
        Family::Table(table) => table,
        _ => panic!("{rule} is no table"),
    }
}

fn named(name: &str) -> Rule {
    name.parse::<RuleSpec>().unwrap().rule
}

/// The next state of the middle of nine digits in reading order.
fn next(rule: &Rule, block: &str) -> u8 {
    let digits = block.replace(' ', "").into_bytes();
    table_of(rule).tree().next_state(|dx, dy| digits[(4 + 3 * dy + dx) as usize] - b'0')
}

fn agrees_with_its_definition(rule: &Rule, random: &mut Rand32) {
    let table = table_of(rule);
    let definition = table.by_definition();
    for _ in 0..400 {
        let cells = [(); 9].map(|()| random.rand_range(0..rule.states().into()) as u8);
        let state_at = |dx: i64, dy: i64| cells[(4 + 3 * dy + dx) as usize];
        assert_eq!(table.tree().next_state(state_at), definition(&state_at), "{rule}: {cells:?}");
    }
}

#[test]
fn the_last_symmetry_applies_to_every_transition() {
    let table = HEAD.replace("rotate4", "none") + "0,1,0,0,0,1\n";
    let from_the_east = |text: &str| next(&Rule::from_rule_file(text).unwrap(), "000 001 000");
    assert_eq!(from_the_east(&table), 0);
    assert_eq!(from_the_east(&format!("{table}symmetries:rotate4\n")), 1);
}

#[test]
fn random_tables_compile_to_what_they_say_under_every_symmetry() {
    let mut random = Rand32::new(1);
    for (neighbourhood_name, neighbourhood) in TableNeighbourhood::NAMED {
        for (symmetry, _) in neighbourhood.symmetries() {
            let mut text = format!(
                "@RULE Test\n@TABLE\nn_states:3\nneighborhood:{neighbourhood_name}\n\
                 symmetries:{symmetry}\nvar a={{2,1}}\nvar b {{0,a}}\n"
            );
            let mut pick = |words: &[&'static str]| words[random.rand_u32() as usize % words.len()];
            for _ in 0..12 {
                let terms = ["0", "1", "a", "b", "{0,2}", "{0,1,2}", "{0,1,2}", "{0,1,2}"];
                let mut line: Vec<_> =
                    neighbourhood.inputs().iter().map(|_| pick(&terms)).collect();
                line[1] = "a";
                line.push(pick(&["0", "1", "2", "a"]));
                text += &(line.join(",") + "\n");
            }
            agrees_with_its_definition(&Rule::from_rule_file(&text).unwrap(), &mut random);
        }
    }
}

#[test]
fn built_in_and_marked_rules_agree_with_their_definitions() {
    for name in ["WireWorld", "Langtons-Ant", "LifeHistory", "B2/S34HHistory", "B36/S2-i3Super"] {
        agrees_with_its_definition(&named(name), &mut Rand32::new(2));
    }
    agrees_with_its_definition(&Rule::from_rule_file(FALLING).unwrap(), &mut Rand32::new(3));
}

#[test]
fn the_first_match_applies_and_a_repeated_variable_is_bound() {
    let rule = Rule::from_rule_file(&format!("{HEAD}var a={{2,3}}\n0,a,0,a,0,a\n020201\n020301"));
    let rule = rule.unwrap();
    assert_eq!(next(&rule, "020 000 020"), 2);
    assert_eq!(next(&rule, "000 303 000"), 3);
    assert_eq!(next(&rule, "020 000 030"), 1);
    assert_eq!(next(&rule, "020 030 030"), 3);
}

#[test]
fn wireworld_conducts_beside_one_or_two_heads() {
    let rule = named("WireWorld");
    let blocks = ["000 230 003", "100 030 002", "100 331 000", "111 030 000", "000 010 000"];
    assert_eq!(blocks.map(|block| next(&rule, block)), [3, 1, 1, 3, 2]);
}

#[test]
fn history_keeps_marks_and_boundaries_kill() {
    let rule = named("LifeHistory");
    for (block, wanted) in [
        ("135 020 000", 1),
        ("135 040 006", 3),
        ("135 060 000", 6),
        ("110 050 000", 5),
        ("110 050 006", 4),
        ("124 010 000", 2),
    ] {
        assert_eq!(next(&rule, block), wanted, "{block}");
    }
    assert_eq!(rule.live_rule(), Rule::life());
    assert_eq!(named("B2/S34HHistory").lattice(), Lattice::Hex);
}

#[test]
fn colours_come_from_gradients_and_single_lines() {
    let text = format!("{HEAD}@COLORS\n0 0 200  100 0 0 blue to red\n3 1 2 3 last\n9 9 9 9\n");
    let rule = Rule::from_rule_file(&text).unwrap();
    let coloured = |rgb| StateRole::Coloured { rgb };
    let wanted = [[0, 0, 200], [50, 0, 100], [1, 2, 3]].map(coloured);
    assert_eq!([1, 2, 3].map(|state| rule.role_of(state)), wanted);
    assert_eq!(Rule::from_rule_file(FALLING).unwrap().role_of(1), StateRole::Alive);
}

#[test]
fn states_have_the_names_that_the_file_gives_and_keep_them_when_saved() {
    let text = format!("{HEAD}@NAMES\n# A remark.\n1  hot \x1b iron\n3\trust # red\n9 none\n2\n");
    let rule = Rule::from_rule_file(&text).unwrap();
    let saved = Rule::from_rule_file(rule.file_text().unwrap()).unwrap();
    for rule in [&rule, &saved] {
        let names = [0, 1, 2, 3, 9].map(|state| rule.state_name(state));
        assert_eq!(names, [None, Some("hot  iron"), None, Some("rust"), None]);
    }
    assert_eq!(named("WireWorld").state_name(1), Some("electron head"));
    assert_eq!(Rule::life().state_name(1), None);
}

#[test]
fn the_saved_text_of_a_rule_gives_the_same_rule() {
    let text = format!("{HEAD}0,1,0,0,0,2\n@ICONS\ncircles\n@COLORS\n1 9 9 9\n");
    let rule = Rule::from_rule_file(&text).unwrap();
    assert_eq!(Rule::from_rule_file(rule.file_text().unwrap()).unwrap(), rule);
    assert_eq!(named("WireWorld").file_text(), None);
}

#[test]
fn a_bad_file_gives_its_line_and_cause() {
    let states: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let wide = HEAD.replace(":4", ":256") + &format!("var a={{{}}}\n", states.join(","));
    for (text, wanted) in [
        (format!("{HEAD}0,1,0,7,0,1"), "line 6: there is no state 7"),
        (format!("{HEAD}\n0,1,x,0,0,1"), "line 7: 'x' is neither"),
        (format!("{HEAD}0,1,0,1"), "line 6: a transition has 6 states, not 4"),
        (format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a"), "line 7: the next state must be"),
        (format!("{HEAD}000001"), "line 2: state 0 changes"),
        (HEAD.replace("rotate4", "rotate6"), "line 5: the symmetry 'rotate6' is not one of"),
        (HEAD.replace("vonNeumann", "Margolus"), "line 4: the neighborhood 'Margolus'"),
        (HEAD.replace(":4", ":257"), "line 3: the number of states"),
        (format!("{wide}var b=a\nvar c=a\na,a,b,b,c,c"), "line 9: the rule is past the limit"),
        (FALLING.replace("2 1 1", "2 1 8"), "line 9: node 8 is used before"),
        (FALLING.replace("1 1 1", "1 1 2"), "line 7: there is no state 2"),
        (FALLING.replace("5 6 7", "5 6 1"), "line 14: node 1 is not of height 4"),
        (FALLING.replace("5 6 7\n", ""), "line 5: num_nodes is 9, but there are 8"),
    ] {
        let message = Rule::from_rule_file(&text).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}
