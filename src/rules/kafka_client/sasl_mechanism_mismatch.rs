//! The SASL mechanism is Kerberos, but the login module is for another.

use super::security;
use crate::knowledge::keys::consumer::{SASL_JAAS_CONFIG, SASL_MECHANISM};
use crate::model::value::jaas;
use crate::rules::prelude::*;

const PACKAGE: &str = "org.apache.kafka.common.security.";

pub fn check(cx: &Context) -> Check {
    security::uses_sasl(cx)?;
    if cx.get(SASL_MECHANISM)? != "GSSAPI" {
        return Ok(());
    }
    let login = cx.get(SASL_JAAS_CONFIG)?;
    let (module, mechanisms): (_, &[&str]) =
        match jaas::login_module(&login).ok().and_then(|it| it.strip_prefix(PACKAGE)) {
            Some("plain.PlainLoginModule") => ("PlainLoginModule", &["PLAIN"]),
            Some("scram.ScramLoginModule") => ("ScramLoginModule", &["SCRAM-SHA-256", "SCRAM-SHA-512"]),
            Some("oauthbearer.OAuthBearerLoginModule") => ("OAuthBearerLoginModule", &["OAUTHBEARER"]),
            _ => return Ok(()),
        };
    let report =
        Report::new(format!("sasl.mechanism is GSSAPI, but {module} is for {}", mechanisms.join(" or ")))
            .at(SASL_MECHANISM)
            .at(SASL_JAAS_CONFIG)
            .help("The client attempts a Kerberos login, and fails.");
    cx.report(match mechanisms {
        [only] => report.set(SASL_MECHANISM, (*only).to_owned()),
        _ => report,
    })
}
