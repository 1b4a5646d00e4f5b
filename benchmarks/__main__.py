"""Prints the tables of docs/performance.md. Exits with 1 if a target is missed."""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from . import editor, hostile, inputs, samples
from .measure import Command, megabytes, milliseconds

# A table's cells, and whether they meet the target.
Rows = Iterator[tuple[list[str], bool]]


def check(mqlint: str, *paths: str) -> Command:
    return [mqlint, "check", "--fail-on=never", *paths]


def read_files(mqlint: str, folder: Path) -> int:
    """How many files gave a component. A run that skipped some would be quick for the wrong reason."""
    report = json.loads(subprocess.check_output([*check(mqlint), "--format=json"], cwd=folder))
    if report["skipped"] or not report["components"]:
        raise SystemExit(f"{folder.name} was not read: {report['skipped']}")
    return len({file for component in report["components"] for file in component["files"]})


def single(mqlint: str, scratch: Path) -> Rows:
    name = "application.yml"
    folder = inputs.write(scratch / "single", [(name, samples.application(0))])
    read_files(mqlint, folder)
    ours, theirs = milliseconds(folder, [check(mqlint, name), ["yamllint", name]], runs=100)
    memory = megabytes(folder, check(mqlint, name))
    cells = [
        f"{ours:.1f} ms, {memory:.0f} MB",
        f"yamllint: {theirs:.0f} ms",
        f"{theirs / ours:.0f} times faster",
    ]
    yield ["One application.yml", *cells], theirs >= 20 * ours and memory < 20


def tree(mqlint: str, scratch: Path) -> Rows:
    folder = inputs.write(scratch / "tree", inputs.tree(100_000))
    work = f"100,000 files, {read_files(mqlint, folder):,} of them configs"
    search = ["rg", "-l", "-i", "-e", "kafka", "-e", "pulsar", "."]
    ours, theirs = milliseconds(folder, [check(mqlint), search], runs=20)
    memory = megabytes(folder, check(mqlint))
    cells = [
        f"{ours:.0f} ms, {memory:.0f} MB",
        f"ripgrep: {theirs:.0f} ms",
        f"{ours / theirs:.2f} times as long",
    ]
    yield [work, *cells], ours <= 2 * theirs and memory < 200


def edit(mqlint: str, scratch: Path) -> Rows:
    folder = inputs.write(scratch / "edit", [("broker.conf", samples.pulsar_broker(0, lines=1500))])
    ours = editor.edit_milliseconds(mqlint, folder / "broker.conf", edits=200)
    (cold,) = milliseconds(folder, [check(mqlint, "broker.conf")], runs=100)
    cells = [f"{ours:.1f} ms", f"`check`: {cold:.1f} ms", f"{ours / cold:.2f} times as long"]
    yield ["An edit to a 1,500-line broker.conf", *cells], ours < cold


def growth(mqlint: str, scratch: Path) -> Rows:
    for what, count, project in inputs.GROWING:
        sizes = (count, 10 * count)
        folders = [
            inputs.write(scratch / f"{what} {size}".replace(" ", "-"), project(size)) for size in sizes
        ]
        read_files(mqlint, folders[1])
        times = [milliseconds(folder, [check(mqlint)], runs=10)[0] for folder in folders]
        memory = [megabytes(folder, check(mqlint)) for folder in folders]
        cells = [
            f"{count:,} to {10 * count:,}",
            f"{times[0]:.0f} to {times[1]:.0f} ms ({times[1] / times[0]:.1f} times)",
            f"{memory[0]:.0f} to {memory[1]:.0f} MB ({memory[1] / memory[0]:.1f} times)",
        ]
        yield [what, *cells], times[1] <= 12 * times[0] and memory[1] <= 12 * memory[0]


def refusals(mqlint: str, scratch: Path) -> Rows:
    capped = ["timeout", "5", "prlimit", "--as=1000000000", *check(mqlint, "--format=json")]
    for index, (what, name, text) in enumerate(hostile.files()):
        folder = inputs.write(scratch / f"refusal-{index}", [(name, text)])
        ended = subprocess.run(capped, cwd=folder, check=False, capture_output=True)
        if ended.returncode:
            yield [what, name, f"exit code {ended.returncode}", ""], False
            continue
        skipped = json.loads(ended.stdout)["skipped"]
        (time,) = milliseconds(folder, [capped], runs=3)
        cells = [what, name, f"{time:.0f} ms", f"{megabytes(folder, capped):.0f} MB"]
        yield cells, any(it["path"] == name and "limit of" in it["reason"] for it in skipped)


TABLES: list[tuple[list[str], list[Callable[[str, Path], Rows]]]] = [
    (["Work", "mqlint", "Beside it", "Ratio"], [single, tree, edit]),
    (["Ten times the", "Count", "Time", "Memory"], [growth]),
    (["Past a limit", "File", "Time", "Memory"], [refusals]),
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks", description=__doc__)
    parser.add_argument("mqlint", type=Path, help="a release build")
    names = [part.__name__ for _, parts in TABLES for part in parts]
    parser.add_argument("--only", choices=names, action="append")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the inputs in this new folder")
    args = parser.parse_args()
    if missing := [
        tool for tool in ("hyperfine", "prlimit", "rg", "time", "yamllint") if not shutil.which(tool)
    ]:
        raise SystemExit(f"install these first: {', '.join(missing)}")
    all_met = True
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (args.keep or Path(temporary)).resolve()
        for head, parts in TABLES:
            print(f"\n| {' | '.join(head)} | Target |\n{'|---' * (len(head) + 1)}|")
            for part in (part for part in parts if part.__name__ in (args.only or names)):
                for cells, met in part(str(args.mqlint.resolve()), scratch):
                    print(f"| {' | '.join(cells)} | {'met' if met else 'missed'} |", flush=True)
                    all_met &= met
    raise SystemExit(not all_met)


main()
