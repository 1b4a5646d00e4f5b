"""server.properties, for ZooKeeper brokers and for KRaft nodes in each role."""

from random import Random

from ..model import Config, Keys
from .layout import single_file, vary
from .values import ADDRESS, SECOND_ADDRESS, THIRD_ADDRESS, Settings, boundary, is_scalar, pick, some, version

PLAIN = f"PLAINTEXT://{ADDRESS}"
CONTROLLER = f"CONTROLLER://{SECOND_ADDRESS}"
VOTER = f"1@{SECOND_ADDRESS}"
PROTOCOLS = "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT"
# Families whose sound values hang on files, plugins or other nodes.
LEFT_OUT = ("ssl.", "sasl.", "security.", "zookeeper.ssl", "zookeeper.metadata", "remote.", "password.")
# The keys that most real files set are drawn more often than the hundreds that few do.
COMMON = (
    "num.",
    "log.",
    "offsets.",
    "min.",
    "default.",
    "socket.",
    "message.",
    "auto.",
    "unclean.",
    "replica.",
)


def generate(rng: Random, keys: Keys, release: str) -> Config:
    kraft_share = 0.1 if version(release) < (3,) else 0.55 if version(release) < (4,) else 0.97
    kraft = rng.random() < kraft_share
    settings = (
        _kraft(rng) if kraft else {"broker.id": "1", "zookeeper.connect": THIRD_ADDRESS, "listeners": PLAIN}
    )
    roll = rng.random()
    if roll < 0.45:
        prefixes = COMMON if rng.random() < 0.5 else ""
        pool = [
            key
            for key in keys.values()
            if is_scalar(key) and key.name.startswith(prefixes) and not key.name.startswith(LEFT_OUT)
        ]
        return single_file(rng, "server.properties", vary(rng, settings, pool, boundary))
    if roll < 0.49:
        del settings[rng.choice(list(settings))]
    else:
        scenario = rng.choice(
            (_listeners, _advertised, _named, _quorum if kraft else _identity, _pairs, _pairs)
        )
        settings |= scenario(rng, settings)
    return single_file(rng, "server.properties", list(settings.items()))


def _kraft(rng: Random) -> Settings:
    roles, node, listeners = rng.choices(
        [
            ("broker,controller", "1", f"{PLAIN},{CONTROLLER}"),
            ("broker", "2", PLAIN),
            ("controller", "1", CONTROLLER),
        ],
        weights=(5, 3, 1),
    )[0]
    return {
        "process.roles": roles,
        "node.id": node,
        "controller.quorum.voters": VOTER,
        "controller.listener.names": "CONTROLLER",
        "listeners": listeners,
    }


def _controller_suffix(base: Settings) -> str:
    return f",{CONTROLLER}" if CONTROLLER in base["listeners"] else ""


def _listeners(rng: Random, base: Settings) -> Settings:
    """Wildcard hosts are only ever parsed: KafkaConfig binds nothing."""
    sound = ("PLAINTEXT://:1", "PLAINTEXT://0.0.0.0:1", f"plaintext://{ADDRESS}", "PLAINTEXT://[::1]:1")
    second = (
        f"SSL://{THIRD_ADDRESS}",
        f"SSL://{ADDRESS}",
        f"PLAINTEXT://{THIRD_ADDRESS}",
        "SSL://[::1]:1",
        "",
    )
    broken = (ADDRESS, "PLAINTEXT://127.0.0.1", f"PLAINTEXT:{ADDRESS}", f'"{PLAIN}"', f"http://{ADDRESS}")
    listeners = pick(rng, *sound, *sound, *broken, *(f"{PLAIN}{pick(rng, ',', ', ')}{one}" for one in second))
    return {"listeners": listeners + _controller_suffix(base)} | some(
        rng, 0.35, {"advertised.listeners": (PLAIN,)}
    )


def _advertised(rng: Random, _base: Settings) -> Settings:
    sound = (PLAIN, f"PLAINTEXT://{THIRD_ADDRESS}", "PLAINTEXT://localhost:1", "PLAINTEXT://:1")
    doubtful = ("PLAINTEXT://0.0.0.0:1", f"SSL://{ADDRESS}", f"{PLAIN},{CONTROLLER}", CONTROLLER, ADDRESS, "")
    repeated = (
        f"{PLAIN},PLAINTEXT://{THIRD_ADDRESS}",
        f"{PLAIN},EXTERNAL://{THIRD_ADDRESS}",
        f"{PLAIN} # host",
    )
    return {"advertised.listeners": pick(rng, *sound, *sound, *doubtful, *repeated)}


