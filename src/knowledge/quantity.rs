//! Durations and sizes. They are signed, since upstream writes -1 for "none", and wide enough that
//! arithmetic on upstream's 64-bit values cannot overflow.

use std::fmt;
use std::ops::{Add, Div, Mul, Sub};
use std::str::FromStr;

/// In microseconds, as a record may take less than a millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Duration(i128);

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Size(i128);

macro_rules! arithmetic {
    ($quantity:ident) => {
        impl $quantity {
            pub const ZERO: Self = Self(0);
        }

        impl Add for $quantity {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $quantity {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl Mul<i64> for $quantity {
            type Output = Self;
            fn mul(self, factor: i64) -> Self {
                Self(self.0.saturating_mul(factor.into()))
            }
        }

        /// Rounds toward zero. A zero divisor, which only an odd config brings, counts as one.
        impl Div<i64> for $quantity {
            type Output = Self;
            fn div(self, divisor: i64) -> Self {
                Self(self.0.checked_div(divisor.into()).unwrap_or(self.0))
            }
        }

        /// How many whole times `part` fits.
        impl Div for $quantity {
            type Output = i64;
            fn div(self, part: Self) -> i64 {
                self.0.checked_div(part.0).and_then(|times| times.try_into().ok()).unwrap_or(i64::MAX)
            }
        }
    };
}

arithmetic!(Duration);
arithmetic!(Size);

impl Duration {
    pub const fn millis(count: i64) -> Self {
        Self(count as i128 * 1000)
    }

    pub const fn seconds(count: i64) -> Self {
        Self(count as i128 * 1_000_000)
    }
}

impl Size {
    pub const fn bytes(count: i64) -> Self {
        Self(count as i128)
    }

    pub const fn mib(count: i64) -> Self {
        Self((count as i128) << 20)
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor) as i128)
    }

    /// Rounded down to a multiple of `step`, for a value that people would write.
    pub fn floor(self, step: Size) -> Self {
        step * (self / step)
    }
}

/// Writes `amount` in the first of `units` whose threshold it reaches, else in the last.
fn write_in(f: &mut fmt::Formatter<'_>, amount: i128, units: &[(&str, i128, i128)]) -> fmt::Result {
    let last = &units[units.len() - 1];
    let (name, worth, _) = units.iter().find(|(_, _, from)| amount.saturating_abs() >= *from).unwrap_or(last);
    let number = format!("{:.2}", amount as f64 / *worth as f64);
    write!(f, "{} {name}", number.trim_end_matches('0').trim_end_matches('.'))
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SECOND: i128 = 1_000_000;
        const HOUR: i128 = 3600 * SECOND;
        // Seconds that would be rounded could make two different timeouts read the same.
        let seconds_from = if self.0 % 10_000 == 0 { SECOND } else { 2 * HOUR };
        let units = [
            ("days", 24 * HOUR, 48 * HOUR),
            ("h", HOUR, 2 * HOUR),
            ("s", SECOND, seconds_from),
            ("ms", 1000, 0),
        ];
        write_in(f, self.0, &units)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = |name, shift: u8| (name, 1 << shift, 1 << shift);
        write_in(
            f,
            self.0,
            &[unit("TiB", 40), unit("GiB", 30), unit("MiB", 20), unit("KiB", 10), unit("bytes", 0)],
        )
    }
}

/// A duration as people write a fact: `800ms`, `1.5s`, `2 min`, `1h 30m`.
impl FromStr for Duration {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match humantime::parse_duration(text.trim()).map(|time| time.as_micros() as i128) {
            Ok(micros) if micros > 0 => Ok(Self(micros)),
            _ => {
                Err("expected a duration above zero, with its unit, such as \"800ms\", \"2s\" or \"24h\""
                    .into())
            }
        }
    }
}

/// A size as people write a fact. `8g` is refused: it is binary to the JVM and decimal elsewhere.
impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let prefix = unit.strip_suffix('B').unwrap_or(unit);
        let (prefix, base) = prefix.strip_suffix('i').map_or((prefix, 1000f64), |binary| (binary, 1024.0));
        let power = ["", "K", "M", "G", "T", "P"].iter().position(|known| *known == prefix.replace('k', "K"));
        match (number.trim().parse::<f64>(), power) {
            (Ok(number), Some(power)) if number > 0.0 => Ok(Self((number * base.powi(power as i32)) as i128)),
            _ => Err("expected a size above zero, such as \"8Gi\" or \"512MiB\" (binary), \"8G\" or \"500MB\" (decimal)"
                .into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_decimal_or_binary_by_their_unit() {
        assert_eq!("8G".parse(), Ok(Size::bytes(8_000_000_000)));
        assert_eq!("1.5 GiB".parse(), Ok(Size::mib(1536)));
        assert_eq!("2k".parse(), Ok(Size::bytes(2000)));
        assert!("8g".parse::<Size>().is_err());
    }

    #[test]
    fn durations_need_a_unit() {
        assert_eq!("1.5s".parse(), Ok(Duration::millis(1500)));
        assert_eq!("0.5ms".parse(), Ok(Duration::millis(1) / 2));
        assert!("800".parse::<Duration>().is_err());
    }

    #[test]
    fn quantities_read_as_people_say_them() {
        assert_eq!(Duration::millis(300_000).to_string(), "300 s");
        assert_eq!(Duration::millis(10_001).to_string(), "10001 ms");
        assert_eq!(Duration::seconds(259_200).to_string(), "3 days");
        assert_eq!(Duration::ZERO.to_string(), "0 ms");
        assert_eq!(Size::bytes(8_000_000_000).to_string(), "7.45 GiB");
    }
}
