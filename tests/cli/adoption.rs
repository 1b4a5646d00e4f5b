//! Baselines, and findings since a revision.
