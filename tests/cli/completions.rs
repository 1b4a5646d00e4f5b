//! `mqlint completions`.

use crate::support::Project;

#[test]
fn each_shell_gets_the_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = Project::new(&[]).run(&format!("completions {shell}"));
        assert_eq!(run.code, 0, "{}", run.stderr);
        assert!(["mqlint", "tune", "fail-on"].iter().all(|word| run.stdout.contains(word)), "{shell}");
    }
}

#[test]
fn an_unknown_shell_is_told_the_known_ones() {
    let run = Project::new(&[]).run("completions csh");
    assert_eq!((run.code, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("powershell"), "{}", run.stderr);
}
