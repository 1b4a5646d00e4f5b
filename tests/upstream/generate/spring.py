"""Spring Boot's application files: values, names, layers, profiles, placeholders and YAML's own features."""

from random import Random

from ..model import Config, Keys
from .spring_syntax import write
from .values import ADDRESS, SECOND_ADDRESS, THIRD_ADDRESS, Settings, pick, some, version

YML, PROPERTIES = "application.yml", "application.properties"
DURATIONS = (
    "2000",
    "2s",
    "2S",
    "1500ms",
    "PT2S",
    "pt1.5s",
    "+2s",
    "2000000us",
    "",
    "1.5s",
    "2sec",
    "2 s",
    "1m30s",
)
LONG_DURATIONS = ("600000", "10m", "1h", "PT10M", "1d", "30d", "5min", "5:00", "-1")
SIZES = ("32768", "32KB", "1MB", "64B", "1GB", "2GB", "32kb", "32K", "1MiB", "1.5MB", "32 KB", "0x100", "")
INTEGERS = ("50", "200", "010", "08", "0x10", "0b11", "1_000", "+5", "1e3", "1.0", "5:00", "0", "-1", "~", "")
DRESSED = ('"50"', "'50'", "50 # few", "50#few", "50 ", "1 000", "1,000", "3000000000", "null")
BOOLEANS = ("true", "false", "True", "FALSE", "yes", "no", "on", "Off", "1", "0", "y", "nope", '"false"', "")
SERIALIZATION = "org.apache.kafka.common.serialization"

VALUES = {
    "consumer.heartbeat-interval": (*DURATIONS, "1m"),
    "consumer.auto-commit-interval": DURATIONS + LONG_DURATIONS,
    "consumer.fetch-max-wait": DURATIONS,
    "consumer.max-poll-interval": LONG_DURATIONS,
    "consumer.fetch-min-size": SIZES,
    "consumer.max-poll-records": INTEGERS + DRESSED,
    "consumer.enable-auto-commit": BOOLEANS,
    "consumer.auto-offset-reset": (
        "earliest",
        "latest",
        "none",
        "EARLIEST",
        "'earliest'",
        "earliest # all",
        "",
    ),
    "consumer.isolation-level": (
        "read_committed",
        "READ_COMMITTED",
        "read-committed",
        "readCommitted",
        "committed",
    ),
    "consumer.client-id": ("orders", "1.10", "010", "no", "2024-01-01", "1e3", "a#b", "12:30"),
    "consumer.value-deserializer": (f"{SERIALIZATION}.LongDeserializer",),
    "producer.value-serializer": (f"{SERIALIZATION}.LongSerializer",),
    "producer.acks": ("all", "-1", "1", "0", "ALL", '"1"', "2"),
    "producer.batch-size": SIZES,
    "producer.buffer-memory": SIZES,
    "producer.retries": INTEGERS,
    "producer.compression-type": ("gzip", "lz4", "none", "off", "GZIP", "zstd"),
    "listener.concurrency": ("3", "'3'", "three"),
    "listener.poll-timeout": DURATIONS,
    "listener.ack-mode": ("batch", "MANUAL_IMMEDIATE", "manual-immediate", "Record", "auto"),
    "consumer.properties.session.timeout.ms": ("30000", "30s", "30_000", "'30000'", "3000", "30000.0", ""),
    "consumer.properties.max.poll.interval.ms": ("600000", "10m", "10:00", "0x1000", "0600000", "6e5"),
    "producer.properties.max.request.size": ("2097152", "2MB", "2_097_152"),
    "producer.properties.enable.idempotence": BOOLEANS,
    "properties.request.timeout.ms": ("20000", "20s", "20000 # short"),
}
UNBOUND = {
    "consumer.session-timeout": ("30s",),
    "consumer.max-poll-interval-ms": (600000,),
    "consumer.max.poll.records": (7,),
    "consumer.fetch-min-bytes": (1024,),
    "producer.linger-ms": (20,),
    "producer.enable-idempotence": ("false",),
    "listener.properties.max.poll.records": (9,),
    "consumer.properties.session-timeout-ms": (20000,),
    "consumer.properties.maxPollRecords": (11,),
    "consumer.properties.MAX_POLL_RECORDS": (12,),
    "consumer.properties.spring.json.trusted.packages": ("com.example", "'*'", "*"),
}
# Each family sets one client property from several layers.
LAYERS: tuple[dict[str, tuple[object, ...]], ...] = (
    {
        "properties.max.poll.records": (10, 11),
        "consumer.max-poll-records": (20, 21, 22, ""),
        "consumer.properties.max.poll.records": (30, 31),
    },
    {
        "client-id": ("a", "b"),
        "properties.client.id": ("c",),
        "consumer.client-id": ("d", "e"),
        "producer.properties.client.id": ("f",),
    },
    {"properties.acks": ("0", "all"), "producer.acks": ("1", "all"), "producer.properties.acks": ("-1", "0")},
    {"properties.linger.ms": (1, 2, 3), "producer.properties.linger.ms": (10, 20, 30)},
    {
        "properties.bootstrap.servers": (SECOND_ADDRESS,),
        "consumer.bootstrap-servers": (THIRD_ADDRESS, f"{ADDRESS}, {THIRD_ADDRESS}"),
        "producer.properties.bootstrap.servers": (THIRD_ADDRESS,),
    },
    {
        "properties.isolation.level": ("read_committed",),
        "properties.value.deserializer": (f"{SERIALIZATION}.LongDeserializer",),
        "consumer.properties.isolation.level": ("read_committed",),
    },
    {
        "producer.acks": (1, "all"),
        "producer.retries": (0, 3),
        "producer.properties.enable.idempotence": ("true", "false"),
        "properties.max.in.flight.requests.per.connection": (5, 6),
    },
    {"consumer.heartbeat-interval": ("3s", "15s"), "properties.session.timeout.ms": (9000, 60000)},
)


