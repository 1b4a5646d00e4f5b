//! The guards and boundaries of the JVM rules.
