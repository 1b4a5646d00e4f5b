//! Tells the names that secrets are given.

use strsim::osa_distance;

/// A name that holds one of these, with its separators dropped, is a secret's.
const SECRET_WORDS: [&str; 18] = [
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "secret",
    "credential",
    "token",
    "jaasconfig",
    "jassconfig",
    "jaasoptions",
    "authparam",
    "authenticationparam",
    "userinfo",
    "privatekey",
    "apikey",
    "accesskey",
    "accountkey",
    "connectionstring",
];
const SECRET_ENDINGS: [&str; 4] = ["keystorekey", "masterkey", "encryptionkey", "authorization"];
/// A name that ends in one of these says something about a secret, and is not one.
const HARMLESS_ENDINGS: [&str; 16] = [
    "ms",
    "seconds",
    "millis",
    "enabled",
    "enable",
    "class",
    "algorithm",
    "alg",
    "length",
    "iterations",
    "claim",
    "source",
    "location",
    "path",
    "url",
    "name",
];

/// A misspelt key is just the line that a finding shows.
const OFTEN_MISSPELT: [&str; 4] = ["password", "passphrase", "secret", "credentials"];

pub fn is_secret_key(key: &str) -> bool {
    let plain: String =
        key.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect();
    let ends = |endings: &[&str]| endings.iter().any(|ending| plain.ends_with(ending));
    let says_pass = key.rsplit(['.', '_', '-']).next().is_some_and(|last| last.eq_ignore_ascii_case("pass"));
    // JAAS gives each user's password as `user_<name>`.
    let is_jaas_user = key.starts_with("user_") && key != "user_name";
    let has_word = SECRET_WORDS.iter().any(|word| plain.contains(word));
    says_pass
        || is_jaas_user
        || ends(&SECRET_ENDINGS)
        || (has_word && (plain.ends_with("params") || !ends(&HARMLESS_ENDINGS)))
        || (!has_word && OFTEN_MISSPELT.iter().any(|word| nearly_ends_with(&plain, word)))
}

/// With one letter dropped, changed or swapped. The first must be right, which keeps this quick.
fn nearly_ends_with(plain: &str, word: &str) -> bool {
    let lengths = word.len() - 1..=(word.len() + 1).min(plain.len());
    let mut endings = lengths.map(|length| &plain[plain.len() - length..]);
    endings.any(|ending| ending[..1] == word[..1] && osa_distance(ending, word) <= 1)
}

pub(super) fn is_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '.' | '_' | '-')
}
