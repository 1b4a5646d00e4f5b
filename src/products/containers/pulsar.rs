//! The brokers, proxies and bookies of the Pulsar and BookKeeper images, whose scripts edit a shipped file.

use std::collections::HashSet;

use super::server::{Host, assignment, is_key, lose, unseen};
use crate::knowledge::images::Family;
use crate::knowledge::keys::bookie::{INDEX_DIRECTORIES, JOURNAL_DIRECTORY, LEDGER_DIRECTORIES};
use crate::knowledge::{Era, Product, Table, Version};
use crate::model::{Component, Kind, Loss};
use crate::products::conf;
use crate::products::output::Output;
use crate::resolve::startup::{option, program};
use crate::source::{Doubt, Text};
use crate::spelling::KeyName;
use crate::syntax::variables::Variable;

const APPLY: &str = "apply-config-from-env.py";
const APPLY_WITH_PREFIX: &str = "apply-config-from-env-with-prefix.py";

/// A server's config file.
struct File {
    /// The catalogue of what is shipped in it.
    shipped: Table,
    path: &'static str,
    /// The variables and options that name another file.
    variables: &'static [&'static str],
    options: &'static [&'static str],
}

const BROKER: File = File {
    shipped: Table::PulsarBroker,
    path: "conf/broker.conf",
    variables: &["PULSAR_BROKER_CONF"],
    options: &["-c", "--broker-conf"],
};
const STANDALONE: File = File {
    shipped: Table::PulsarStandaloneFile,
    path: "conf/standalone.conf",
    variables: &["PULSAR_STANDALONE_CONF"],
    options: &["-c", "--config"],
};
const BOOKIE: File = File {
    shipped: Table::PulsarBookieFile,
    path: "conf/bookkeeper.conf",
    variables: &["PULSAR_BOOKKEEPER_CONF", "BOOKIE_CONF"],
    options: &["-c", "--conf"],
};
const PROXY: File = File {
    shipped: Table::PulsarProxy,
    path: "conf/proxy.conf",
    variables: &["PULSAR_PROXY_CONF"],
    options: &["-c", "--config"],
};
const PLAIN_BOOKIE: File =
    File { shipped: Table::Bookie, path: "conf/bk_server.conf", variables: &[], ..BOOKIE };

pub fn is_own(command: &[Text]) -> bool {
    [APPLY, APPLY_WITH_PREFIX, "entrypoint"].contains(&program(command))
}

/// The subcommand of `pulsar` or `bookkeeper`. BookKeeper's entry point takes it alone.
pub fn role(command: &[Text]) -> Option<&str> {
    match program(command) {
        "pulsar" | "bookkeeper" => command.get(1).map(Text::as_str),
        "bookie" => Some("bookie"),
        _ => None,
    }
}

pub fn servers(host: &Host, output: &mut Output) -> Vec<Component> {
    let mut servers = Vec::new();
    for command in &host.startup.commands {
        let (file, kinds): (_, &[Kind]) = match role(command) {
            Some("bookie") if host.image.family == Family::Bookkeeper => (&PLAIN_BOOKIE, &[Kind::Bookie]),
            Some("bookie") => (&BOOKIE, &[Kind::Bookie]),
            Some("broker") => (&BROKER, &[Kind::PulsarBroker]),
            Some("proxy") if host.image.family == Family::Pulsar => (&PROXY, &[Kind::PulsarProxy]),
            Some("standalone") if host.image.family == Family::Pulsar => {
                (&STANDALONE, &[Kind::PulsarBroker, Kind::Bookie])
            }
            _ => continue,
        };
        for &kind in kinds {
            if !servers.iter().any(|it: &Component| it.kind == kind) {
                servers.push(Edit::new(host, file, command).server(kind, output));
            }
        }
    }
    servers
}

/// How one container turns its variables into one file.
struct Edit<'a> {
    host: &'a Host<'a>,
    file: &'a File,
    path: &'a str,
    /// The prefix of each run of the script on this file.
    prefixes: Vec<&'a str>,
    /// The keys that have a line, commented or not, in a mounted file.
    lines: Option<HashSet<&'a str>>,
}

