//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::source::normalise;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `None` for anything but a file of this machine.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = rest.strip_prefix("//localhost").or_else(|| rest.strip_prefix("//")).unwrap_or(rest);
    let decoded = percent_decode_str(rest).decode_utf8().ok()?;
    // A drive letter follows the slash.
    let path = Path::new(if cfg!(windows) { decoded.strip_prefix('/')? } else { &decoded });
    path.is_absolute().then(|| normalise(path))
}

pub fn from_path(path: &Path) -> Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).into()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_the_round_trip_and_other_uris_have_none() {
        let path = Path::new("/a b/配置#1%/x.conf");
        assert_eq!(to_path(from_path(path).as_ref()).as_deref(), Some(path));
        assert_eq!(to_path("file:/a/../b").as_deref(), Some(Path::new("/b")));
        for other in ["untitled:Untitled-1", "git:/a/broker.conf", "file://host/a", "file:///%ff", ""] {
            assert_eq!(to_path(other), None, "{other}");
        }
    }
}
