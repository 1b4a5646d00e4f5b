//! Fixes over every rule page and over formats.
