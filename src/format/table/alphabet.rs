//! The symbols of one board, and which of them are alive.

use super::row::Separator;
use super::symbol::Symbol;

/// The symbols that a board's key row has shown.
#[derive(Clone, Default)]
pub struct Alphabet {
    /// `None` where blanks are dead.
    pub dead: Option<Symbol>,
    /// `None` on a board with nothing alive, and where the user has named the live symbols.
    pub live: Option<Symbol>,
    /// The symbols that the user says are alive, if the key row has one of them.
    pub named: Option<String>,
    /// Whether neither of the two symbols is dead by custom. The first is then taken as `dead`.
    pub is_in_doubt: bool,
}

/// Adds the symbols of a row to a list of them. `None` if a field stands for no cell, or if there
/// are more symbols than a board has.
pub fn add_symbols(symbols: &mut Vec<Symbol>, row: &str, separator: Separator) -> Option<()> {
    /// Leaves room for both cases of a letter, and for those that the user names.
    const MAX_SYMBOLS: usize = 8;
    let mut is_row = true;
    separator.split(row, |field| match Symbol::of(field) {
        Some(symbol) if symbols.contains(&symbol) => {}
        Some(symbol) if symbols.len() < MAX_SYMBOLS => symbols.push(symbol),
        _ => is_row &= field.is_empty(),
    });
    is_row.then_some(())
}

impl Alphabet {
    /// `None` unless a board could have these symbols. `has_gaps` says that blanks stand among
    /// them, so that even zeros draw a pattern.
    pub fn of(symbols: &[Symbol], named: Option<&str>, has_gaps: bool) -> Option<Self> {
        if let Some(named) = named.filter(|named| symbols.iter().any(|it| it.is_among(named))) {
            let mut others = symbols.iter().filter(|symbol| !symbol.is_among(named));
            let dead = others.next().copied();
            let alphabet = Self { dead, named: Some(named.to_owned()), ..Self::default() };
            return (others.count() <= 1).then_some(alphabet);
        }
        let both = |dead, live| Self { dead: Some(dead), live: Some(live), ..Self::default() };
        match *symbols {
            [only] if only.is_dead_by_custom() && !has_gaps => {
                Some(Self { dead: Some(only), ..Self::default() })
            }
            [only] => Some(Self { live: Some(only), ..Self::default() }),
            [dead, live] | [live, dead] if dead.is_dead_beside(live) => Some(both(dead, live)),
            [first, second] => Some(Self { is_in_doubt: true, ..both(first, second) }),
            [dead, live, other] | [live, dead, other] | [live, other, dead]
                if dead.is_dead_by_custom() && live.is_like(other) =>
            {
                Some(both(dead, live))
            }
            _ => None,
        }
    }

    /// `None` for a symbol that the board does not have.
    #[inline]
    pub fn is_alive(&self, symbol: Symbol) -> Option<bool> {
        if self.dead == Some(symbol) {
            return Some(false);
        }
        let is_named = self.named.as_ref().is_some_and(|named| symbol.is_among(named));
        (is_named || self.live.is_some_and(|live| live.is_like(symbol))).then_some(true)
    }

    pub fn has_live(&self) -> bool {
        self.live.is_some() || self.named.is_some()
    }

    /// Whether it has a symbol that passes a test.
    pub fn has(&self, test: impl Fn(Symbol) -> bool) -> bool {
        let named = self.named.iter().flat_map(|named| named.chars().map(Symbol::Character));
        self.dead.into_iter().chain(self.live).chain(named).any(test)
    }
}
