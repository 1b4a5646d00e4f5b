//! The JVM starts with this flag, but warns of it or ignores it, or a later release refuses it.

use super::fault::{self, Fault, quote};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    cx.each(fault::flags(cx), |flag| {
        let removal = fault::releases().next_back().and_then(|newest| match fault::on(cx, flag, newest) {
            Some(Fault::Removed(release)) => {
                Some(format!("Java {release} and later refuse to start with it."))
            }
            _ => None,
        });
        let (found, java, quoted) = (fault::of(cx, flag)?, cx.version(Product::Java).major(), quote(flag));
        let report = match found {
            Some(Fault::Ignored) => Report::new(format!("Java {java} ignores {quoted}")).remove(flag),
            Some(Fault::Deprecated) => {
                Report::new(format!("Java {java} takes {quoted}, but it is deprecated"))
            }
            // The guess is whichever release has the flag, so its removal would otherwise go unsaid.
            None if removal.is_some() && fault::is_guessed(cx) && !fault::is_lenient(cx)? => {
                Report::new(format!("{quoted} ties this JVM to old releases of Java"))
            }
            _ => return Ok(()),
        };
        let later = removal.unwrap_or_else(|| "The JVM warns of it at each start.".to_owned());
        let successor = cx.era(&flag.key).and_then(|era| era.replacement());
        let successor = successor.map(|name| format!(" Its successor is `{name}`.")).unwrap_or_default();
        cx.report(report.on(flag).help(later + &successor))
    })
}
