//! Client settings in Java source.
