//! `pulsar-admin` lines, in the forms that every release takes: sizes with one letter, and times in bare seconds.

use super::limits::Limits;
use crate::knowledge::{Duration, Size};

/// The lines that take a namespace from `now` to `then`. `retained` is its retention time.
pub fn lines(namespace: &str, now: &Limits, then: &Limits, retained: Duration) -> Vec<String> {
    let Ok(name) = shlex::try_quote(namespace) else { return Vec::new() };
    let line = |verb: &str, options: String| format!("pulsar-admin namespaces {verb} {name} {options}");
    let mut lines = Vec::new();
    let mut retention = (then.retention != now.retention).then(|| {
        let options = match retained / Duration::seconds(60) {
            // Nothing is retained either way, and the API refuses a policy with only one zero.
            0 => "--size 0 --time 0".to_owned(),
            ..0 => format!("--size {} --time -1", size(then.retention)),
            minutes => format!("--size {} --time {minutes}m", size(then.retention)),
        };
        line("set-retention", options)
    });
    // Each call is refused unless it leaves the quota below the retention size.
    if now.quota.is_none_or(|quota| quota < then.retention) {
        lines.extend(retention.take());
    }
    if let Some(quota) = then.quota.filter(|_| (now.quota, &now.policy) != (then.quota, &then.policy)) {
        lines.push(line("set-backlog-quota", format!("--limit {} --policy {}", size(quota), then.policy)));
    }
    lines.extend(retention);
    if then.ttl != now.ttl {
        lines.push(line("set-message-ttl", format!("--messageTTL {}", then.ttl / Duration::seconds(1))));
    }
    lines
}

fn size(size: Size) -> String {
    let units = [("T", Size::mib(1 << 20)), ("G", Size::mib(1 << 10)), ("M", Size::mib(1))];
    let whole = units.into_iter().find(|&(_, unit)| size.floor(unit) == size);
    let (letter, unit) = whole.unwrap_or(("", Size::bytes(1)));
    format!("{}{letter}", size / unit)
}
