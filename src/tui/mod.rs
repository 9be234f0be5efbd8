#[derive(Clone, Copy)] pub enum Glyphs {Auto}
impl Glyphs { pub const NAMED: [(&str, Self);1] = [("auto", Self::Auto)]; }
pub struct Launch { pub placed: crate::sim::placement::Placed, pub choice: crate::engine::Choice, pub is_playing: bool, pub speed: crate::sim::pace::Speed, pub glyphs: Glyphs, pub theme: &'static crate::theme::Theme }
pub fn run(_: Launch) -> anyhow::Result<std::process::ExitCode> { anyhow::bail!("x") }
