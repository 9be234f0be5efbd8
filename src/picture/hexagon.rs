//! Which hexagon a point lies in.

/// A pointy-topped tile of the honeycomb whose tiles are two columns wide and one row apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hexagon {
    /// The first of its two doubled columns, which is even in even rows.
    pub column: i64,
    pub row: i64,
    /// Where the point lies: 0 at the tile's centre, and 1 on its outline.
    pub distance: f32,
}

impl Hexagon {
    /// `x` is in doubled columns and `y` in rows; both should be small.
    pub fn at(x: f32, y: f32) -> Self {
        let in_row = |row: i64| {
            let indent = row & 1;
            let column = 2 * ((x - indent as f32) / 2.0).floor() as i64 + indent;
            let (dx, dy) = ((x - column as f32 - 1.0).abs(), (y - row as f32 - 0.5).abs());
            Self { column, row, distance: dx.max(dx / 2.0 + 1.5 * dy) }
        };
        let upper = (y - 0.5).floor() as i64;
        let (a, b) = (in_row(upper), in_row(upper + 1));
        if a.distance <= b.distance { a } else { b }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tips_reach_into_the_rows_above_and_below() {
        let tile = |x, y| (Hexagon::at(x, y).column, Hexagon::at(x, y).row);
        assert_eq!([tile(1.0, 0.5), tile(1.0, 1.1), tile(1.0, -0.1)], [(0, 0); 3]);
        assert_eq!(
            [tile(0.1, 0.95), tile(1.9, 0.05), tile(-0.1, 0.5)],
            [(-1, 1), (1, -1), (-2, 0)]
        );
        assert_eq!(Hexagon::at(1.0, 0.5).distance, 0.0);
    }
}
