//! `src/library.rs` embeds `patterns/`, and Cargo would not otherwise notice a new file there.

fn main() {
    println!("cargo::rerun-if-changed=patterns");
}
