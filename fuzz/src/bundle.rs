//! Several files as one input: each starts with a line `>>> name`.

use std::collections::BTreeMap;

use memchr::memmem;

/// By relative path.
pub type Files = BTreeMap<String, Vec<u8>>;

const MARK: &[u8] = b"\n>>> ";

pub fn pack(files: &Files) -> Vec<u8> {
    files.iter().flat_map(|(name, bytes)| [MARK, name.as_bytes(), b"\n", bytes].concat()).collect()
}

pub fn unpack(mut data: &[u8]) -> Files {
    let mut files = Files::new();
    for at in memmem::rfind_iter(data, MARK) {
        let mut parts = data[at + MARK.len()..].splitn(2, |&byte| byte == b'\n');
        let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
        files.insert(name.into_owned(), parts.next().unwrap_or_default().to_vec());
        data = &data[..at];
    }
    files
}

/// The contents of the files whose names end in one of these ways.
pub fn ending_in(files: &Files, endings: &[&str]) -> Vec<Vec<u8>> {
    let chosen = files.iter().filter(|(name, _)| endings.iter().any(|ending| name.ends_with(ending)));
    chosen.map(|(_, bytes)| bytes.clone()).collect()
}
