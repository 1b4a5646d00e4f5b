"""Tells a default that is fixed in code from one that is computed from the host."""

import json
from collections.abc import Sequence
from pathlib import Path

from . import tools
from .model import Table

# Far enough apart that a floor, such as max(8, 2 * CPUs), cannot hide the dependence.
HOSTS = (
    ("-XX:ActiveProcessorCount=3", "-XX:MaxDirectMemorySize=1g", "-Xmx512m"),
    ("-XX:ActiveProcessorCount=37", "-XX:MaxDirectMemorySize=24g", "-Xmx3g"),
)


def tables(program: str, jars: Sequence[Path]) -> dict[str, Table]:
    """The tables that a Java program prints as JSON, without the defaults that vary by host."""
    source = Path(__file__).with_name(program)
    # Upstream's classes may log to standard output, so the JSON is the last line.
    runs: list[dict[str, Table]] = [
        json.loads(tools.run_java(source, jars, feature=21, options=host).splitlines()[-1]) for host in HOSTS
    ]
    small, large = runs
    for name, table in small.items():
        for key, facts in table.items():
            if facts.get("default") != large[name][key].get("default"):
                facts.pop("default", None)
    return small
