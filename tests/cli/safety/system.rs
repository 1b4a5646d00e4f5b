//! What a file system or a pipe can do to a run: none of it causes a panic, a hang or a damaged file.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::{FORMATS, read};
use crate::support::{Project, Run};

const NAME: &str = "consumer.properties";
const TWICE: &str = "bootstrap.servers=k:9092\ngroup.id=a\nmax.poll.records=5\nmax.poll.records=6\n";
const BOOKIE: &str = "bookiePort=3181\njournalDirectories=/j\nledgerDirectories=/l\nflushInterval=100\n";
const NOBODY: u32 = 65534;

fn fifo(project: &Project, name: &str) {
    assert!(Command::new("mkfifo").arg(project.path().join(name)).status().unwrap().success());
}

fn set_mode(project: &Project, name: &str, mode: u32) {
    fs::set_permissions(project.path().join(name), Permissions::from_mode(mode)).unwrap();
}

/// Permissions do not bind root, who therefore runs a copy of mqlint as nobody.
fn unprivileged(project: &Project, args: &str) -> Run {
    if project.path().metadata().unwrap().uid() != 0 {
        return project.run(args);
    }
    let home = Project::new(&[]);
    set_mode(&home, "", 0o755);
    assert!(
        Command::new("cp").arg(env!("CARGO_BIN_EXE_mqlint")).arg(home.path()).status().unwrap().success()
    );
    let mut command = Command::new(home.path().join("mqlint"));
    Run::of(command.current_dir(project.path()).uid(NOBODY).gid(NOBODY).args(args.split(' ')))
}

#[track_caller]
fn fails(run: Run, cause: &str) {
    assert!(run.code == 2 && run.stderr.contains(cause), "{}: {}", run.code, run.stderr);
}

#[test]
fn fifos_and_loops_of_links_are_never_opened() {
    let project = Project::new(&[(NAME, TWICE), ("a/b/consumer.properties", TWICE)]);
    project.write("bookkeeper.conf", format!("{BOOKIE}include=fifo.conf\ninclude=loop.conf\n"));
    project.write(
        "compose.yaml",
        "services:\n  k: {image: apache/kafka, env_file: fifo.conf, volumes: ['.:/etc/kafka']}",
    );
    ["fifo.conf", ".env", "pom.xml", "a/.gitignore"].iter().for_each(|name| fifo(&project, name));
    symlink("loop.conf", project.path().join("loop.conf")).unwrap();
    symlink("..", project.path().join("a/up")).unwrap();
    assert_eq!(project.findings_of("duplicate-key", ".").len(), 2);
    assert_eq!(project.findings_of("duplicate-key", "a/b").len(), 1);
    fails(project.run("check fifo.conf"), "fifo.conf: not a regular file");
    fails(project.run("check loop.conf"), "symbolic links");
    fails(project.run("check --baseline fifo.conf --update-baseline"), "not a regular file");
    fifo(&project, "mqlint.toml");
    fails(project.run("check"), "mqlint.toml: not a regular file");
}

#[test]
fn binary_files_are_not_ours() {
    let project = Project::new(&[(NAME, TWICE)]);
    let noise: Vec<u8> = (0..20_000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for name in [
        "server.properties",
        "broker.conf",
        "application.yml",
        "compose.yaml",
        "a.sh",
        "A.java",
        "pom.xml",
        ".env",
    ] {
        project.write(format!("noise/{name}"), &noise);
    }
    assert_eq!(project.findings("."), ["warning duplicate-key consumer.properties:3"]);
    assert!(project.run("check noise/broker.conf").stdout.contains("Skipped noise/broker.conf"));
}

#[test]
fn an_unreadable_file_is_listed() {
    let project = Project::new(&[(NAME, TWICE), ("server.properties", "node.id=1\n")]);
    set_mode(&project, "", 0o755);
    set_mode(&project, "server.properties", 0);
    let said = unprivileged(&project, "check").stdout;
    assert!(
        said.contains("Skipped server.properties: Permission denied") && said.contains("duplicate-key"),
        "{said}"
    );
    fails(unprivileged(&project, "check server.properties"), "Permission denied");
}

/// macOS refuses such names.
#[cfg(target_os = "linux")]
#[test]
fn a_name_need_not_be_utf_8() {
    let name = |bytes| <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes);
    let (consumer, options) = (name(b"\xff/\xfe.properties"), name(b"\xff.options"));
    let project = Project::new(&[]);
    project.write(consumer, TWICE);
    project.write(options, "-Xms2g\n-Xmx1g\n");
    for format in FORMATS {
        let said = project.run(&format!("check --format {format}")).stdout;
        assert!(said.contains("duplicate-key") && said.contains("initial-heap-over-max"), "{format}: {said}");
    }
    assert!(Run::of(project.command().arg("explain").arg(consumer)).stdout.contains("duplicate-key"));
    project.run("check --fix");
    assert_eq!(read(&project, consumer), TWICE.replace("max.poll.records=5\n", ""));
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let project = Project::new(&[(NAME, TWICE)]);
    let reports = FORMATS.map(|format| format!("check --format {format}"));
    let others = [
        "check --diff",
        "check missing",
        "show",
        "explain acks",
        "explain .",
        "tune",
        "rules",
        "schema report",
        "completions bash",
        "--help",
    ];
    for args in reports.iter().map(String::as_str).chain(others) {
        let writer = std::io::pipe().unwrap().1;
        let mut command = project.command();
        command.args(args.split(' ')).stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(project.run(args).code), "{args}");
    }
}

#[test]
fn the_language_server_ends_when_its_editor_is_gone() {
    let project = Project::new(&[]);
    let request = r#"{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}"#;
    project.write("input", crate::lsp_client::frame(request));
    let (input, writer) = (fs::File::open(project.path().join("input")).unwrap(), std::io::pipe().unwrap().1);
    let run = Run::of(project.command().arg("lsp").stdin(input).stdout(writer));
    assert!(run.code <= 2 && !run.stderr.contains("panicked"), "{}", run.stderr);
}

#[test]
fn a_full_or_read_only_disk_leaves_every_file_as_it_was() {
    const BASELINE: &str = r#"{"baseline_version": 1, "findings": []}"#;
    let project = Project::new(&[(NAME, TWICE), ("baseline.json", BASELINE)]);
    let on_full_disk = |project: &Project, args: &str| {
        let mut shell = Command::new("sh");
        shell.current_dir(project.path()).args([
            "-c",
            r#"ulimit -f 0; exec "$0" "$@""#,
            env!("CARGO_BIN_EXE_mqlint"),
        ]);
        Run::of(shell.args(args.split(' ')))
    };
    for (mode, run) in [(0o755, on_full_disk as fn(&Project, &str) -> Run), (0o555, unprivileged)] {
        set_mode(&project, "", mode);
        let fixed = run(&project, "check --fix");
        assert!(
            fixed.code == 1 && fixed.stderr.contains("left consumer.properties alone"),
            "{}",
            fixed.stderr
        );
        fails(
            run(&project, "check --baseline baseline.json --update-baseline"),
            "cannot write baseline.json",
        );
        fails(run(&project, "tune --write --assume record-time=90s"), "is left alone");
        assert_eq!([read(&project, NAME), read(&project, "baseline.json")], [TWICE, BASELINE]);
        assert_eq!(project.path().read_dir().unwrap().count(), 2);
    }
    set_mode(&project, "", 0o755);
}
