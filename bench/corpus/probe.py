"""Compiles cards with the `domain` package of any commit, and describes the result in plain data.

It runs as a script, so it imports nothing else from `bench`, and of `domain` only what every release has had.
"""

import ast
import gc
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from importlib import import_module
from inspect import signature
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

CLASS, DEFAULTS = "", "="
"""The keys under which a node has the name of its class, and the fields that are at their defaults."""
RULES = "(the rules)"
"""Stands among the cards for the text that the code itself has read: dungeons, the Ring, by-hand steps."""
_SHOWN_ONLY = ("text", "labels", "keyword")
_FILLERS = ("1", "+1", "{1}", "flying", "~", "creature")
_BY_HAND = [
    f"{words} {duration}."
    for words in (
        "Target permanent has base power and toughness 1/1",
        "Target permanent gets +1/-1",
        "Target permanent gains flying",
        'Target permanent gains "{T}: Draw a card."',
        "Target permanent loses flying",
        "Target permanent loses all abilities",
        "Gain control of target permanent",
    )
    for duration in ("until end of turn", "for the rest of the game")
]
"""The by-hand steps put these together from pieces too small to be found in their source."""


def plain(value: Any, texts: list[str]) -> Any:
    """The tree as JSON would hold it. Adds to `texts` its sentences, which the rules may have read in play."""
    if type(value).__name__ == "NounPhrase":
        return f"mention {value.nth}"
    if isinstance(value, msgspec.Struct):
        node: dict[str, Any] = {CLASS: type(value).__name__, DEFAULTS: {}}
        for name, default in _defaults(type(value)):
            if name == "words" and hasattr(value, "nth"):
                continue  # The name of a lasting clause is no part of its meaning.
            field = getattr(value, name)
            (node[DEFAULTS] if field == default else node)[name] = plain(field, [] if name in _SHOWN_ONLY else texts)
        return node
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str) and value.endswith((".", '"')):
        texts.append(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(each, texts) for each in value]
    if isinstance(value, frozenset | set):
        return sorted((plain(each, texts) for each in value), key=repr)
    return getattr(value, "__qualname__", None) or repr(value)


@cache
def _defaults(kind: type[msgspec.Struct]) -> list[tuple[str, Any]]:
    names, defaults = kind.__struct_fields__, kind.__struct_defaults__
    return list(zip(names, (msgspec.NODEFAULT,) * (len(names) - len(defaults)) + defaults, strict=True))


class Reading:
    """What went into reading one line, or into one phrase's meaning."""

    def __init__(self) -> None:
        self.value: Any = None
        self.phrases: set[int] = set()
        self.lines: list[str] = []
        self.tree: Any = None
        """None if the line is not understood."""

    def __eq__(self, other: object) -> bool:
        return bool(self.value == (other.value if isinstance(other, Reading) else other))


class Phrase(NamedTuple):
    category: str
    text: str
    file: str
    line: int
    call: int
    """Tells apart the calls in a file. One call may add several phrases, as `verb` does with and without an "s"."""
    is_quoted: bool
    """Whether the call has this very text."""


