"""BookKeeper's keys: those its configuration class has getters for, and those other classes read directly."""

import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from . import hosts, shipped, tools
from .model import Extracted, Facts, Options, Table
from .shipped import Checkout

ARTIFACT = "org.apache.bookkeeper:bookkeeper-server"
PLUGINS = ("org.apache.bookkeeper.stats:prometheus-metrics-provider",)
# Command-line tools have options of their own, and common code reads whatever key it is given.
NOT_SCANNED = re.compile(r"/tools/|/shaded/|/common/")
CLIENT_CLASS = re.compile(r"\.bookkeeper\.(client|net)\.|\.ClientConfiguration|\.SASLClient")
SHARED_CLASS = "org.apache.bookkeeper.conf.AbstractConfiguration"

TYPES = {
    "Boolean": "boolean",
    "Int": "int",
    "Integer": "int",
    "Long": "long",
    "Float": "double",
    "Double": "double",
    "String": "string",
    "StringArray": "list",
    "List": "list",
    "Class": "class",
}
READ = re.compile(
    rf"Method (?:\S*(?:Configuration|DbLedgerStorage|ReflectionUtils)\.)?get({'|'.join(TYPES)})"
    r"(?:VariableOrDefault)?:\((?:L\S+Configuration;)?Ljava/lang/String;(\S*)\)"
)
KEY = re.compile(r"ldc\w*\s.*// String ([a-z][\w.]*)$")
CONSTANT = re.compile(
    r"[ilfd]const_(m?\d)|[bs]ipush\s+(-?\d+)"
    r"|ldc\w*\s.*// (?:String ?(.*)|(?:int|long|float|double) (\S+?)[lfd]?)"
)
INSTRUCTION = re.compile(r"^\s+\d+: ([a-z].*)", re.MULTILINE)


def extract(version: str, options: Options) -> Extracted:
    checkout = Checkout.named("bookkeeper", options)
    ref, place = checkout.locate(f"release-{version}", version)
    jars = tools.classpath(f"{ARTIFACT}:{version}", transitive=True)
    plugins = tools.classpath([f"{plugin}:{version}" for plugin in PLUGINS], transitive=False)

    bookie = hosts.tables("BookieKeys.java", jars)["server"]
    client: Table = {}
    own = [jar for jar in jars + plugins if "bookkeeper" in jar.parts]
    for name, key, facts in _direct_reads(own):
        if CLIENT_CLASS.search(name) or name.startswith(SHARED_CLASS):
            client[key] = {}
        if not CLIENT_CLASS.search(name):
            bookie.setdefault(key, facts)

    conf = shipped.keys(checkout.read(ref, "conf/bk_server.conf"), last_wins=False)
    # Auto-recovery makes a client of the bookie's own file, so the client's keys are read there too.
    bookie |= {key: {} for key in conf if key in client and key not in bookie}
    tables = {"bookie": shipped.merge(bookie, conf), "bookkeeper-client": client}
    return Extracted(tables, f"{ARTIFACT}:{version}; conf file from {place}")


def _direct_reads(jars: list[Path]) -> Iterator[tuple[str, str, Facts]]:
    """The class, key and facts of each `conf.getInt("key", 5)`. Bytecode has the constants inlined."""
    path = os.pathsep.join(map(str, jars))
    listing = tools.run([tools.jdk(21) / "bin" / "javap", "-c", "-p", "-cp", path, *_readers(jars)])
    for name, body in re.findall(r"^\S[^\n]*?(org\.apache\S+)[^\n]*\{$(.*?)^\}", listing, re.M | re.S):
        code = [line.strip() for line in INSTRUCTION.findall(body)]
        # The keys that are on the stack, innermost last, with where they were pushed.
        pending: list[tuple[int, str]] = []
        for at, instruction in enumerate(code):
            if key := KEY.match(instruction):
                pending.append((at, key[1]))
            elif (read := READ.search(instruction)) and pending:
                # A string default can look like a key, but the key comes before it.
                if read[2] == "Ljava/lang/String;" and pending[-1][0] == at - 1 and len(pending) > 1:
                    pending.pop()
                start, found = pending.pop()
                yield name, found, _facts(TYPES[read[1]], code[start + 1 : at])
            elif re.match(r".?(store|return)|put|pop|if|athrow", instruction):
                pending.clear()


def _facts(kind: str, default: list[str]) -> Facts:
    """A read's facts, given the instructions that compute its default."""
    if len(default) != 1 or not (constant := CONSTANT.fullmatch(default[0])):
        return {"type": kind}
    value = constant[constant.lastindex or 0]
    if kind == "boolean":
        value = "true" if value == "1" else "false"
    return {"type": kind, "default": "-1" if value == "m1" else value}


def _readers(jars: list[Path]) -> Iterator[str]:
    """The classes that may read a configuration."""
    for jar in jars:
        with zipfile.ZipFile(jar) as archive:
            for entry in sorted(archive.namelist()):
                if entry.endswith(".class") and not NOT_SCANNED.search(entry):
                    data = archive.read(entry)
                    if b"Configuration" in data and re.search(rb"get(Int|Long|Boolean|String)", data):
                        yield entry.removesuffix(".class")
