//! Finds secrets: by the name that they are given, and by their own shape.

use std::ops::Range;

use crate::source::SourceFile;

/// A name that holds one of these, with its separators dropped, is a secret's.
const SECRET_WORDS: [&str; 17] = [
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "secret",
    "credential",
    "token",
    "jaasconfig",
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

/// How far above a line its key is looked for. A private key in a block is shorter.
const MAX_LINES_BACK: usize = 256;

pub fn is_secret_key(key: &str) -> bool {
    let plain: String =
        key.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect();
    let ends = |endings: &[&str]| endings.iter().any(|ending| plain.ends_with(ending));
    let says_pass = key.rsplit(['.', '_', '-']).next().is_some_and(|last| last.eq_ignore_ascii_case("pass"));
    let is_params = plain.ends_with("params");
    says_pass
        || ends(&SECRET_ENDINGS)
        || (SECRET_WORDS.iter().any(|word| plain.contains(word)) && (is_params || !ends(&HARMLESS_ENDINGS)))
}

pub(super) fn is_harmless(value: &str) -> bool {
    matches!(value.trim(), "" | "true" | "false" | "\"\"" | "''")
}

fn is_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '.' | '_' | '-')
}

/// The runs of name characters, with their offsets.
fn names(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|letter| !is_name(letter)).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr() as usize - text.as_ptr() as usize, word))
}

/// What follows a name and its `=` or `:`.
fn after_separator(rest: &str) -> Option<&str> {
    let rest = rest.trim_start_matches(['"', '\'', ']', '\\']).trim_start_matches([' ', '\t']);
    Some(rest.strip_prefix(['=', ':'])?.trim_start_matches([' ', '\t']))
}

