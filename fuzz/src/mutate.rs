//! Changes to whole lines and values. Changes to bytes seldom leave a file well enough formed to reach a rule.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::bytes::Regex;

use crate::{bundle, seeds};

const NUMBERS: &str = "0 1 -1 2 3 100 0.5 1e308 NaN 32767 65536 2147483647 -2147483648 4294967296 \
                       9007199254740993 9223372036854775807 -9223372036854775808 18446744073709551615 \
                       170141183460469231731687303715884105727";
const WORDS: &str = r#" "" ' ~ [] {} , true false é 消费 ${X} ${X:1} $X {{x}} @x@ *a \u001b "\e\n" "\t" |"#;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").expect("a valid pattern"));
static PROJECTS: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| seeds::projects().iter().map(bundle::pack).filter(|it| !it.is_empty()).collect());

/// The new size, or `None` to leave this turn to libFuzzer.
pub fn by_line(data: &mut [u8], size: usize, limit: usize, seed: u32) -> Option<usize> {
    let rng = &mut Rng::with_seed(seed.into());
    let old = &data[..size];
    let (here, project) = (line(old, rng), rng.choice(PROJECTS.iter())?);
    let foreign = line(project, rng);
    let (range, new): (Range<usize>, &[u8]) = match rng.u8(..16) {
        0..3 => {
            let numbers: Vec<_> = NUMBER.find_iter(old).collect();
            (rng.choice(numbers)?.range(), word(NUMBERS, rng))
        }
        3 => (value(old, here)?, word(WORDS, rng)),
        4 => (value(old, here)?, &project[value(project, foreign)?]),
        5 | 6 => (here.start..here.start, &project[foreign]),
        7 => (here.start..here.start, &old[line(old, rng)]),
        8 => (here, b""),
        9 => (size..size, project),
        _ => return None,
    };
    let changed = [&old[..range.start], new, &old[range.end..]].concat();
    data[..limit].get_mut(..changed.len())?.copy_from_slice(&changed);
    Some(changed.len())
}

fn word(list: &'static str, rng: &mut Rng) -> &'static [u8] {
    rng.choice(list.split(' ').collect::<Vec<_>>()).unwrap_or_default().as_bytes()
}

/// Any line, with its end.
fn line(text: &[u8], rng: &mut Rng) -> Range<usize> {
    let at = rng.usize(..=text.len());
    let start = memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
    start..memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |end| at + end + 1)
}

/// What follows a line's first `=` or `:`, without the blanks around it.
fn value(text: &[u8], line: Range<usize>) -> Option<Range<usize>> {
    let after = line.start + memchr::memchr2(b'=', b':', &text[line.clone()])? + 1;
    let rest = text[after..line.end].trim_ascii_end();
    Some(after + rest.len() - rest.trim_ascii_start().len()..after + rest.len())
}
