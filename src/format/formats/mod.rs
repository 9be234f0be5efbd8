//! One module to a format, and the table of those that need no header.

pub mod apgcode;
mod dblife;
pub mod lexicon;
mod life105;
pub mod life106;
pub mod macrocell;
pub mod mcell;
mod paths;
mod pbm;
pub mod plaintext;
pub mod rle;

use super::entries::Entries;
use super::error::Parsed;
use super::table;

/// Adds a text's patterns to the entries. It adds none if the text is not in its format.
pub type FindFn = for<'a> fn(&mut Entries<'a>, &'a str) -> Parsed<'a, ()>;

/// The first that knows a text has it, so those with the surest signs come first.
pub static HEADERLESS: [FindFn; 11] = [
    plaintext::find,
    lexicon::find,
    pbm::find,
    dblife::find,
    life105::find,
    life106::find,
    table::nested::find,
    rle::find,
    apgcode::find,
    paths::find,
    table::find,
];
