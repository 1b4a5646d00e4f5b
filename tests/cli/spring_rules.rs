//! The guards and boundaries of the Spring rules.
