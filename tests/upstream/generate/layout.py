"""Writes settings as a properties file, in the styles and with the accidents of real files."""

from collections.abc import Callable, Sequence
from random import Random

from ..model import Config, Key
from .values import Settings, misspelt, pick, slip, sound

Entries = list[tuple[str, str]]
Edge = Callable[[Random, Key], str]


def vary(rng: Random, settings: Settings, pool: Sequence[Key], edge: Edge) -> Entries:
    """Adds one key of the pool: sound, at an edge, miswritten, repeated or misspelt."""
    key = rng.choice([key for key in pool if key.name not in settings])
    written = rng.choices(
        [
            [(key.name, sound(rng, key))],
            [(key.name, edge(rng, key))],
            [(key.name, slip(rng, key))],
            [(key.name, rng.choice((sound, slip))(rng, key)) for _ in range(2)],
            [(misspelt(rng, key.name), sound(rng, key))],
        ],
        weights=(3, 6, 8, 2, 1),
    )[0]
    return [*settings.items(), *written]


def properties(rng: Random, entries: Entries) -> str:
    """The text of a properties file. Most are plain."""
    separator = pick(rng, " = ", ": ", ":", " ", "\t=\t") if rng.random() < 0.12 else "="
    lines = [f"{key}{separator}{value}" for key, value in entries]
    at = rng.randrange(len(lines))
    match rng.randrange(40):
        case 0:
            lines.insert(at, pick(rng, "# 超时设置", "! größer", "", f"#{lines[-1]}0", "# ends in \\"))
        case 1:
            lines[at] = pick(rng, "  ", "\t") + lines[at]
        case 2:
            lines[at] = f"{entries[at][0]}=\\\n    {entries[at][1]}"
        case 3:
            lines.insert(0, "\ufeff# saved by Notepad")
        case 4:
            lines.append(pick(rng, "app.home=C:\\users\\app", "app.home=C:\\\\users", "app.name=caf\\u00e9"))
    end = "\r\n" if rng.random() < 0.04 else "\n"
    return end.join(lines) + (end if rng.random() < 0.95 else "")


def single_file(rng: Random, name: str, entries: Entries) -> Config:
    return Config({name: properties(rng, entries)})
