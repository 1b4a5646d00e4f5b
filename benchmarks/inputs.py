"""Projects to measure, as paths and their text."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from . import samples

Files = Iterable[tuple[str, str]]

FILES_A_MODULE = 400
RESOURCES = "src/main/resources"
# Of every twenty files that are not configs of ours.
OTHERS = ["java"] * 10 + ["ts"] * 3 + ["json"] * 2 + ["md", "sql", "yml", "properties", "sh"]


def write(folder: Path, files: Files) -> Path:
    # A project's root, whose .gitignore ripgrep honours too.
    (folder / ".git").mkdir(parents=True)
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def module(n: int) -> Iterator[tuple[str, str]]:
    """A service with eight configs of ours, among its build, its source and much else."""
    servers = [
        ("server.properties", samples.kafka_server),
        ("broker.conf", samples.pulsar_broker),
        ("bookkeeper.conf", samples.bookie),
    ]
    server, text = servers[n % len(servers)]
    files = {
        f"{RESOURCES}/application.yml": samples.application(n),
        f"{RESOURCES}/application-prod.yml": samples.profile(n),
        "tools/consumer.properties": samples.consumer(n),
        "tools/producer.properties": samples.producer(n),
        "run/jvm.options": samples.jvm_options(n),
        f"conf/{server}": text(n),
        "compose.yaml": "services:\n" + samples.service(n),
        "k8s/deployment.yaml": samples.workload(n),
        "pom.xml": samples.pom(n),
        "src/main/java/com/example/Listener.java": samples.java_listener(n),
    }
    yield from files.items()
    for index in range(FILES_A_MODULE - len(files)):
        extension = OTHERS[index % len(OTHERS)]
        if extension == "java":
            yield f"src/main/java/com/example/part{index // 40}/Item{index}.java", samples.java(index)
        else:
            yield f"assets/part{index // 40}/item{index}.{extension}", samples.other(index, extension)


def tree(files: int) -> Files:
    modules = range(files // FILES_A_MODULE)
    return ((f"services/orders-{n}/{name}", text) for n in modules for name, text in module(n))


def _repeated(name: str, head: str, part: Callable[[int], str]) -> Callable[[int], Files]:
    return lambda count: [(name, head + "".join(map(part, range(count))))]


def _activated(n: int) -> str:
    return f"---\nspring.config.activate.on-profile: site{n}\n{samples.profile(n)}"


# What grows, the smaller count, and the project for a count.
GROWING: list[tuple[str, int, Callable[[int], Files]]] = [
    ("Files in a tree", 10_000, tree),
    (
        "Configs in one folder",
        1_000,
        lambda count: ((f"{n}.properties", samples.consumer(n)) for n in range(count)),
    ),
    (
        "Keys in a broker.conf",
        10_000,
        _repeated(
            "broker.conf", samples.pulsar_broker(1, lines=1500), lambda n: f"pluginSetting{n}Name=value\n"
        ),
    ),
    (
        "Keys in an application.yml",
        10_000,
        _repeated(
            "application.yml",
            samples.application(1) + "---\nspring.kafka.properties:\n",
            lambda n: f"  plugin.setting{n}: value\n",
        ),
    ),
    ("Profiles", 100, _repeated("application.yml", samples.application(1), _activated)),
    ("Compose services", 200, _repeated("compose.yaml", "services:\n", samples.service)),
    ("Kubernetes containers", 200, _repeated("rendered.yaml", "", samples.workload)),
    ("Findings in one file", 1_000, _repeated("jvm.options", "-Xmx1g\n", lambda n: f"-XX:+UseG1GC=={n}\n")),
]
