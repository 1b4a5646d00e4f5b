"""Asks `java` itself: `java <flags> -XX:+PrintFlagsFinal -version`."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from knowledge.extract import tools
from knowledge.extract.model import ExtractError

from .model import Config, Verdict

FLAG_ROW = re.compile(r"^\s*(\w+) (\w+)\s+:?= (\S*)\s+\{([^}]*)\}", re.MULTILINE)
HOST_DEPENDENT = re.compile(r"Shenandoah|Page|NUMA|Container|Flight|JVMCI|Shared|SHM|TLBFS|^Use\w*GC$|Print")
# Our name for each of the launcher's checks, by what it prints; the first match counts.
CHECKS = {
    "unrecognized option": r"Unrecognized (VM )?option",
    "locked option": r"must be enabled via",
    "collector choice": r"Multiple garbage collectors|Conflicting collector|to combine|not selected",
    "initial heap above maximum": r"Initial heap size set to a larger|Incompatible (minimum|initial)",
    "heap too small": r"Too small (maximum|initial) heap",
    "bad size": r"Invalid (maximum|initial)\b.* size",
    "bad option value": r"Improperly specified|Missing \+/-|Unexpected \+/-|outside the|be between",
    "bad logging option": r"Invalid -Xlog",
}
HEAP = {"-Xmx": "MaxHeapSize", "-Xms": "InitialHeapSize"}


def switches(releases: Sequence[str], scratch: Path) -> list[str]:
    """The boolean product flags that these JDKs list, each at its default."""
    return sorted(
        {
            f"-XX:{'+' if value == 'true' else '-'}{name}"
            for release in releases
            for kind, name, value, category in FLAG_ROW.findall(_start(release, [], scratch).stdout)
            if (kind, category) == ("bool", "product") and not HOST_DEPENDENT.search(name)
        }
    )


def judge(release: str, config: Config, scratch: Path) -> Verdict:
    flags = config.files["jvm.options"].splitlines()
    done = _start(release, flags, scratch)
    if done.returncode != 0:
        output = FLAG_ROW.sub("", done.stdout) + done.stderr
        for check, pattern in CHECKS.items():
            if re.search(pattern, output):
                return Verdict(refused=check)
        # An unknown failure may be the host's doing, so it is not recorded as a verdict.
        raise ExtractError(f"JDK {release} failed on {flags} for a reason not in CHECKS:\n{output.strip()}")
    final = {name: value for _, name, value, _ in FLAG_ROW.findall(done.stdout)}
    sizes = HEAP | {f"-XX:{name}": name for name in ("MaxDirectMemorySize", "MaxMetaspaceSize")}
    written = [flag.replace("-XX:MaxHeapSize=", "-Xmx") for flag in flags]
    values = {
        key: final[name]
        for key, name in sizes.items()
        if any(re.fullmatch(rf"{key}=?(0x)?\d+[kmgKMG]?", flag) for flag in written)
    }
    return Verdict(values={"jvm": values})


def _start(release: str, flags: Sequence[str], scratch: Path) -> subprocess.CompletedProcess[str]:
    command = [str(tools.jdk(int(release)) / "bin" / "java"), *flags, "-XX:+PrintFlagsFinal", "-version"]
    # An empty environment, because JAVA_TOOL_OPTIONS and its kin add flags.
    return subprocess.run(command, cwd=scratch, env={}, capture_output=True, encoding="utf-8", check=False)
