"""bookkeeper.conf."""

from random import Random

from ..model import Config, Key, Keys
from .layout import single_file, vary
from .values import ADDRESS, SECOND_ADDRESS, Settings, boundary, is_scalar, pick, some, sound

BASE = {
    "advertisedAddress": "127.0.0.1",
    "allowLoopback": "true",
    "metadataServiceUri": f"zk://{ADDRESS}/ledgers",
}
DB_STORAGE = "org.apache.bookkeeper.bookie.storage.ldb.DbLedgerStorage"
# Only these keys have every check of their range within the harness's reach.
CHECKED = ("diskUsage", "minorCompaction", "majorCompaction", "journalAlignmentSize")
THRESHOLDS = (0.5, 0.8, 0.85, 0.9, 0.95, 0.97)
FAMILIES: tuple[dict[str, tuple[object, ...]], ...] = (
    {
        "diskUsageThreshold": (*THRESHOLDS, 0.99, 1, 95),
        "diskUsageWarnThreshold": THRESHOLDS,
        "diskUsageLwmThreshold": THRESHOLDS,
    },
    {"diskUsageThreshold": (0.85, 0.89, "0.90", 0.9000001, 0.96), "diskUsageLwmThreshold": (0.8, 0.9, 0.96)},
    {
        "gcWaitTime": (1000, 300000, 900000, 3600000, 3600001),
        "minorCompactionInterval": (-1, 0, 300, 600, 3600, 86400),
        "majorCompactionInterval": (-1, 0, 3600, 10800, 86400),
    },
    {
        "minorCompactionThreshold": (-1, 0, 0.2, 0.5, 0.8, 1.5),
        "majorCompactionThreshold": (0, 0.2, 0.5, 0.8, 1, 80),
    },
    {"entryLocationCompactionInterval": (-1, 60, 600, 86400), "gcWaitTime": (60000, 900000)},
    {"journalFormatVersionToWrite": (5, 6), "fileInfoFormatVersionToWrite": (0, 1)},
    {"journalAlignmentSize": (256, 512, 1000, 4096, 2097152), "journalPreAllocSizeMB": (1, 16)},
    {"entryLogPerLedgerEnabled": ("true", "false"), "useTransactionalCompaction": ("true", "no", "on")},
    {"skipListArenaChunkSize": (65536, 131072, 4194304), "skipListArenaMaxAllocSize": (131072, 131073)},
    {"bookiePort": (0, 3181), "allowEphemeralPorts": ("true", "false")},
    {"logSizeLimit": (536870912, 1073741824, 1073741825, 2147483648), "flushInterval": (60000, 10000)},
)


def generate(rng: Random, keys: Keys, _release: str) -> Config:
    roll = rng.random()
    if roll < 0.45:
        entries = vary(rng, BASE, [key for key in keys.values() if is_scalar(key)], _edge)
    elif roll < 0.83:
        entries = list((BASE | some(rng, 0.7, rng.choice(FAMILIES))).items())
    else:
        entries = [*BASE.items(), *rng.choice((_directories, _caches, _expansion))(rng)]
    return single_file(rng, "bookkeeper.conf", entries)


def _edge(rng: Random, key: Key) -> str:
    return boundary(rng, key) if key.name.startswith(CHECKED) else sound(rng, key)


def _directories(rng: Random) -> list[tuple[str, str]]:
    """Lists and scalars that hold commas or come twice."""
    name = pick(
        rng, "ledgerDirectories", "ledgerDirectories", "journalDirectories", "journalDirectory", "zkServers"
    )
    one, two, three = (
        (ADDRESS, SECOND_ADDRESS, "127.0.0.1:3") if name == "zkServers" else ("/d/a", "/d/b", "/d/c")
    )
    entries = [(name, pick(rng, one, f"{one},{two}", f"{one}, {two}", f"{one}\\,{two}", f"{one} "))]
    return [*entries, (name, three)] if rng.random() < 0.4 else entries


def _caches(rng: Random) -> list[tuple[str, str]]:
    sizes = (16, 64, 32, "", "64m", "64MB", "0x20", "64 # MB", "32.0")
    names = ("dbStorage_writeCacheMaxSizeMb", "dbStorage_readAheadCacheMaxSizeMb")
    return [("ledgerStorageClass", DB_STORAGE), *some(rng, 0.7, dict.fromkeys(names, sizes)).items()]


def _expansion(rng: Random) -> list[tuple[str, str]]:
    settings: Settings = rng.choice(
        (
            {"base": "/data", "ledgerDirectories": "${base}/ledgers"},
            {
                "diskUsageThreshold": pick(rng, 0.92, 0.96, 0.8),
                "diskUsageLwmThreshold": "${diskUsageThreshold}",
            },
            {"wait": pick(rng, 60000, 7200000, "1m"), "gcWaitTime": "${wait}"},
        )
    )
    return list(settings.items())