/// The length of the value that `text` starts with: quoted, or up to a blank.
fn value_length(text: &str) -> usize {
    let quoted = ["\\\"", "\"", "'"].into_iter().find_map(|quote| {
        let inside = text.strip_prefix(quote)?;
        let mut closings = inside.match_indices(quote).filter(|(at, _)| !inside[..*at].ends_with('\\'));
        Some(closings.next().map_or(text.len(), |(at, _)| at + 2 * quote.len()))
    });
    quoted.unwrap_or_else(|| text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// The secrets in running text, in order and apart.
pub(super) fn in_text(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, name) in names(text) {
        let end = start + name.len();
        if found.last().is_some_and(|last| start < last.end) {
            continue;
        }
        if name.starts_with("eyJ") && name.contains('.') {
            found.push(start..end);
        } else if let Some(rest) = text[end..].strip_prefix("://") {
            let authority = &rest
                [..rest.find(|it: char| it == '/' || it == ',' || it.is_whitespace()).unwrap_or(rest.len())];
            found.extend(authority.rfind('@').map(|at| end + 3..end + 3 + at));
        } else if let Some(rest) = after_separator(&text[end..]).filter(|_| is_secret_key(name)) {
            let (from, length) = (text.len() - rest.len(), value_length(rest));
            found.extend((!is_harmless(&rest[..length])).then_some(from..from + length));
        }
    }
    found
}

/// Where the value starts, if the line as a whole gives a secret name a value.
fn secret_assignment(line: &str) -> Option<usize> {
    let opening = |letter: char| letter.is_whitespace() || "#!/-\"'\u{feff}".contains(letter);
    let body = line.trim_start_matches(opening);
    let body = body.strip_prefix("export ").unwrap_or(body).trim_start();
    let (key, rest) =
        body.split_at(body.find(|it: char| !(is_name(it) || "[]".contains(it))).unwrap_or(body.len()));
    // Java's properties also take a blank for `=`.
    let spaced = || {
        (rest.starts_with([' ', '\t']) && !line.trim_start().starts_with(['#', '/']))
            .then(|| rest.trim_start())
    };
    let value = after_separator(rest).or_else(spaced).filter(|_| is_secret_key(key))?;
    Some(line.len() - value.len())
}

/// Whether a line of code or a command passes a secret by name, as in `put("ssl.key.password", ...)` or `--auth-params x`.
fn secret_argument(line: &str) -> Option<usize> {
    names(line).find_map(|(start, name)| {
        let rest = &line[start + name.len()..];
        let after_comma = rest.trim_start_matches('"').trim_start().strip_prefix(',');
        let rest = if name.starts_with("--") { rest.strip_prefix(' ') } else { after_comma }?;
        is_secret_key(name).then(|| line.len() - rest.trim_start().len())
    })
}

/// Whether a line carries on a secret that began above it.
fn continues_a_secret(file: &SourceFile, line: usize) -> bool {
    let text = |line: usize| &file.text[file.line_range(line)];
    let indent = |line: usize| text(line).len() - text(line).trim_start().len();
    let above = || (line.saturating_sub(MAX_LINES_BACK)..line).rev();
    let opens = |line: usize| secret_assignment(text(line)).or_else(|| secret_argument(text(line))).is_some();
    let joined = above().take_while(|&it| text(it).trim_end().ends_with(['\\', '+', ','])).any(opens);
    let mut depth = indent(line);
    let parents = above().filter(|&it| {
        let is_parent = !text(it).trim().is_empty() && indent(it) < depth;
        depth = if is_parent { indent(it) } else { depth };
        is_parent
    });
    let names_secret = |it: usize| {
        let name = text(it).trim_start_matches([' ', '-']).strip_prefix("name:");
        name.is_some_and(is_secret_key)
    };
    // Kubernetes puts a variable's name on the line above its value.
    let named_above =
        |it: usize| text(it).trim_start().starts_with("value:") && it > 0 && names_secret(it - 1);
    let in_quote = above().find(|&it| text(it).matches('"').count() % 2 == 1).is_some_and(opens);
    joined
        || in_quote
        || std::iter::once(line).chain(parents).any(|it| named_above(it) || (it != line && opens(it)))
}

/// The secrets on one line of a file, as ranges in that line, in order and apart.
pub fn in_line(file: &SourceFile, line: usize) -> Vec<Range<usize>> {
    let text = &file.text[file.line_range(line)];
    let start = if continues_a_secret(file, line) {
        Some(text.len() - text.trim_start().len())
    } else {
        secret_assignment(text).or_else(|| secret_argument(text))
    };
    let Some(start) = start.filter(|&start| !is_harmless(&text[start..])) else { return in_text(text) };
    let mut found = in_text(&text[..start]);
    found.push(start..text.len());
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        let file = SourceFile::decode("a", text.as_bytes());
        let line =
            |line| super::super::hide(&file.text[file.line_range(line)], &in_line(&file, line)).into_owned();
        (0..file.line_count()).map(line).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn a_secret_is_hidden_however_its_file_spreads_it() {
        for text in [
            "ssl.key.password = two SECRET words",
            "ssl.key.password SECRET",
            "#ssl.key.password=SECRET",
            "sasl.jaas.config=a.B required \\\n  user_admin=\"SECRET\";",
            "sasl.jaas.config: >\n  a.B required\n  user_admin=SECRET;",
            "- name: KAFKA_SSL_KEY_PASSWORD\n  value: SECRET",
            "export TOKEN=\"one\nSECRET\"",
            "props.put(SslConfigs.SSL_KEY_PASSWORD_CONFIG,\n\"SECRET\");",
            "bin/pulsar-admin --auth-params SECRET namespaces list a",
            "url: jdbc:mysql://db/a?user=u&password=SECRET",
            "password: ${PASSWORD:SECRET}",
        ] {
            assert!(!shown(text).contains("SECRET"), "{}", shown(text));
        }
    }

    #[test]
    fn the_lines_around_a_secret_stay() {
        assert_eq!(shown("a: 1\npassword: x\nb: 2"), "a: 1\npassword: ***\nb: 2");
    }
}
