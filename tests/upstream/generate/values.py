"""Values for a key of a given type: sound ones, those at its limits, and the slips that people make."""

from collections.abc import Mapping, Sequence
from random import Random

from ..model import Key

Settings = dict[str, str]

BITS = {"short": 16, "int": 32, "long": 64}
FRACTIONS = ("double", "float")
# Privileged ports that nothing uses, so a client's connection is refused at once.
ADDRESS, SECOND_ADDRESS, THIRD_ADDRESS = (f"127.0.0.1:{port}" for port in (1, 2, 3))


def pick(rng: Random, *options: object) -> str:
    return str(rng.choice(options))


def some(rng: Random, chance: float, options: Mapping[str, Sequence[object]]) -> Settings:
    """Each key with the given chance, holding one of its options."""
    return {key: pick(rng, *values) for key, values in options.items() if rng.random() < chance}


def version(release: str) -> tuple[int, ...]:
    return tuple(map(int, release.split(".")))


def is_scalar(key: Key) -> bool:
    """Whether the type alone tells what to write: a number, a boolean or one of a list."""
    return key.type in (*BITS, *FRACTIONS, "boolean") or bool(key.choices)


def sound(rng: Random, key: Key) -> str:
    """A value near the default."""
    if key.type == "boolean":
        return pick(rng, "true", "false")
    if key.choices:
        return rng.choice(key.choices)
    if key.type in BITS and 0 < int(key.default or 0) < 2 ** (BITS[key.type] - 3):
        return str(int(key.default) * rng.choice((1, 2)))
    return key.default or "1000"


def at_declared_limit(rng: Random, key: Key) -> str:
    """An end of the key's declared range, or one step either side of it."""
    step = 0.1 if key.type in FRACTIONS else 1
    return str(round(rng.choice(key.limits) + rng.choice((-step, 0, step)), 3))


def boundary(rng: Random, key: Key) -> str:
    """A value at an edge of the key's range or of its type."""
    if key.limits and rng.random() < 0.6:
        return at_declared_limit(rng, key)
    if key.type in BITS:
        top = 2 ** (BITS[key.type] - 1)
        return pick(rng, -1, 0, 0, 1, top - 1, top)
    if key.type in FRACTIONS:
        return pick(rng, "0", "1", "1.0", "-0.1", "1.5", ".5")
    return sound(rng, key)


def slip(rng: Random, key: Key) -> str:
    """A sound value as people miswrite or respell it. Some of these are accepted."""
    value = sound(rng, key)
    if rng.random() < 0.4:
        return pick(
            rng, f'"{value}"', f"'{value}'", f"{value} # tuned", f"{value};", f"{value},", "", f"{value} "
        )
    if key.type == "boolean":
        return pick(rng, "TRUE", "True", "False", "FALSE", "yes", "no", "on", "off", "1", "0", "y", "ture")
    if key.type in BITS:
        number = int(value)
        unit = pick(rng, "ms", "s", "m", "k", "MB", "G", "L", " ms", ".0", ".5", "*1024")
        spellings = (f"{number:_}", f"{number:,}", f"{number:#x}", f"+{number}", f"0{number}", "1e3", "none")
        return pick(rng, value + unit, rng.choice(spellings))
    if key.type in FRACTIONS:
        return pick(
            rng, value.replace(".", ","), f"{value}%", f"{value}f", f"{value}d", f"{value}0", "5e-1", "half"
        )
    return pick(
        rng, value.upper(), value.lower(), value.capitalize(), value.replace("_", "-"), value[:-1], "default"
    )


def misspelt(rng: Random, name: str) -> str:
    """A key with a letter lost, or in another naming style."""
    at = rng.randrange(1, len(name) - 1)
    return pick(
        rng, name[:at] + name[at + 1 :], name.replace(".", "_"), name.replace(".", "-"), name.capitalize()
    )