fn has_line(era: &Era) -> bool {
    era.shipped().is_some() || era.shipped_comment
}

impl<'a> Edit<'a> {
    fn new(host: &'a Host, file: &'a File, command: &'a [Text]) -> Self {
        let named =
            option(command, file.options).or_else(|| file.variables.iter().find_map(|it| host.value(it)));
        let path = named.map_or(file.path, Text::as_str);
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_this = |word: &Text| word.ends_with(name) || word.contains('*') || word.is_unknown();
        let prefix = |command: &'a Vec<Text>| match program(command) {
            "entrypoint" if host.image.family == Family::Bookkeeper => Some(host.image.prefix),
            _ if !command[1..].iter().any(is_this) => None,
            APPLY => Some(option(command, &["--prefix"]).map_or(host.image.prefix, Text::as_str)),
            APPLY_WITH_PREFIX => Some(command[1].as_str()),
            _ => None,
        };
        let key = |line: &'a str| Some(line.split_once('=')?.0.trim().trim_start_matches('#').trim());
        let text = host.startup.mounted(path).and_then(|file| file.content.as_ref());
        let lines = text.map(|text| text.split(['\n', '\r']).filter_map(key).collect());
        Self { host, file, path, prefixes: host.startup.commands.iter().filter_map(prefix).collect(), lines }
    }

    fn is_standalone(&self) -> bool {
        self.file.shipped == Table::PulsarStandaloneFile
    }

    fn version(&self) -> Version {
        let newest = || self.host.image.product().releases().last().expect("a catalogued product").version;
        self.host.version.unwrap_or_else(newest)
    }

    fn server(&self, kind: Kind, output: &mut Output) -> Component {
        let Host { startup, image, .. } = self.host;
        let mut server = self.host.server(kind, startup.may_edit(is_own));
        match startup.mounted(self.path) {
            Some(file) => self.host.load(&mut server, file, self.is_standalone(), output),
            None if startup.path(self.path) == startup.path(self.file.path) => self.ship(&mut server),
            None => unseen(&mut server),
        }
        if image.family == Family::Bookkeeper && !self.prefixes.is_empty() {
            self.bookkeeper_defaults(&mut server);
        }
        // A prefixed variable is applied after the bare one.
        let mut variables: Vec<_> = startup.variables.iter().filter(|it| !image.owns(&it.name)).collect();
        variables.sort_by_key(|variable| self.prefixed(&variable.name).is_some());
        variables.into_iter().for_each(|variable| self.apply(&mut server, variable));
        if self.is_standalone() {
            conf::stand_alone(&mut server);
        }
        server
    }

    /// Assigns the shipped values that are not the defaults anyway.
    fn ship(&self, server: &mut Component) {
        let (product, version) = (self.host.image.product(), self.version());
        let own = product.bundled(version, server.kind.product()).unwrap_or(version);
        let recent = Doubt::Assumed(format!("{product} is a recent release").into());
        for info in self.file.shipped.keys() {
            let shipped = self.file.shipped.era(info.name(), version).and_then(|era| era.shipped());
            let read = server.kind.era(info.name(), own).filter(|era| !era.unread);
            let Some((value, era)) = shipped.filter(|it| !it.is_empty()).zip(read) else { continue };
            if era.default() != Some(value) {
                let varies =
                    self.host.version.is_none() && info.eras().iter().any(|it| it.shipped() != shipped);
                self.host.supply(server, info.name(), value, varies.then_some(&recent));
            }
        }
    }

    fn bookkeeper_defaults(&self, bookie: &mut Component) {
        let host = self.host;
        host.supply_base(bookie);
        let data = host.value("BK_DATA_DIR");
        let under = |name| format!("{}/{name}", data.map_or("/data/bookkeeper", Text::as_str));
        let doubt = data.and_then(Text::doubt);
        host.supply(bookie, JOURNAL_DIRECTORY.name, &under("journal"), doubt);
        host.supply(bookie, LEDGER_DIRECTORIES.name, &under("ledgers"), doubt);
        match host.value("BK_ledgerDirectories") {
            Some(ledgers) => host.supply(bookie, INDEX_DIRECTORIES.name, ledgers, ledgers.doubt()),
            None => host.supply(bookie, INDEX_DIRECTORIES.name, &under("ledgers"), doubt),
        }
        host.supply(bookie, "metadataServiceUri", "", Some(&Doubt::Unknown("BK_zkServers".into())));
    }

    fn prefixed<'n>(&self, name: &'n str) -> Option<&'n str> {
        self.prefixes.iter().chain([&self.host.image.prefix]).find_map(|prefix| name.strip_prefix(prefix))
    }

    /// Whether the file has a line for a key. `None` if that depends on what we cannot see.
    fn has_line(&self, key: &str) -> Option<bool> {
        if let Some(lines) = &self.lines {
            return Some(lines.contains(key));
        }
        let (table, version) = (self.file.shipped, self.version());
        // The catalogue does not say which of the proxy's keys its file has.
        if table == Table::PulsarProxy {
            return None;
        }
        if table.era(key, version).is_some_and(has_line) {
            return Some(true);
        }
        // A later release's line may have been put into a patch of this one too.
        let later = |era: &Era| has_line(era) && !version.reaches(era.since);
        let may_have = table.key(key).is_some_and(|info| info.eras().iter().any(later));
        (!may_have && table.covers(version) && self.host.startup.mounted(self.path).is_none())
            .then_some(false)
    }

    fn apply(&self, server: &mut Component, variable: &Variable) {
        let (name, kind) = (variable.name.as_str(), server.kind);
        let is_pulsar = self.host.image.product() == Product::Pulsar;
        let prefixed = self.prefixed(name);
        let foreign = ["BK_", "PULSAR_PREFIX_", "PULSAR_"].iter().find_map(|it| name.strip_prefix(it));
        let key = prefixed.or(foreign).unwrap_or(name);
        if self.is_standalone() && !conf::in_standalone(key, kind) {
            return;
        }
        let is_read = is_key(kind, key);
        if prefixed.is_none() && (foreign.is_some() || !is_pulsar) {
            // A command may well pass such a variable on.
            if is_read && !self.host.startup.scripts.iter().any(|script| script.contains(name)) {
                lose(server, variable, key, Loss::ForeignPrefix);
            }
            return;
        }
        let mut arriving = assignment(server, variable, key);
        arriving.value = arriving.value.trimmed();
        let has_line = if is_pulsar && prefixed.is_some() { Some(true) } else { self.has_line(key) };
        let doubt = match has_line {
            _ if self.prefixes.is_empty() && !is_read => return,
            _ if self.prefixes.is_empty() && self.host.startup.may_edit(is_own) => {
                Some("the container's command applies its variables")
            }
            _ if self.prefixes.is_empty() => return lose(server, variable, key, Loss::NotApplied),
            Some(true) => None,
            None if is_read => Some("the image's file has a line for the key"),
            Some(false) if is_read => {
                return lose(server, variable, key, Loss::NoLine { prefix_helps: is_pulsar });
            }
            // It stays, for the rule on misspelt keys.
            _ if is_slip(kind, key) => None,
            _ => return,
        };
        if let Some(what) = doubt {
            arriving.value = arriving.value.doubted(Doubt::Assumed(what.into()));
        }
        if let Some(bare) = self.host.startup.variables.get(key).filter(|_| is_pulsar && prefixed.is_some()) {
            server.remarks.retain(|remark| remark.about.key_span != bare.name.span());
            lose(server, bare, key, Loss::ToPrefixed);
        }
        server.assign(arriving);
    }
}

/// Whether a name is no key of any of Pulsar's files, and close to one of this server's.
fn is_slip(kind: Kind, name: &str) -> bool {
    let tables = [Table::PulsarBroker, Table::PulsarProxy, Table::Bookie, Table::BookkeeperClient];
    let is_candidate = name.starts_with(char::is_lowercase) && !tables.iter().any(|table| table.has(name));
    let Some(name) = KeyName::new(name).filter(|_| is_candidate) else { return false };
    let mut keys = kind.tables()[0].keys().iter().filter_map(|info| KeyName::new(info.name()));
    keys.any(|key| name.difference(&key).is_some())
}
