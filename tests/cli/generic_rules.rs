//! The guards and boundaries of the generic rules.
