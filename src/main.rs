//! mqlint: a linter and tuning advisor for message-queue and JVM configuration.
//!
//! Data flows one way, in the order of docs/architecture.md: `source`, `syntax`, `frontend`, `model`,
//! `rules`, `engine`, `report`.

mod baseline;
mod cli;
mod config;
mod engine;
mod explain;
mod fix;
mod frontend;
mod knowledge;
mod lsp;
mod model;
mod project;
mod report;
mod rules;
mod safe;
mod source;
mod spelling;
mod syntax;
mod tune;

fn main() -> std::process::ExitCode {
    cli::main()
}