def generate(rng: Random, _keys: Keys, release: str) -> Config:
    scenario = rng.choices(
        (_values, _unbound, _layers, _profile_files, _documents, _placeholders, _yaml_features, _repeats),
        weights=(34, 5, 12, 14, 15, 8, 8, 4),
    )[0]
    return scenario(rng, version(release))


def _kafka(settings: Settings) -> Settings:
    return {f"spring.kafka.{name}": value for name, value in settings.items()}


def _base(settings: Settings) -> Settings:
    """The address replaces Boot's default, and the group is what a listener needs."""
    return _kafka({"bootstrap-servers": ADDRESS, "consumer.group-id": "g"} | settings)


def _one_file(rng: Random, *documents: Settings) -> dict[str, str]:
    name = pick(rng, YML, YML, PROPERTIES)
    return {name: write(rng, name, *documents)}


def _values(rng: Random, _release: tuple[int, ...]) -> Config:
    name = rng.choice(list(VALUES))
    return Config(_one_file(rng, _base({name: rng.choice(VALUES[name])})))


def _unbound(rng: Random, _release: tuple[int, ...]) -> Config:
    return Config(_one_file(rng, _base(some(rng, 0.2, UNBOUND))))


def _layers(rng: Random, _release: tuple[int, ...]) -> Config:
    return Config(_one_file(rng, _base(some(rng, 0.7, rng.choice(LAYERS)))))


def _active(rng: Random) -> tuple[str, ...]:
    return rng.choice(((), ("prod",), ("prod",), ("eu",), ("prod", "eu"), ("eu", "prod")))


def _activation(rng: Random) -> Settings:
    options = {"active": ("prod", "eu,prod"), "include": ("eu",), "group.prod": ("eu",), "default": ("eu",)}
    return {f"spring.profiles.{name}": value for name, value in some(rng, 0.15, options).items()}


def _profile_files(rng: Random, _release: tuple[int, ...]) -> Config:
    family = rng.choice(LAYERS[:5])
    files = _one_file(rng, _base(some(rng, 0.4, family)) | _activation(rng))
    others = (
        "-prod.yml",
        "-prod.properties",
        "-eu.yml",
        "-eu.properties",
        "-default.yml",
        ".yaml",
        ".properties",
    )
    for name in (f"application{suffix}" for suffix in rng.sample(others, 2)):
        settings = _kafka(some(rng, 0.5, family))
        if "-" in name and rng.random() < 0.08:
            settings[f"spring.profiles.{pick(rng, 'active', 'include')}"] = "eu"
        files.setdefault(name, write(rng, name, settings))
    return Config(files, _active(rng))


