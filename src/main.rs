mod format;
mod model;
#[cfg(test)]
mod testing;
fn main(){}
