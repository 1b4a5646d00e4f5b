//! Parsers. Each turns [`Text`](crate::source::Text) into entries that keep their spans, and knows no product.
pub mod properties;
pub mod template;
#[cfg(test)]
mod testing;
pub mod yaml;