def _documents(rng: Random, release: tuple[int, ...]) -> Config:
    family = rng.choice(LAYERS[:4])
    name = YML if release < (2, 4) else pick(rng, YML, YML, PROPERTIES)
    documents = [_base(some(rng, 0.4, family)) | _activation(rng)]
    for _ in range(rng.choice((1, 2))):
        legacy = rng.random() < (0.85 if release < (2, 4) else 0.12)
        condition = pick(rng, "prod", "prod", "eu", "default", "!prod", "prod & eu", "prod | eu", "eu,prod")
        if name == YML and not condition.isalpha():
            condition = f'"{condition}"'
        header = {"spring.profiles" if legacy else "spring.config.activate.on-profile": condition}
        if not legacy and rng.random() < 0.06:
            header["spring.profiles.active"] = "eu"
        documents.append((header if rng.random() < 0.9 else {}) | _kafka(some(rng, 0.6, family)))
    return Config({name: write(rng, name, *documents)}, _active(rng))


def _placeholders(rng: Random, _release: tuple[int, ...]) -> Config:
    """Each resolves within the files, since anything else depends on the environment."""
    name = pick(rng, "consumer.max-poll-records", "properties.max.poll.records", "producer.batch-size")
    texts = (
        "${app.size}",
        "${app.size}0",
        "${app.size:7}",
        "${SIZE:7}",
        "${SIZE:${app.size}}",
        "${app.alias}",
    )
    own = {"app.size": pick(rng, 40, 40, 40, "010", "4KB", "many"), "app.alias": "${app.size}"}
    files = _one_file(rng, own | _base({name: pick(rng, *texts)}))
    if rng.random() < 0.6:
        return Config(files)
    return Config(files | {"application-prod.properties": "app.size=90\n"}, _active(rng))


def _yaml_features(rng: Random, _release: tuple[int, ...]) -> Config:
    lists = (
        f" [{ADDRESS}, '{SECOND_ADDRESS}']",
        f"\n    - {ADDRESS}\n    - {SECOND_ADDRESS}",
        f" >-\n    {ADDRESS}",
    )
    size = pick(rng, 100, 250, "0x40", "1_000")
    shared = f"  consumer.properties: &c\n    retry.backoff.ms: {size}\n  producer.properties:"
    bodies = (
        f"{shared} *c\n",
        f"{shared}\n    <<: *c\n    linger.ms: 7\n",
        f"{shared}\n    retry.backoff.ms: 5\n    <<: *c\n",
        f"{shared} *missing\n",
        f"  consumer.max-poll-records: &n {size}\n  producer.retries: *n\n",
        f"  consumer: {{max-poll-records: {size}, properties: {{fetch.min.bytes: 2}}}}\n",
        f"  consumer:\n    max-poll-records: !!str {size}\n",
        f"  consumer:\n    max-poll-records: |\n      {size}\n",
        f"  consumer:\n    max-poll-records: {size}\n    max-poll-records: 5\n",
        f"  consumer:\n    max-poll-records: {size}\n  consumer:\n    client-id: a\n",
        f"  consumer:\n    max-poll-records: {size}\n  consumer.max-poll-records: 5\n",
        f"  consumer:\n    max-poll-records: {size}\n    maxPollRecords: 5\n",
        f"  consumer:\n\tmax-poll-records: {size}\n",
        f"  consumer:\n    max-poll-records: {size}\n     client-id: a\n",
        f"  consumer:\n    max-poll-records:{size}\n",
        "  consumer:\n    properties:\n",
    )
    servers = pick(rng, f" {ADDRESS}", f" {ADDRESS}", *lists)
    text = f"spring.kafka:\n  bootstrap-servers:{servers}\n  consumer.group-id: g\n{rng.choice(bodies)}"
    return Config(
        {YML: pick(rng, text, text, text, f"\ufeff{text}", text.replace("\n", "\r\n"), f"---\n{text}")}
    )


def _repeats(rng: Random, _release: tuple[int, ...]) -> Config:
    """One key twice in a properties file, in the same or another spelling."""
    name = pick(rng, "consumer.max-poll-records", "producer.properties.linger.ms")
    text = write(rng, PROPERTIES, _base({name: pick(rng, 10, 20, "x")})) + write(
        rng, PROPERTIES, _kafka({name: "30"})
    )
    return Config({PROPERTIES: text})
