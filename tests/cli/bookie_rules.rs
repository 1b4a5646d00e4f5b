//! The guards and boundaries of the bookie rules.
