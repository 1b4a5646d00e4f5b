//! The guards and boundaries of the Pulsar broker rules.
