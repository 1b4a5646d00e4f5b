//! Release numbers.

use std::fmt;
use std::str::FromStr;

/// A release, such as 4.0.3, or a line, such as 3.7, which stands for its newest patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    parts: [u16; 3],
    given: u8,
}

impl Version {
    pub const fn new(parts: [u16; 3], given: u8) -> Self {
        Self { parts, given }
    }

    fn newest(self) -> [u16; 3] {
        std::array::from_fn(|index| if index < self.given.into() { self.parts[index] } else { u16::MAX })
    }

    pub fn major(self) -> u16 {
        self.parts[0]
    }

    pub fn minor(self) -> u16 {
        self.parts[1]
    }

    /// The line that this release belongs to: 3.7 for 3.7.2.
    pub fn line(self) -> Self {
        Self::new([self.parts[0], self.parts[1], 0], self.given.min(2))
    }

    /// Whether this is `first`, or later. A line given as `first` starts at its first patch.
    pub fn reaches(self, first: Version) -> bool {
        self.newest() >= first.parts
    }

    pub fn since(self, first: &'static str) -> bool {
        self.reaches(first.parse().expect("a version literal"))
    }

    pub fn before(self, first: &'static str) -> bool {
        !self.since(first)
    }

    /// Whether this lies from `first` through `last`, the whole of `last` if that is a line.
    pub fn within(self, first: &'static str, last: &'static str) -> bool {
        self.since(first) && self.newest() <= last.parse::<Version>().expect("a version literal").newest()
    }
}

/// Reads versions as builds and image tags write them: `v3.7`, `2.3.4.RELEASE`, `3.8.0-debian-12`.
impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.trim().trim_start_matches('v').split(['-', '_', '+']).next().unwrap_or_default();
        let mut version = Version::new([0; 3], 0);
        for number in numbers.split('.').map_while(|part| part.parse().ok()).take(3) {
            version.parts[usize::from(version.given)] = number;
            version.given += 1;
        }
        if version.given == 0 {
            Err("expected a version such as \"3.7\" or \"4.0.3\"".into())
        } else {
            Ok(version)
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.parts[..self.given.into()].iter().map(u16::to_string).collect();
        f.write_str(&parts.join("."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(text: &str) -> Version {
        text.parse().unwrap()
    }

    #[test]
    fn a_line_means_its_newest_patch() {
        assert!(version("4.0").since("4.0.4"));
        assert!(!version("4.0").within("4.0.0", "4.0.3"));
        assert!(version("4.0.3").within("4.0.0", "4.0.3"));
        assert!(version("3.2.4").within("3.2", "3.2"));
        assert!(version("2.9").before("2.10"));
    }

    #[test]
    fn suffixes_of_builds_and_tags_are_dropped() {
        assert_eq!(version("2.3.4.RELEASE").to_string(), "2.3.4");
        assert_eq!(version("v3.8.0-debian-12").to_string(), "3.8.0");
        assert!("latest".parse::<Version>().is_err());
    }
}
