//! A scratch project, and ways to read what mqlint says of it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const CONSUMER: &str = "bootstrap.servers=kafka-1.example.com:9092\ngroup.id=orders\n";

pub struct Project(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    /// A copy of one of this repository's folders, away from its git root and its path's "tests".
    pub fn copy_of(folder: impl AsRef<Path>) -> Self {
        let (project, source) = (Self::new(&[]), repository().join(folder));
        for entry in ignore::WalkBuilder::new(&source).standard_filters(false).build().map(Result::unwrap) {
            if entry.path().is_file() {
                project.write(entry.path().strip_prefix(&source).unwrap(), fs::read(entry.path()).unwrap());
            }
        }
        project
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mqlint"));
        command.current_dir(self.path()).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs mqlint with arguments that are split at spaces.
    pub fn run(&self, args: &str) -> Run {
        Run::of(self.command().args(args.split_whitespace()))
    }

    pub fn json(&self, args: &str) -> Value {
        let run = self.run(&format!("{args} --format json"));
        serde_json::from_str(&run.stdout).unwrap_or_else(|error| panic!("{error}: {}", run.stderr))
    }

    /// The findings of `check`, each as "level rule path:line".
    pub fn findings(&self, args: &str) -> Vec<String> {
        let report = self.json(&format!("check {args}"));
        let brief =
            |it: &Value| format!("{} {} {}", text(&it["level"]), text(&it["rule"]), place(&it["location"]));
        items(&report["findings"]).iter().map(brief).collect()
    }

    /// The same for one rule.
    pub fn findings_of(&self, rule: &str, args: &str) -> Vec<String> {
        self.findings(args).into_iter().filter(|finding| finding.split(' ').nth(1) == Some(rule)).collect()
    }

    /// What `show` gives for a key in each component of a kind, as "value origin".
    pub fn shown(&self, kind: &str, key: &str, args: &str) -> Vec<String> {
        let shown = self.json(&format!("show --all {args}"));
        let components = items(&shown["components"]).iter().filter(|component| component["kind"] == kind);
        let rows =
            components.flat_map(|component| items(&component["settings"])).filter(|row| row["key"] == key);
        rows.map(|row| format!("{} {}", row["value"].as_str().unwrap_or("null"), text(&row["origin"])))
            .collect()
    }
}

pub fn repository() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string"))
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no array"))
}

/// A JSON location as "path:line".
pub fn place(location: &Value) -> String {
    format!("{}:{}", text(&location["path"]), location["start"]["line"])
}

/// Compares with the file of this name in `snapshots/`.
pub fn snapshot(name: &str, output: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(repository().join("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, output));
}