def _named(rng: Random, base: Settings) -> Settings:
    """Sound named listeners with one thing changed."""
    both = f"IN://{ADDRESS},OUT://{THIRD_ADDRESS}"
    protocols = "CONTROLLER:PLAINTEXT,IN:PLAINTEXT"
    settings = {
        "listeners": both + _controller_suffix(base),
        "listener.security.protocol.map": f"{protocols},OUT:PLAINTEXT",
        "inter.broker.listener.name": "IN",
    }
    sasl = {"listener.security.protocol.map": "CONTROLLER:PLAINTEXT,IN:SASL_PLAINTEXT,OUT:PLAINTEXT"}
    changes: tuple[Settings, ...] = (
        {},
        {
            "advertised.listeners": pick(
                rng, both, f"OUT://{THIRD_ADDRESS}", f"IN://{ADDRESS},OUT://{ADDRESS}"
            )
        },
        {"inter.broker.listener.name": pick(rng, "OUT", "in", "PLAINTEXT", "CONTROLLER", "INTERNAL")},
        {"listener.security.protocol.map": protocols + pick(rng, "", ",OUT:TLS", ",OUT", ",out:plaintext")},
        {"listener.security.protocol.map": pick(rng, "IN:PLAINTEXT,OUT:PLAINTEXT", PROTOCOLS)},
        {"security.inter.broker.protocol": "PLAINTEXT"},
        sasl
        | some(
            rng,
            0.7,
            dict.fromkeys(("sasl.enabled.mechanisms", "sasl.mechanism.inter.broker.protocol"), ("PLAIN",)),
        ),
    )
    return settings | rng.choice(changes)


def _quorum(rng: Random, _base: Settings) -> Settings:
    voters = (f"{VOTER},2@{THIRD_ADDRESS}", f"3@{SECOND_ADDRESS}", SECOND_ADDRESS, "1@127.0.0.1", "")
    changes = (
        {
            "process.roles": pick(
                rng, "broker", "controller", "controller, broker", "Broker", "broker,broker", ""
            )
        },
        {"node.id": pick(rng, 0, 1, 2, 3, -1)},
        {"broker.id": pick(rng, 1, 2, -1)},
        {"controller.quorum.voters": pick(rng, *voters)},
        {"controller.quorum.voters": "", "controller.quorum.bootstrap.servers": SECOND_ADDRESS},
        {"controller.listener.names": pick(rng, "PLAINTEXT", "controller", "CTRL", "CONTROLLER,CTRL", "")},
        {
            "listeners": pick(
                rng, PLAIN, CONTROLLER, f"{CONTROLLER},{PLAIN}", f"{PLAIN},CONTROLLER://0.0.0.0:2"
            )
        },
        {"listener.security.protocol.map": pick(rng, PROTOCOLS, "PLAINTEXT:PLAINTEXT")},
        {"zookeeper.connect": THIRD_ADDRESS},
    )
    return rng.choice(changes)


def _identity(rng: Random, _base: Settings) -> Settings:
    return some(
        rng,
        0.3,
        {
            "broker.id": (0, -1, -2, 1000, 1001),
            "node.id": (1, 2),
            "broker.id.generation.enable": ("true", "false"),
            "reserved.broker.max.id": (100, 2000),
            "controller.listener.names": ("CONTROLLER",),
            "inter.broker.protocol.version": ("2.8", "2.8", "2.8-IV1", "3.6", "latest"),
        },
    )


def _pairs(rng: Random, _base: Settings) -> Settings:
    """Keys that are checked against each other, or that shadow each other."""
    families: tuple[dict[str, tuple[object, ...]], ...] = (
        {
            "replica.fetch.wait.max.ms": (500, 10000, 30000, 30001),
            "replica.socket.timeout.ms": (499, 500, 30000, 60000),
            "replica.lag.time.max.ms": (499, 10000, 60000),
        },
        {
            "queued.max.request.bytes": (-1, 0, 1048576, 104857600),
            "socket.request.max.bytes": (1048576, 104857601),
        },
        {
            "log.retention.ms": (-1, 0, 1, 60000),
            "log.retention.minutes": (-1, 0, 60),
            "log.retention.hours": (0, 72),
        },
        {"log.cleaner.threads": (1, 2, 128), "log.cleaner.dedupe.buffer.size": (1048576, 2097152, 134217728)},
        {"message.max.bytes": (1048588, 10485760), "replica.fetch.max.bytes": (1024, 10485760)},
        {"min.insync.replicas": (0, 1, 2, 3), "default.replication.factor": (1, 3)},
        {"log.dirs": ("/data/a", "/data/a, /data/b", "/data/a,", ""), "log.dir": ("/data/c",)},
        {"log.roll.ms": (0, 1, 3600000), "log.segment.bytes": (13, 14, 1048575, 1048576, 1073741824)},
        {"group.min.session.timeout.ms": (1000, 60000), "group.max.session.timeout.ms": (5000, 300000)},
        {
            "group.consumer.session.timeout.ms": (30000, 45000, 60000, 60001),
            "group.consumer.heartbeat.interval.ms": (3000, 5000, 15000, 15001),
        },
        {
            "compression.type": ("producer", "zstd", "uncompressed", "none", "GZIP"),
            "log.cleanup.policy": ("compact", "compact,delete", "compact, delete", "Delete", ""),
        },
    )
    return some(rng, 0.7, rng.choice(families))
