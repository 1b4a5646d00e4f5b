//! One line a finding, in the form that editors and terminals link.

use std::path::Path;

use crate::rules::Finding;
use crate::safe::printable;
use crate::source::relative;

pub fn render(findings: &[Finding], base: &Path) -> String {
    let line = |finding: &Finding| {
        let (path, at) = (relative(&finding.primary.span.file.path, base), finding.primary.span.start());
        let line = format!(
            "{path}:{}:{}: {}[{}] {}",
            at.line, at.column, finding.level, finding.rule.id, finding.message
        );
        format!("{}\n", printable(&line))
    };
    findings.iter().map(line).collect()
}
