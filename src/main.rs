//! mqlint: a linter and tuning advisor for message-queue and JVM configuration.

mod source;
mod syntax;

fn main() {}
