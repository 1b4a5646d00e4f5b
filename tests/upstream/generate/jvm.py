"""jvm.options: one flag a line. Sizes stay small, and no flag opens a socket or needs a file."""

from collections.abc import Sequence
from random import Random

from ..model import Config
from .values import pick

SIZES = ("256m", "512M", "1g", "1G", "2g", "1024m", "1048576k", "1073741824", "0x40000000", "01g")
BAD_SIZES = ("1gb", "512MB", "1Gi", "512Mi", "1.5g", "=1g", "1024", "", "1_024m", "-1g", '"1g"', "1g,", "1k")
SIZED = ("-Xmx", "-Xmx", "-Xms", "-XX:MaxHeapSize=", "-XX:MaxDirectMemorySize=", "-XX:MaxMetaspaceSize=")
COLLECTORS = ("G1GC", "G1GC", "ParallelGC", "SerialGC", "ZGC", "ConcMarkSweepGC", "ParNewGC", "ParallelOldGC")
UNLOCK = "-XX:+UnlockExperimentalVMOptions"
LOCKED = ("-XX:G1NewSizePercent=20", "-XX:G1MaxNewSizePercent=50", "-XX:+UseZGC", "-XX:+DebugNonSafepoints")
SEEN_IN_SCRIPTS = """
    -server -d64 -ea -Xverify:none -noverify -Xloggc:gc.log -Xlog:gc -Xlog:async -Xlog:gc*:file=gc.log:time
    -verbose:gc -Xmn64m -Xincgc --illegal-access=permit --add-opens=java.base/java.nio=ALL-UNNAMED
    -Djava.awt.headless=true -Dio.netty.maxDirectMemory=1g -XX:PermSize=64m -XX:MaxPermSize=256m
    -XX:+AggressiveOpts -XX:CMSInitiatingOccupancyFraction=70 -XX:+UseCMSInitiatingOccupancyOnly
    -XX:+CMSClassUnloadingEnabled -XX:+CMSParallelRemarkEnabled -XX:+PrintGCDetails -XX:+PrintGCDateStamps
    -XX:+PrintGCTimeStamps -XX:+PrintGCApplicationStoppedTime -XX:+PrintTenuringDistribution
    -XX:+PrintHeapAtGC -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=5 -XX:GCLogFileSize=10M
    -XX:+UseFastAccessorMethods -XX:+UseCGroupMemoryLimitForHeap -XX:-UseBiasedLocking -XX:+UseBiasedLocking
    -XX:MaxRAMFraction=2 -XX:+ZGenerational -XX:G1HeapRegionSize=16M -XX:MaxGCPauseMillis=20
    -XX:InitiatingHeapOccupancyPercent=35 -XX:+ExplicitGCInvokesConcurrent -XX:+DisableExplicitGC
    -XX:+ParallelRefProcEnabled -XX:MaxInlineLevel=15 -XX:+HeapDumpOnOutOfMemoryError
    -XX:+ExitOnOutOfMemoryError -XX:+PerfDisableSharedMem -XX:-ResizePLAB -XX:+UseStringDeduplication
    -XX:+UseContainerSupport -XX:ParallelGCThreads=4 -XX:+UseCompressedOops -XX:+UseCompactObjectHeaders
    -XX:MetaspaceSize=96m -XX:NativeMemoryTracking=summary
"""
MISWRITTEN = """
    -XX:UseG1GC -XX:UseG1GC=true -XX:+UseG1Gc -XX:+useG1GC -XX:+UseG1 -XX+UseG1GC -xx:+UseG1GC -xmx1g -XMX1g
    -XX:+MaxGCPauseMillis=20 -XX:+MaxGCPauseMillis -XX:MaxGCPauseMillis=20ms -XX:MaxGCPauseMillis=
    -XX:MaxGCPauseMillis -XX:MaxGCPauseMillis=-1 -XX:MaxGCPauseMillis=2.5 -XX:MaxDirectMemory=1g
    -XX:InitiatingHeapOccupancyPercent=101 -XX:InitiatingHeapOccupancyPercent=35% -XX:+ExitOnOutOfMemory
    -XX:+HeapDumpOnOutOfMemoryError=true -XX:MaxDirectMemorySize -XX:MaxMetaSpaceSize=256m
"""


def generate(rng: Random, switches: Sequence[str]) -> Config:
    """`switches` are boolean flags that the JDKs themselves list."""
    scenario = rng.choices(
        (
            _sizes,
            _heap,
            _collectors,
            _percentages,
            _locked,
            _scripts,
            _miswritten,
            lambda rng: [rng.choice(switches)],
        ),
        weights=(18, 14, 13, 8, 8, 23, 8, 8),
    )[0]
    flags = scenario(rng)
    if rng.random() < 0.3:
        flags.insert(0, f"-Xmx{pick(rng, '512m', '1g')}")
    # With no -Xmx a large -Xms would be judged against the host's memory.
    elif any(flag.startswith("-Xms") for flag in flags) and not any("-Xmx" in flag for flag in flags):
        flags.insert(0, "-Xmx2g")
    if rng.random() < 0.07:
        flags.insert(rng.randrange(len(flags) + 1), "-XX:+IgnoreUnrecognizedVMOptions")
    return Config({"jvm.options": "".join(f"{flag}\n" for flag in flags)})


def _sizes(rng: Random) -> list[str]:
    flag = rng.choice(SIZED)
    # Whether a tiny metaspace suffices depends on the build's class archive.
    bad = [size for size in BAD_SIZES if "Metaspace" not in flag or size not in ("1024", "1k")]
    return [flag + rng.choice(rng.choice((SIZES, bad)))]


def _heap(rng: Random) -> list[str]:
    return [rng.choice(SIZED[:5]) + rng.choice(SIZES[:6]) for _ in range(rng.choice((2, 3)))]


def _collectors(rng: Random) -> list[str]:
    chosen = [rng.choice(COLLECTORS) for _ in range(rng.choice((1, 2, 2)))]
    cancelled = [f"-XX:-Use{chosen[0]}"] if len(set(chosen)) == 2 and rng.random() < 0.4 else []
    return ["-Xmx512m", *(f"-XX:+Use{name}" for name in chosen), *cancelled]


def _percentages(rng: Random) -> list[str]:
    return [
        f"-XX:MaxRAMPercentage={pick(rng, '75.0', '75', '50.5', '0.75', '75%', '101.0', '75,0', '', '-5.0')}"
    ]


def _locked(rng: Random) -> list[str]:
    flags = [
        rng.choice(LOCKED),
        *rng.sample((UNLOCK, UNLOCK, "-XX:+UnlockDiagnosticVMOptions"), rng.randrange(3)),
    ]
    rng.shuffle(flags)
    return ["-Xmx512m", *flags]


def _scripts(rng: Random) -> list[str]:
    return rng.sample(SEEN_IN_SCRIPTS.split(), rng.choice((1, 1, 2)))


def _miswritten(rng: Random) -> list[str]:
    return [rng.choice(MISWRITTEN.split())]
