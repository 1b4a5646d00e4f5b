"""Files that go past a limit, as far as the limit on size lets them."""

from collections.abc import Callable, Iterator

MOST_BYTES = 16 << 20
CONSUMER = "bootstrap.servers=kafka:9092\ngroup.id=a\n"
SPRING = "spring.kafka.consumer.group-id: a\n"
BOOKIE = "bookiePort=3181\njournalDirectories=/j\nledgerDirectories=/l\n"
COMPOSE = "services:\n  k:\n    image: apache/kafka:3.8.0\n"
JAVA = "class A { void f() { Properties p = new Properties(); new KafkaConsumer<>(p); "


def _filled(start: str, unit: str) -> str:
    return start + unit * ((MOST_BYTES - len(start)) // len(unit))


def _chained(line: Callable[[int, int], str]) -> str:
    return "".join(line(n + 1, n) for n in range(60))


def files() -> Iterator[tuple[str, str, str]]:
    """What each is, its name and its text."""
    aliases = "a0: &a0 x\n" + _chained(lambda new, old: f"a{new}: &a{new} [*a{old}, *a{old}]\n")
    doubling = "A0=x\n" + _chained(lambda new, old: f"A{new}=${{A{old}}}${{A{old}}}\n")
    yield "17 MiB", "consumer.properties", CONSUMER + "#" * (17 << 20)
    yield "A 10 MB value", "consumer.properties", CONSUMER + "client.id=" + "a" * 10_000_000
    yield "Millions of settings", "consumer.properties", _filled(CONSUMER, "a\n")
    yield "Millions of YAML values", "application.yml", _filled(SPRING + "a:\n", "- a\n")
    yield "Millions of flags", "jvm.options", _filled("-Xmx1g\n", "-Da\n")
    yield "Nested YAML", "application.yml", _filled(SPRING + "a: ", "[")
    yield "Nested shell", "run.sh", _filled("java -Xmx1g ", "$(")
    yield "Nested Java", "A.java", _filled(JAVA + 'p.put("group.id", ', "(")
    yield "An alias bomb", "compose.yaml", COMPOSE + aliases
    yield "A placeholder bomb", "application.properties", doubling + "spring.kafka.client-id=${A60}\n"
    yield "A variable bomb", "run.sh", doubling + "java -Xmx1g\n"
    yield "A reference bomb", "bookkeeper.conf", f"{BOOKIE}a={'x' * 500_000}\nb={'${a}' * 200_000}\n"
