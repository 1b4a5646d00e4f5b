//! The syntax of a JVM's flags, and of files that list them.

use crate::source::Text;

const SIZED: [&str; 4] = ["-Xmx", "-Xms", "-Xmn", "-Xss"];
const SUFFIXES: [char; 4] = ['k', 'm', 'g', 't'];

/// One flag, well formed or not.
pub struct Flag {
    /// `-Xmx`, `-XX:Name`, `-XX:+Name` for either sign, `-Dname`, or any other option up to its value.
    pub key: String,
    pub name: Text,
    pub value: Text,
}

pub fn flag(word: &Text) -> Flag {
    let split = |name: usize, value: usize| Flag {
        key: word[..name].to_owned(),
        name: word.slice(0..name),
        value: word.slice(value..word.len()),
    };
    let at = |separators: &[char]| {
        word.find(separators).map_or_else(|| split(word.len(), word.len()), |at| split(at, at + 1))
    };
    match word.strip_prefix("-XX:") {
        Some(rest) if rest.starts_with(['+', '-']) && !rest.contains('=') => Flag {
            key: format!("-XX:+{}", &rest[1..]),
            name: word.clone(),
            value: word.rewritten(rest.starts_with('+').to_string()),
        },
        // A sign and a value together are neither form. The name keeps the sign, and the key drops it.
        Some(rest) if rest.starts_with(['+', '-']) => {
            let flag = at(&['=']);
            Flag { key: format!("-XX:{}", &flag.key["-XX:+".len()..]), ..flag }
        }
        Some(_) => at(&['=']),
        None if word.starts_with("-D") => at(&['=']),
        None if SIZED.iter().any(|name| word.starts_with(name)) => split(4, 4),
        None => at(&[':', '=']),
    }
}

pub fn is_sized(key: &str) -> bool {
    SIZED.contains(&key)
}

/// An integer with an optional binary suffix, as in `512m` or `0x40M`.
pub fn size(text: &str) -> Option<u64> {
    let text = text.to_ascii_lowercase();
    let power = SUFFIXES.iter().position(|&suffix| text.ends_with(suffix));
    let digits = &text[..text.len() - usize::from(power.is_some())];
    let (digits, radix) = digits.strip_prefix("0x").map_or((digits, 10), |hex| (hex, 16));
    let count = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    count.checked_mul(power.map_or(1, |power| 1 << (10 * (power + 1))))
}

/// The shortest way to write a size.
pub fn spell_size(bytes: u64) -> String {
    let exact =
        (1..=SUFFIXES.len()).rfind(|power| bytes > 0 && bytes.trailing_zeros() as usize >= 10 * power);
    exact.map_or_else(
        || bytes.to_string(),
        |power| format!("{}{}", bytes >> (10 * power), SUFFIXES[power - 1]),
    )
}

/// The words of an unquoted variable. Quotes around a whole word go, as they do where a launcher uses `eval`.
pub fn words(text: &Text) -> impl Iterator<Item = Text> {
    words_in(text, text)
}

fn words_in(text: &Text, part: &str) -> impl Iterator<Item = Text> {
    part.split_ascii_whitespace()
        .map(|word| text.part(without_outer_quotes(word)))
        .filter(|word| !word.is_empty())
}

/// The last quote of `-XX:Name="1"` is not one of them.
fn without_outer_quotes(word: &str) -> &str {
    let bare = word.trim_matches(['"', '\'']);
    let closed = word.trim_start_matches(['"', '\'']).get(..=bare.len());
    closed
        .filter(|it| it.chars().last().is_some_and(|quote| bare.matches(quote).count() % 2 == 1))
        .unwrap_or(bare)
}

/// A word of an argument file, where quotes anywhere in a word are syntax.
pub fn unquoted(word: Text) -> Text {
    let mut plain = word.slice(0..0);
    word.split(['"', '\'']).for_each(|part| plain.push(&word.part(part)));
    plain
}

/// A word of an options file, with the Java releases that its line is for, as in `8:` or `11-17:`.
pub struct Listed {
    pub word: Text,
    pub releases: Option<(u16, u16)>,
}

pub fn listed(text: &Text) -> impl Iterator<Item = Listed> {
    text.split(['\n', '\r']).map(str::trim).flat_map(|line| {
        let prefixed = line.split_once(':').and_then(|(prefix, rest)| Some((releases(prefix)?, rest)));
        let (releases, line) = prefixed.map_or((None, line), |(releases, rest)| (Some(releases), rest));
        words_in(text, line)
            .take_while(|word| !word.starts_with('#'))
            .map(move |word| Listed { word, releases })
    })
}

fn releases(prefix: &str) -> Option<(u16, u16)> {
    let (first, last) = prefix.split_once('-').unwrap_or((prefix, prefix));
    Some((first.parse().ok()?, if last.is_empty() { u16::MAX } else { last.parse().ok()? }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_whole_numbers_with_a_binary_suffix() {
        assert_eq!(["4096", "1K", "0x10m", "2g"].map(size), [4096, 1024, 16 << 20, 2 << 30].map(Some));
        assert_eq!(["1gb", "1Gi", "1.5g", "=1g", "", "+1g", "99999999999t"].map(size), [None; 7]);
        assert_eq!([0, 1000, 1536 << 20, 4 << 30].map(spell_size), ["0", "1000", "1536m", "4g"]);
    }
}
