//! The `lifescope` program. `lib.rs` has all of it.

fn main() -> std::process::ExitCode {
    lifescope::main()
}
