//! The secrets in `tests/secrets`, which all start with "hush", reach no output.

use super::{outputs, server_output};
use crate::support::Project;

#[track_caller]
fn assert_none_in(source: &str, text: &str) {
    let leaks: Vec<&str> = text.lines().filter(|line| line.to_lowercase().contains("hush")).collect();
    assert!(leaks.is_empty(), "{source}: {leaks:#?}");
}

#[test]
fn no_command_prints_one() {
    let project = Project::copy_of("tests/secrets");
    let findings = project.findings("--assume environment=production");
    for folder in project.path().read_dir().unwrap() {
        let folder = format!(" {}/", folder.unwrap().file_name().display());
        assert!(findings.iter().any(|finding| finding.contains(&folder)), "nothing is shown of{folder}");
    }
    outputs(&project, ".").iter().for_each(|(command, text)| assert_none_in(command, text));
}

#[test]
fn the_language_server_sends_none() {
    let project = Project::copy_of("tests/secrets");
    let files = ignore::Walk::new(project.path()).flatten().filter(|it| it.path().is_file());
    let names: Vec<_> =
        files.map(|it| it.path().strip_prefix(project.path()).unwrap().display().to_string()).collect();
    let said = server_output(project, &names.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(said.contains("In force: `***`") && said.contains("quickfix"));
    assert_none_in("lsp", &said);
}
