//! The guards and boundaries of the Kafka client rules.