class Probe:
    """Stands in for `reader.read`, to see the lines that a line leads to. Only one can be made in a process."""

    def __init__(self, *, trace: bool = False) -> None:
        self.phrases: list[Phrase] = []
        self.readings: dict[str, Reading] = {}
        self._open = [Reading()]
        if trace:
            self._trace(import_module("domain.oracle.syntax").Category)
        self._cards, self._assisted = import_module("domain.oracle.cards"), import_module("domain.oracle.assisted")
        read = import_module("domain.oracle.reader").read
        self._read = read.__wrapped__
        for name, module in list(sys.modules.items()):
            if name.startswith("domain.") and getattr(module, "read", None) is read:
                module.read = self.read

    def read(self, line: str) -> Any:
        self._open[-1].lines.append(line)
        if isinstance(value := self._reading(line).value, tuple):
            return value
        raise self._cards.Unsupported(*value.args)

    def _reading(self, line: str) -> Reading:
        if (reading := self.readings.get(line)) is None:
            self._open.append(reading := Reading())
            try:
                reading.value = self._read(line)
                reading.tree = plain(reading.value, reading.lines)
            except self._cards.Unsupported as unsupported:
                reading.value = self._cards.Unsupported(*unsupported.args)
            finally:
                self._open.pop()
            self.readings[line] = reading
        return reading

    def reached(self, lines: Iterable[str]) -> dict[str, Reading]:
        """These lines, and those that they grant, expand to or offer."""
        found, waiting = {}, list(lines)
        for line in waiting:
            if line not in found:
                found[line] = self._reading(line)
                waiting += found[line].lines
        return found

    def compile(self, facts: Any) -> tuple[dict[str, Any], set[int]]:
        """What the card means, and the phrases that it uses. An unsupported one is compiled to be played by hand."""
        self._open = [whole := Reading()]
        card, gap, lines = None, None, []
        try:
            try:
                card = self._cards.pin(facts)
            except self._cards.Unsupported as unsupported:
                gap = str(unsupported)
                with suppress(self._cards.Unsupported):
                    card = self._assisted.pin_assisted(facts)
            for face in card.faces if card else ():
                abilities = [ability for line in face.abilities for ability in self.read(line)]
                spells = [ability.text for ability in abilities if type(ability).__name__ == "Spell"]
                lines += face.abilities
                lines += [_reworded(way, text) for way in abilities if hasattr(way, "reworded") for text in spells]
            understood = {line: found for line, found in self.reached(lines).items() if found.tree is not None}
        except Exception as error:
            return {"gap": f"the compiler failed with {error!r}", "card": None, "lines": {}}, set()
        trees = {line: reading.tree for line, reading in understood.items()}
        phrases = whole.phrases.union(*(reading.phrases for reading in understood.values()))
        return {"gap": gap, "card": plain(card, []), "lines": trees}, phrases

    def used_by_rules(self) -> set[int]:
        """The phrases of every string in the code, outside the compiler, that can be read as rules text."""
        root = Path(sys.modules["domain"].__file__).parent
        files = [path for path in root.rglob("*.py") if not {"oracle", "starter"} & set(path.relative_to(root).parts)]
        texts = {text for path in [*files, *root.glob("oracle/*.py")] for text in _strings(path)}
        for name, module in list(sys.modules.items()):
            if name.startswith("domain.") and ".starter" not in name:
                texts.update(text for key, value in vars(module).items() if key.isupper() for text in _within(value))
        texts |= {f"{text}, draw a card." for text in texts if text.startswith(("When", "At "))}
        texts |= {f"When ~ enters, {text}" for text in texts if text[:1].islower() and text.endswith(".")}
        texts |= {f"Create a {phrase.text} token." for phrase in self.phrases if "token" in phrase.category}
        sentences = (text[0].upper() + text[1:] for text in texts if text[:1].isupper() or text.endswith((".", '"')))
        lines = self.reached([*sentences, *_BY_HAND])
        return set().union(*(reading.phrases for reading in lines.values() if reading.tree is not None))

    def _trace(self, category: Any) -> None:
        """Has each meaning carry the phrases that it was made of, so that abandoned parses count for nothing."""
        add, read = category.add, category.read
        categories = sys.modules[category.__module__]._CATEGORIES

        def unwrapped(value: Any) -> Any:
            if not isinstance(value, Reading):
                return value
            self._open[-1].phrases |= value.phrases
            return value.value

        def traced_add(owner: Any, text: str, meaning: Callable[..., Any], **options: Any) -> None:
            number = len(self.phrases)
            name = next(name for name, each in categories.items() if each is owner)
            self.phrases.append(Phrase(name, text, *_place(text)))

            def traced(*values: Any) -> Reading:
                self._open.append(reading := Reading())
                reading.phrases.add(number)
                try:
                    reading.value = meaning(*map(unwrapped, values))
                finally:
                    self._open.pop()
                return reading

            add(owner, text, traced, **options)

        category.add, category.read = traced_add, lambda owner, tokens: unwrapped(read(owner, tokens))


def _reworded(way: Any, text: str) -> Any:
    """Some commits have to be given the function that restates a line."""
    restates = "restated" in signature(way.reworded).parameters
    return way.reworded(text, sys.modules["domain.oracle.restatements"].restated) if restates else way.reworded(text)


def _place(text: str) -> tuple[str, int, int, bool]:
    """Where the statement that is being imported has this phrase."""
    frame = sys._getframe()
    while frame.f_code.co_name != "<module>":
        frame = frame.f_back
    path = Path(frame.f_code.co_filename)
    first, last, *_ = _positions(frame.f_code)[frame.f_lasti // 2]
    line = next((nth for nth in range(first, last + 1) if f'"{text}"' in _source(path)[nth - 1]), None)
    return path.as_posix().rpartition("/domain/oracle/")[2], line or first, frame.f_lasti, line is not None


_source = cache(lambda path: path.read_text("utf-8").split("\n"))
_positions = cache(lambda code: list(code.co_positions()))


def _strings(path: Path) -> Iterator[str]:
    """A file's strings, but for docstrings. An f-string is filled in with likely values."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
            yield node.value
        elif isinstance(node, ast.JoinedStr):
            parts = [(part.value,) if isinstance(part, ast.Constant) else _FILLERS for part in node.values]
            if parts.count(_FILLERS) <= 3 and re.search(r"[a-z.]", "".join(p[0] for p in parts)):
                yield from map("".join, product(*parts))


def _within(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield str(value)
    elif isinstance(value, msgspec.Struct):
        yield from _within(msgspec.structs.astuple(value))
    elif isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _within(each)


def main(root: str, mode: str) -> None:
    """Reads a card's facts from each line of the input, and writes a line for it: its meaning, a tab, its phrases."""
    sys.path.insert(0, root)
    gc.set_threshold(200_000, 50, 1000)
    probe = Probe(trace=mode == "trace")
    decoder = msgspec.json.Decoder(import_module("domain.cards.facts").CardFacts)
    for row in sys.stdin.buffer:
        if json.loads(row) == RULES:
            meaning, phrases = probe.phrases, probe.used_by_rules()
        else:
            meaning, phrases = probe.compile(decoder.decode(row))
        sys.stdout.buffer.write(msgspec.json.encode(meaning) + b"\t" + msgspec.json.encode(phrases) + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
