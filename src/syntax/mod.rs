//! Parsers. Each turns [`Text`](crate::source::Text) into entries that keep their spans, and knows no product.
