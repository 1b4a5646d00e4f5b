"""Writes Spring settings as YAML or properties, in every spelling that names the same key."""

from random import Random

from .values import Settings, pick

MAP = ".properties."


def relaxed(rng: Random, segment: str) -> str:
    """A kebab-case name, sometimes in another of Boot's relaxed forms."""
    if rng.random() < 0.85 or "-" not in segment or segment == "on-profile":
        return segment
    first, *rest = segment.split("-")
    snake = segment.replace("-", "_")
    return pick(
        rng, first + "".join(map(str.capitalize, rest)), snake, snake.upper(), segment.replace("-", "")
    )


def _split(rng: Random, name: str) -> tuple[list[str], str]:
    """The segments of a bound name, and the map key that follows them, if any."""
    bound, found, map_key = name.partition(MAP)
    segments = [relaxed(rng, segment) for segment in bound.split(".")]
    return [*segments, "properties"] if found else segments, map_key


def as_properties(rng: Random, settings: Settings) -> str:
    separator = pick(rng, "=", "=", "=", "=", " = ", ": ")
    lines = []
    for name, value in settings.items():
        segments, map_key = _split(rng, name)
        tail = map_key and pick(rng, f".{map_key}", f".{map_key}", f"[{map_key}]", f".[{map_key}]")
        lines.append(f"{'.'.join(segments)}{tail}{separator}{value}\n")
    return "".join(lines)


def as_yaml(rng: Random, settings: Settings) -> str:
    """Values are written as they stand, so YAML reads them by its own rules."""
    joined = rng.choice((1, 1, 2, 2, 3))
    paths = []
    for name, value in settings.items():
        segments, map_key = _split(rng, name)
        if segments[:2] == ["spring", "kafka"]:
            segments[:joined] = [".".join(segments[:joined])]
        if map_key:
            segments += rng.choice(([map_key], [map_key], [f'"[{map_key}]"'], map_key.split(".")))
        paths.append((segments, value))
    return _mapping(paths, "")


def _mapping(paths: list[tuple[list[str], str]], indent: str) -> str:
    text = "".join(f"{indent}{path[0]}: {value}".rstrip() + "\n" for path, value in paths if len(path) == 1)
    for head in dict.fromkeys(path[0] for path, _ in paths if len(path) > 1):
        below = [(path[1:], value) for path, value in paths if path[0] == head and len(path) > 1]
        text += f"{indent}{head}:\n{_mapping(below, indent + '  ')}"
    return text


def write(rng: Random, name: str, *documents: Settings) -> str:
    """The text of the file called `name`."""
    if name.endswith(".properties"):
        return "#---\n".join(as_properties(rng, document) for document in documents)
    return "---\n".join(as_yaml(rng, document) for document in documents)
