//! The guards and boundaries of the Kafka broker rules.
