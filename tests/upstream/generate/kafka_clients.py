"""consumer.properties and producer.properties."""

from collections.abc import Callable, Sequence
from random import Random

from ..model import Config, Keys
from .layout import Entries, single_file, vary
from .values import ADDRESS, SECOND_ADDRESS, Settings, boundary, is_scalar, pick, some

Scenario = Callable[[Random], Settings]

SERIALIZATION = "org.apache.kafka.common.serialization"
ASSIGNORS = [
    f"org.apache.kafka.clients.consumer.{name}Assignor" for name in ("Range", "RoundRobin", "Sticky")
]
LOGIN = 'org.apache.kafka.common.security.plain.PlainLoginModule required username="app" password="example"'


def consumer(rng: Random, keys: Keys, _release: str) -> Config:
    base = _base("Deserializer") | {"group.id": "orders"}
    scenarios = (_heartbeats, _heartbeats, _timeouts, _group, _protocol, _reading)
    return single_file(rng, "consumer.properties", _client(rng, keys, base, scenarios))


def producer(rng: Random, keys: Keys, _release: str) -> Config:
    scenarios = (_idempotence, _idempotence, _idempotence, _transactions, _delivery, _writing)
    return single_file(rng, "producer.properties", _client(rng, keys, _base("Serializer"), scenarios))


def _base(role: str) -> Settings:
    name = f"{SERIALIZATION}.String{role}"
    return {"bootstrap.servers": ADDRESS, f"key.{role.lower()}": name, f"value.{role.lower()}": name}


def _client(rng: Random, keys: Keys, base: Settings, scenarios: Sequence[Scenario]) -> Entries:
    roll = rng.random()
    if roll < 0.45:
        pool = [
            key for key in keys.values() if is_scalar(key) and not key.name.startswith(("sec", "ssl", "sasl"))
        ]
        return vary(rng, base, pool, boundary)
    if roll < 0.48:
        del base[rng.choice(list(base))]
        return list(base.items())
    settings = base | rng.choice((_bootstrap, _security) if roll < 0.57 else scenarios)(rng)
    return [(key, value) for key, value in settings.items() if value != "<unset>"]


def _bootstrap(rng: Random) -> Settings:
    two = [f"{ADDRESS}{separator}{SECOND_ADDRESS}" for separator in (",", ", ", ",,", ";", " ")]
    odd = ("127.0.0.1", "127.0.0.1:", "127.0.0.1:99999", "127.0.0.1:port", f"{ADDRESS},127.0.0.1", "")
    dressed = (f"PLAINTEXT://{ADDRESS}", f'"{ADDRESS}"', f"{ADDRESS},", f"{ADDRESS}/", f"{ADDRESS} # local")
    return {"bootstrap.servers": pick(rng, *two, *odd, *dressed)}


def _security(rng: Random) -> Settings:
    """SASL with the login in the file, since any other login depends on the host."""
    protocols = ("SASL_PLAINTEXT",) * 5 + (
        "sasl_plaintext",
        "PLAINTEXT",
        "plaintext",
        "SASL",
        "SASL-SSL",
        "TLS",
    )
    logins = (f"{LOGIN};", f"{LOGIN};", LOGIN, f"{LOGIN.replace(' required', '')};", f"{LOGIN} ;")
    return {
        "security.protocol": pick(rng, *protocols),
        "sasl.mechanism": "PLAIN",
        "sasl.jaas.config": pick(rng, *logins),
    }


def _heartbeats(rng: Random) -> Settings:
    session = rng.choice((3000, 6000, 10000, 30000, 45000, 120000))
    heartbeats = (1000, session // 3, session - 1, session, session + 1, 10000, 45000)
    options = {"session.timeout.ms": (session,), "heartbeat.interval.ms": heartbeats}
    return some(rng, 0.75, options) | some(rng, 0.15, {"group.id": ("<unset>",)})


def _timeouts(rng: Random) -> Settings:
    times = (500, 10000, 10001, 30000, 305000, 600000)
    names = ("request.timeout.ms", "session.timeout.ms", "fetch.max.wait.ms", "max.poll.interval.ms")
    return some(rng, 0.55, dict.fromkeys(names, times))


def _group(rng: Random) -> Settings:
    return some(
        rng,
        0.6,
        {
            "group.id": ("<unset>", "<unset>", "", "order service", '"orders"', "orders # main", "orders "),
            "enable.auto.commit": ("true", "false", "TRUE"),
            "group.instance.id": ("pod-0", "pod_0.a", "pod 0", "pod:0", "", ".", "p" * 249, "p" * 250),
        },
    )


def _protocol(rng: Random) -> Settings:
    protocol = pick(rng, "consumer", "consumer", "CONSUMER", "classic", "Classic", "<unset>", "eager")
    return {"group.protocol": protocol} | some(
        rng,
        0.3,
        {
            "session.timeout.ms": (45000, 20000),
            "heartbeat.interval.ms": (3000, 50000),
            "partition.assignment.strategy": (*ASSIGNORS, ",".join(ASSIGNORS[:2]), f"{ASSIGNORS[0]},", ""),
            "group.remote.assignor": ("uniform", "range", ""),
        },
    )


def _reading(rng: Random) -> Settings:
    resets = ("earliest", "latest", "none", "EARLIEST", "smallest", "", "by_duration:PT1H", "by_duration:1h")
    return some(
        rng,
        0.45,
        {
            "auto.offset.reset": (
                *resets,
                "earliest ",
                "by_duration:P2D",
                "by_duration:-PT1H",
                "by_duration",
            ),
            "isolation.level": ("read_committed", "read_uncommitted", "read_committed", "READ_COMMITTED"),
            "max.poll.records": (1, 50, 500, 5000, 0),
            "client.id": ("orders-1", "orders 1", ""),
            "zookeeper.connect": (SECOND_ADDRESS,),
        },
    )


def _idempotence(rng: Random) -> Settings:
    return some(
        rng,
        0.55,
        {
            "enable.idempotence": ("true", "true", "false"),
            "acks": ("all", "-1", "1", "0"),
            "retries": (0, 1, 3, 2147483647),
            "max.in.flight.requests.per.connection": (1, 5, 6, 10),
        },
    )


def _transactions(rng: Random) -> Settings:
    settings = {"transactional.id": pick(rng, "tx-1", "tx-1", "orders.tx", "")}
    settings |= _idempotence(rng) if rng.random() < 0.6 else {}
    options = {
        "transaction.timeout.ms": (60000, 900000),
        "transaction.two.phase.commit.enable": ("true", "false"),
    }
    return settings | some(rng, 0.4, options)


def _delivery(rng: Random) -> Settings:
    return some(
        rng,
        0.7,
        {
            "delivery.timeout.ms": (10000, 30000, 30004, 30005, 30100, 120000),
            "linger.ms": (0, 5, 100, 100000),
            "request.timeout.ms": (5000, 30000, 120000, 300000),
        },
    )


def _writing(rng: Random) -> Settings:
    return some(
        rng,
        0.4,
        {
            "acks": ("all", "1", "ALL", "2", "-1", "all "),
            "compression.type": ("gzip", "snappy", "lz4", "zstd", "none", "GZIP", "producer", "off", ""),
            "batch.size": (0, 16384, 1048576, "16KB"),
            "buffer.memory": (1024, 33554432, 4294967296),
            "block.on.buffer.full": ("true",),
        },
    )
