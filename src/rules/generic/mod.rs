//! Rules that hold for any key, and follow from the catalogue.

pub(super) const RULES: &[super::Rule] = &[];
