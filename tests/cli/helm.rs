//! Helm values.
