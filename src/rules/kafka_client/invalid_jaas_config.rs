//! The inline JAAS login cannot be parsed.

use super::security;
use crate::knowledge::keys::consumer::SASL_JAAS_CONFIG;
use crate::model::value::jaas::{self, Fault};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    security::uses_sasl(cx)?;
    let Err(fault) = jaas::login_module(&cx.get(SASL_JAAS_CONFIG)?) else { return Ok(()) };
    let (what, advice) = match fault {
        Fault::Empty => ("is blank", "Write a login, or remove the key to use a JAAS file."),
        Fault::ControlFlag => (
            "does not start with a login module and a control flag",
            "Write the module's class and then `required`, with no quotes or braces around the whole.",
        ),
        Fault::Option => (
            "has an option that is not a name, `=` and one value",
            "Put each value in double quotes, and only spaces between the options.",
        ),
        Fault::Unterminated => {
            ("does not end in a semicolon", "Close any open quote, and end the login with `;`.")
        }
        Fault::Trailing => {
            ("goes on after its semicolon", "Keep one login module, with nothing after its `;`.")
        }
    };
    cx.report(
        Report::new(format!("sasl.jaas.config {what}"))
            .at(SASL_JAAS_CONFIG)
            .help(format!("The client refuses to start. {advice}")),
    )
}
