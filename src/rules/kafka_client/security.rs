//! Which layers of security a client's protocol has.

use crate::knowledge::keys::consumer::SECURITY_PROTOCOL;
use crate::rules::prelude::*;

pub fn protocol(client: &Reader) -> Result<String, Silent> {
    Ok(client.get(SECURITY_PROTOCOL)?.to_ascii_uppercase())
}

/// Goes on only if the client logs in with SASL.
pub fn uses_sasl(client: &Reader) -> Check {
    let sasl = client.quietly(|| protocol(client))?.starts_with("SASL");
    if sasl { Ok(()) } else { Err(Silent::NotApplicable) }
}
