//! Answers "why?", offline: about a rule, a setting, a file or a log message. Each answer is Markdown.

pub mod file;
pub mod picker;
mod picture;
mod render;
mod rule;
mod setting;

pub use render::render;
pub use rule::rule;
pub use setting::{setting, settings};
