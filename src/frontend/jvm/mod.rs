//! JVM flags in options files, argument files, env files and shell scripts.

pub mod flags;
pub mod launch;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::launch::{Defaults, Launch};
use super::{Input, Output};
use crate::knowledge::launchers::{self, Launcher};
use crate::model::{Assignment, Component, Declared, Kind, RemarkKind};
use crate::source::{SourceFile, SyntaxError, Text};
use crate::syntax::shell::{self, Command};
use crate::syntax::variables::Variables;
use crate::syntax::{env_file, jvm_flags, template};

/// Each launcher, the server that it starts, and the file in which it is configured.
const LAUNCHERS: [(&Launcher, Option<Kind>, &str); 3] = [
    (&launchers::PULSAR, Some(Kind::PulsarBroker), "pulsar_env.sh"),
    (&launchers::BOOKIE, Some(Kind::Bookie), "bkenv.sh"),
    (&launchers::KAFKA, None, "kafka-server-start.sh"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    List,
    Env,
    Script,
}

pub(super) fn format(path: &Path) -> Option<Format> {
    let name = path.file_name()?.to_string_lossy();
    match template::inner_name(&name).rsplit_once('.')? {
        (_, "options" | "vmoptions" | "args" | "argfile" | "jvmopts" | "opts") | ("jvm", "config") => {
            Some(Format::List)
        }
        (_, "sh" | "bash") => Some(Format::Script),
        (_, "env") | (".env", _) => Some(Format::Env),
        _ => None,
    }
}

/// Other programs have options files too, so those count only if they hold a `-X` flag.
fn is_named_for_jvm(file: &SourceFile) -> bool {
    let name = template::inner_name(file.name());
    ["jvm.options", "jvm.config", ".vmoptions", ".jvmopts"].iter().any(|end| name.ends_with(end))
}

pub fn wants(path: &Path) -> bool {
    format(path).is_some()
}

pub fn claims(file: &SourceFile, forced: Option<Kind>) -> bool {
    forced.map_or_else(|| wants(&file.path), |kind| kind == Kind::Jvm)
}

pub fn read(input: &Input, files: &[Arc<SourceFile>]) -> Output {
    let mut output = Output::default();
    for file in files
        .iter()
        .filter(|file| is_named_for_jvm(file) || ["-X", "-x"].iter().any(|start| file.text.contains(start)))
    {
        match read_file(input, file) {
            Ok(jvms) => output.components.extend(jvms),
            Err(error) if error.past_limit || file.text.contains("-Xm") || file.text.contains("-XX:") => {
                output.errors.push(error)
            }
            Err(_) => {}
        }
    }
    // An argument file that a command names is a part of that command, not a JVM of its own.
    let mut readers: HashMap<PathBuf, usize> = HashMap::new();
    for file in output.components.iter().flat_map(|jvm| &jvm.files) {
        *readers.entry(file.path.clone()).or_default() += 1;
    }
    output.components.retain(|jvm| {
        let path = &jvm.anchor.file.path;
        jvm.files.len() > 1 || format(path) != Some(Format::List) || readers.get(path) == Some(&1)
    });
    output
}

fn read_file(input: &Input, file: &Arc<SourceFile>) -> Result<Vec<Component>, SyntaxError> {
    let text = Text::whole(file);
    let starts_with_flag = || file.lines().any(|line| line.trim_start().starts_with('-'));
    let format =
        format(&file.path).unwrap_or_else(|| if starts_with_flag() { Format::List } else { Format::Env });
    let (mut variables, mut commands) = (Variables::default(), Vec::new());
    match format {
        Format::List => {}
        Format::Env => env_file::read(&text, &mut variables)?,
        Format::Script => shell::Script { variables, commands } = shell::read(&text, variables)?,
    }
    let launch =
        Launch { input, variables: &variables, declared: &input.declared(file, &Declared::default()) };
    let name = file.name().split('.').find(|part| !part.is_empty()).unwrap_or_default();
    let mut jvms = match format {
        Format::List => {
            let mut words = launch.listed(&text);
            if [".args", ".argfile"].iter().any(|end| file.name().ends_with(end)) {
                words = words.into_iter().map(jvm_flags::unquoted).collect();
            }
            flags::component(name, &words).into_iter().collect()
        }
        _ => started(&launch, &commands, file, name),
    };
    jvms.retain(|jvm| is_named_for_jvm(file) || jvm.written().any(|flag| flags::is_distinctive(&flag.key)));
    if format == Format::Script {
        jvms.iter_mut().for_each(|jvm| mark_carriage_returns(jvm, file, &variables));
    }
    jvms.iter_mut().for_each(|jvm| jvm.add_file(file));
    Ok(jvms)
}

/// A shell takes only LF for a line's end, and does not split words at CR. The JVM does, in its own variables.
fn mark_carriage_returns(jvm: &mut Component, script: &SourceFile, variables: &Variables) {
    let names = launchers::BEFORE_COMMAND_LINE.into_iter().chain([launchers::AFTER_COMMAND_LINE]);
    let split_by_jvm: Vec<_> = names.filter_map(|name| Some(variables.value(name)?.span().range())).collect();
    let ends_line = |flag: &&Arc<Assignment>| {
        let span = flag.span();
        span.file.path == script.path
            && script.text[span.range().end..].trim_start_matches(['"', '\'', '}']).starts_with("\r\n")
            && !split_by_jvm.iter().any(|range| range.contains(&span.range().start))
    };
    let marked: Vec<_> = jvm.written().filter(ends_line).cloned().collect();
    marked.iter().for_each(|flag| jvm.remark(flag, RemarkKind::BeforeCarriageReturn));
}

/// The JVMs that a script starts itself, else those that its variables are for.
fn started(launch: &Launch, commands: &[Command], file: &SourceFile, name: &str) -> Vec<Component> {
    let direct =
        commands.iter().filter_map(|command| flags::component(name, &launch.by_command(&command.words)?));
    let mut jvms: Vec<Component> = direct.collect();
    if !jvms.is_empty() {
        return jvms;
    }
    let own = LAUNCHERS.iter().find(|(_, _, script)| file.name().starts_with(script));
    for &(launcher, runs, script) in &LAUNCHERS {
        let mut names = launcher.slots.iter().flat_map(|slot| slot.variables);
        let prefix = launcher.slots[0].variables[0].split_inclusive('_').next().unwrap_or_default();
        let is_used = names.any(|name| name.starts_with(prefix) && launch.variables.get(name).is_some());
        if own.map_or(is_used, |own| own.2 == script) {
            let defaults =
                if own.is_some() && runs.is_some() { Defaults::MemoryAssumed } else { Defaults::All };
            jvms.extend(
                flags::component(name, &launch.by_launcher(launcher, defaults))
                    .map(|jvm| Component { runs, ..jvm }),
            );
        }
    }
    if jvms.is_empty() {
        jvms.extend(flags::component(name, &launch.by_launcher(&launchers::COMMON, Defaults::All)));
    }
    jvms
}
