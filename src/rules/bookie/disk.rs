//! The shares of a ledger disk at which a bookie changes its behaviour.

/// Whether `share` is above `limit` as the bookie compares them: as floats, with a little tolerance.
pub fn exceeds(share: f64, limit: f64) -> bool {
    f64::from(share as f32 - limit as f32) > 1e-6
}

/// A threshold to advise: five points lower, as the defaults are.
pub fn step_below(share: f64) -> f64 {
    ((share * 100.0 - 5.0).round() / 100.0).max(share / 2.0)
}

pub fn is_share(value: f64) -> bool {
    !(value as f32 <= 0.0 || value as f32 >= 1.0)
}
