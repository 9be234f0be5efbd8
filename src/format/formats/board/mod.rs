//! Boards with a row on each line: plaintext, and any grid of two symbols, as coursework and
//! spreadsheets have them.
//!
//! ```text
//! !Name: R      3 3      0,1,1      ⬜⬛⬛      +-----+        0 1 2
//! .OO           011      1,1,0      ⬛⬛⬜      |  * *|      0 . O O
//! OO            110      0,1,0      ⬜⬛⬜      |* *  |      1 O O .
//! .O            010                            +-----+      2 . O .
//! ```
//!
//! The lines `vote` for a [`Spelling`]: a `layout` and some `symbols`. Each line is then a row in
//! that spelling or it is not, and `blocks` groups the rows into boards. `draw` reads one.

mod ascii;
mod blocks;
mod draw;
mod layout;
mod listing;
mod spelling;
mod symbols;
mod vote;

pub use draw::{is_border, third_symbol};
pub use layout::WALLS;
pub use spelling::Spelling;
pub use symbols::Symbol;
pub use vote::SpellingVote;

use super::rle;
use crate::format::entries::{Entries, Surroundings, share_gaps};
use crate::format::error::Parsed;
use crate::format::lines::{self, MAX_TITLE_LINES, is_comment, lines, raw_lines};
use crate::format::numbers::pair;
use blocks::Block;
use draw::Board;

/// With more lines of prose than this, a few rows must look like a pattern to be one.
const MAX_REMARK_LINES: usize = 3;

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let options = entries.options();
    if lines::content(text).take(MAX_TITLE_LINES).any(rle::is_plainly_runs) {
        return Ok(());
    }
    let listing = listing::pictures(text).filter(|_| options.live_symbols.is_none());
    if let Some(pictures) = listing {
        listing::check_has_no_table_states(pictures)?;
    }
    let has_dying_states = listing.is_some_and(listing::has_dying_states);
    let named_live = if has_dying_states { Some(listing::LIVE) } else { options.live_symbols };

    let below_banner = below_banner(text);
    let mut vote = SpellingVote::new(named_live);
    for line in raw_lines(below_banner) {
        options.stop.check()?;
        vote.add(line);
        if vote.is_settled() {
            break;
        }
    }
    let Some(mut spelling) = vote.finish() else { return Ok(()) };
    if has_dying_states {
        spelling.doubt =
            Some("a listing does not say which state 'o' is, so those cells are dead".into());
    }
    let blocks = blocks::find(below_banner, &mut spelling, options.stop)?;
    if !is_convincing(text, &blocks, &spelling) {
        return Ok(());
    }
    let boards = blocks::group(text, &blocks);
    let span =
        |blocks: &&[Block<'a>]| lines::span(text, blocks[0].text, blocks[blocks.len() - 1].text);
    let bodies: Vec<&str> = boards.iter().map(span).collect();
    for ((blocks, body), around) in boards.iter().zip(&bodies).zip(share_gaps(text, &bodies)) {
        let Surroundings { above, below } = around;
        let board = Board { text, above, body, below, blocks, is_listing: listing.is_some() };
        entries.add(body, |reading| board.read(reading, &mut spelling))?;
    }
    Ok(())
}

/// The text below a comment that stands between two equal lines, such as `########`.
fn below_banner(text: &str) -> &str {
    let mut comments =
        lines(text).skip_while(|line| line.is_empty()).take_while(|line| is_comment(line));
    let Some(first) = comments.next() else { return text };
    let has_words =
        |line: &str| line.contains(char::is_alphanumeric) && !super::plaintext::is_row(line);
    if has_words(first) || !comments.any(has_words) {
        return text;
    }
    comments.find(|&line| line == first).map_or(text, |last| lines::below(text, last))
}

/// Whether rows are more likely a board than lines of prose, numbers or decoration.
fn is_convincing(text: &str, blocks: &[Block], spelling: &Spelling) -> bool {
    let Some(first) = blocks.first() else { return false };
    let above = lines::before(text, first.text);
    if lines::content(above).nth(MAX_TITLE_LINES).is_some() {
        return false;
    }
    let rows: usize = blocks.iter().map(|block| block.rows).sum();
    // The zeros and ones in a list of coordinates read as short rows.
    let row_lines = || blocks.iter().flat_map(|block| lines(block.text));
    let is_list = row_lines().filter(|line| pair(line).is_none()).nth(1).is_none();
    if is_list && !spelling.is_named && row_lines().any(|line| pair(line).is_some()) {
        return false;
    }
    let below = lines::below(text, first.text);
    let below = blocks.get(1).map_or(below, |second| lines::before(below, second.text));
    let is_prose = |line: &&str| !draw::is_field(line);
    let prose = lines::content(above).chain(lines::content(below)).filter(is_prose);
    let prose = prose.take(MAX_REMARK_LINES + 1).count();
    let shows_pattern = spelling.is_mixed || spelling.has_gaps;
    if prose > MAX_REMARK_LINES && (first.rows < 2 || !shows_pattern && !spelling.has_dead_symbol())
    {
        return false;
    }
    let alphabet = &spelling.alphabet;
    if spelling.is_named {
        true
    } else if !alphabet.is_plaintext() {
        rows > 1 && is_home_made_board(blocks, spelling)
    } else if spelling.live.is_empty() {
        // A line of dashes under a heading is no empty pattern.
        prose == 0 && alphabet.has(Symbol::Character('.'))
    } else {
        let is_alone = lines::content(text).all(|line| line == lines::bare(first.text));
        rows > 1 || spelling.is_mixed || is_alone
    }
}

/// Whether rows of other symbols than plaintext's are a board.
fn is_home_made_board(blocks: &[Block], spelling: &Spelling) -> bool {
    let alphabet = &spelling.alphabet;
    let is_digit = |symbol: Symbol| symbol.is(|c| c.is_ascii_digit());
    let Block { width, is_rectangular, .. } = blocks[0];
    if alphabet.symbols().any(|symbol| symbol.is(|c| matches!(c, '2'..='9'))) {
        return alphabet.symbols().all(is_digit)
            && width > 2
            && is_rectangular
            && spelling.is_mixed;
    }
    if alphabet.symbols().any(is_digit) && blocks.iter().all(|block| block.width == 1) {
        return false;
    }
    match alphabet.len() {
        1 => spelling.has_gaps || alphabet.symbols().all(is_digit),
        _ => alphabet.has_dead_by_custom() || spelling.is_mixed && is_rectangular,
    }
}
