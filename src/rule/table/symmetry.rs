//! The neighbourhoods of rule tables, and the symmetries that each allows.

use crate::rule::block::Neighbourhood;

/// The cells that a table's transitions list after the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableNeighbourhood {
    /// Clockwise from north.
    Ring(Neighbourhood),
    /// West, then east.
    OneDimensional,
}

/// Which rearrangements of a transition's neighbours it also stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// The ring of neighbours in so many evenly spaced rotations, and perhaps their reflections.
    Turns { rotations: usize, reflects: bool },
    /// The neighbours in any order.
    Permute,
}

impl Symmetry {
    pub const NONE: Self = turns(1, false);
}

const fn turns(rotations: usize, reflects: bool) -> Symmetry {
    Symmetry::Turns { rotations, reflects }
}

impl TableNeighbourhood {
    pub const NAMED: [(&str, Self); 4] = [
        ("Moore", Self::Ring(Neighbourhood::Moore)),
        ("vonNeumann", Self::Ring(Neighbourhood::VonNeumann)),
        ("hexagonal", Self::Ring(Neighbourhood::Hex)),
        ("oneDimensional", Self::OneDimensional),
    ];

    /// The offsets of the centre and then of the neighbours.
    pub fn inputs(self) -> Vec<(i64, i64)> {
        let neighbours = match self {
            Self::Ring(neighbourhood) => neighbourhood.ring(),
            Self::OneDimensional => &[(-1, 0), (1, 0)],
        };
        [&[(0, 0)], neighbours].concat()
    }

    pub fn symmetries(self) -> Vec<(&'static str, Symmetry)> {
        let square = [
            ("reflect_horizontal", turns(1, true)),
            ("rotate4", turns(4, false)),
            ("rotate4reflect", turns(4, true)),
        ];
        let own = match self {
            Self::Ring(Neighbourhood::VonNeumann) => square.to_vec(),
            Self::Ring(Neighbourhood::Moore) => {
                [&square[..], &[("rotate8", turns(8, false)), ("rotate8reflect", turns(8, true))]]
                    .concat()
            }
            Self::Ring(Neighbourhood::Hex) => vec![
                ("rotate2", turns(2, false)),
                ("rotate3", turns(3, false)),
                ("rotate6", turns(6, false)),
                ("rotate6reflect", turns(6, true)),
            ],
            // Exchanging west and east is half a turn of a ring of two.
            Self::OneDimensional => vec![("reflect", turns(2, false))],
        };
        [&[("none", Symmetry::NONE), ("permute", Symmetry::Permute)], &own[..]].concat()
    }
}
