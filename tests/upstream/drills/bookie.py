"""A real bookie refuses what mqlint calls errors, and serves on the rest and on what `tune` wrote."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from knowledge.extract import tools

from .linter import Linter, Outcome
from .stage import LOOPBACK, Stage, free_ports, properties, staged

RELEASES = ("4.16.6", "4.18.2")
# ZooKeeper's server needs these, and leaves it to its users to bring them.
ZOOKEEPER_NEEDS = ("io.dropwizard.metrics:metrics-core:4.1.12.1", "org.xerial.snappy:snappy-java:1.1.10.5")
CACHES = "bookie-caches-over-direct-memory"
THRESHOLDS = "disk-threshold-invalid"
ENTRIES = 1000
# What BookKeeper's and Pulsar's start scripts add. It decides whether Netty or the JVM counts direct memory.
LAUNCHER = ["-Dio.netty.tryReflectionSetAccessible=true"] + [
    f"--add-opens=java.base/{package}=ALL-UNNAMED"
    for package in ("java.io", "java.nio", "java.util.zip", "jdk.internal.misc")
]


@dataclass(frozen=True)
class Case:
    name: str
    settings: Mapping[str, object]
    error: str | None = None
    memory: str = "-Xms128m -Xmx256m -XX:MaxDirectMemorySize=256m"
    tuned_for: Mapping[str, str] = field(default_factory=dict)


def caches(write: int, read: int) -> dict[str, int]:
    return {"dbStorage_writeCacheMaxSizeMb": write, "dbStorage_readAheadCacheMaxSizeMb": read}


LARGE = "-Xms2g -Xmx2g -XX:MaxDirectMemorySize=2g"
CASES = [
    Case("flagged", caches(2048, 2048), CACHES, LARGE),
    Case("tuned", caches(2048, 2048), memory=LARGE, tuned_for={"container-memory": "1Gi"}),
    Case("caches-at-80-percent", caches(64, 140)),
    Case("caches-equal", caches(64, 192), CACHES),
    Case("caches-one-over", caches(64, 193), CACHES),
    Case("thresholds-equal", {"diskUsageThreshold": 0.99, "diskUsageWarnThreshold": 0.99}),
    Case("full-at-one", {"diskUsageThreshold": 1.0}, THRESHOLDS),
    Case("full-below-default-warning", {"diskUsageThreshold": 0.85}, THRESHOLDS),
    Case("low-water-over-full", {"diskUsageThreshold": 0.95, "diskUsageLwmThreshold": 0.96}, THRESHOLDS),
]


def drill(linter: Linter, logs: Path | None) -> Iterator[Outcome]:
    for release in RELEASES:
        server = tools.classpath(f"org.apache.bookkeeper:bookkeeper-server:{release}", True)
        with staged(logs) as stage:
            jars = stage.compile("BookieCluster", server + tools.classpath(ZOOKEEPER_NEEDS, False))
            for case in CASES:
                yield run(stage, linter, jars, release, case)


def run(stage: Stage, linter: Linter, jars: Sequence[Path], release: str, case: Case) -> Outcome:
    name = f"bookie-{release}-{case.name}"
    zookeeper_port, port = free_ports(2)
    metadata = f"zk+hierarchical://{LOOPBACK}:{zookeeper_port}/ledgers"
    config = write_config(stage, name, case, metadata, port)
    facts = {"bookkeeper": release, **case.tuned_for}
    if case.tuned_for:
        linter.tune(config.parent, facts)
    findings = linter.check(config.parent, facts)
    flags = tools.run(["sh", "-c", '. "$0" && echo "$BOOKIE_MEM"', config.with_name("bkenv.sh")]).split()

    # Each bookie gets an empty store, so that the client can reach no other.
    store = stage.start(
        f"{name}-store", jars, "BookieCluster", "store", metadata, zookeeper_port, f"{name}-zk"
    )
    store.require_up("store ready")
    bookie = stage.start(
        name, jars, "org.apache.bookkeeper.server.Main", "--conf", config, flags=LAUNCHER + flags
    )
    started = bookie.comes_up("Started component .*bookie-server")
    served = (
        started
        and stage.start(f"{name}-client", jars, "BookieCluster", "write", metadata, ENTRIES).succeeds()
    )
    happened = f"served {ENTRIES} entries" if served else "did not serve" if started else "did not start"
    bookie.stop()
    store.stop()

    sizes = [
        line for line in config.read_text(encoding="utf-8").splitlines() if line.startswith(("db", "disk"))
    ]
    outcome = Outcome(name, findings, f"{happened} on {' '.join(flags + sizes)}")
    errors = [rule for rule, level in findings.items() if level == "error"]
    outcome.expect(
        errors == ([case.error] if case.error else []), f"mqlint should give {case.error or 'no error'}"
    )
    outcome.expect(served != bool(errors), f"it {happened}")
    for rule in errors:
        outcome.quote(rule, bookie.log())
        outcome.expect(bool(outcome.quoted), "the log has no line of the rule's page")
    if case.tuned_for:
        outcome.expect(not findings, "mqlint finds fault with what it wrote")
    return outcome


def write_config(stage: Stage, name: str, case: Case, metadata: str, port: int) -> Path:
    settings = {
        "bookiePort": port,
        # A bookie binds every interface unless one is named. With a name, it binds the advertised address.
        "listeningInterface": "lo",
        "advertisedAddress": LOOPBACK,
        "allowLoopback": "true",
        "metadataServiceUri": metadata,
        "journalDirectories": stage.folder / f"{name}-journal",
        "ledgerDirectories": stage.folder / f"{name}-ledgers",
        "ledgerStorageClass": "org.apache.bookkeeper.bookie.storage.ldb.DbLedgerStorage",
        **case.settings,
    }
    stage.write(f"{name}/bkenv.sh", f'BOOKIE_MEM="{case.memory}"\n')
    return stage.write(f"{name}/bookkeeper.conf", properties(settings))
