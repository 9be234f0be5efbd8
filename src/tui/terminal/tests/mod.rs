#[cfg(unix)]
mod panic;
mod pixels;
mod recorded;
mod text;
