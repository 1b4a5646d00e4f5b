//! Only other releases of Java have this flag.

use super::fault::{self, Fault, REFUSED, quote};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    fault::each(cx, |flag, fault| {
        let java = cx.version(Product::Java).major();
        let report = match fault {
            Fault::Removed(release) => {
                Report::new(format!("{} is gone from Java {release} and later", quote(flag))).remove(flag)
            }
            Fault::Before(release) => {
                Report::new(format!("{} is too new for Java {java}; Java {release} has it", quote(flag)))
            }
            _ => return Ok(()),
        };
        // Leniency covers neither the launcher's own syntax nor the inside of an option that the JVM has.
        let is_always_fatal = flag.key.starts_with('@') || (flag.key == "-Xlog" && java > 8);
        // One list for several releases is what leniency is for.
        if !is_always_fatal && fault::is_lenient(cx)? {
            return Ok(());
        }
        cx.report(report.on(flag).level(fault::level(cx, flag)).help(REFUSED))
    })
}
