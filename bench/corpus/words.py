"""Every word matters: with a word dropped or swapped, a line must compile to another tree or be refused."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from domain.abilities.kinds import Activated
from domain.oracle.reader import attempt
from domain.oracle.restatements import restated
from domain.oracle.tokens import Tokens
from server.system.cores import map_on_all_cores

HARMLESS = Path(__file__).with_name("harmless.txt")
"""Patterns for the changes that leave the meaning as it is."""

_RINGS = """
    one two three four five six seven eight nine ten | once twice | first second third | next last | any no
    white blue black red green | nonwhite nonblue nonblack nonred nongreen | colorless multicolored monocolored
    creature artifact enchantment land planeswalker permanent | creatures artifacts enchantments lands permanents
    instant sorcery | spell ability | spells abilities | nontoken token | noncreature nonland | basic nonbasic
    hand graveyard library | hands graveyards | top bottom | tapped untapped | tap untap | up down
    player opponent | players opponents | you they | your their | owner controller | own control | owns controls
    target each | a another | other target | and or | if unless | can can't | do don't | does doesn't | is isn't
    less more | fewer greater | least most | greatest lowest | power toughness | gain lose | gains loses | gained lost
    attacking blocking | attacks blocks | attack block | blocked unblocked | combat noncombat | before after
    with without | upkeep end | turn game | this last | that ~ | it ~ | same different | exile destroy | x 2
"""
_SWAPS = {
    word: ring[(place + 1) % len(ring)]
    for ring in map(str.split, re.split(r"[|\n]", _RINGS))
    for place, word in enumerate(ring)
    if word not in ("~", "2")
}
_SHOWN_ONLY = ("text", "labels", "label", "words")
"""Fields that quote the line for players, and so change with every word."""


class Change(NamedTuple):
    place: str
    """The word and what it becomes, between its neighbors: `up [to>] one`."""
    line: str
    changed: str


def changes(lines: Iterable[str], times: int) -> Iterator[Change]:
    """Each word of each line, dropped and swapped, but only so many times between the same neighbors."""
    tried: Counter[str] = Counter()
    for line in (part for whole in lines for part in restated(whole).split("\n\n")):
        tokens = Tokens(line)
        words = [*(re.sub(r"\d+", "N", word) for word in tokens.words), ""]
        for at, (start, end) in enumerate(tokens.spans):
            if not re.match(r"[\w{~+'-]", word := tokens.raw[at]):
                continue  # Punctuation, or a quotation, which is a line of its own.
            for new in ("", *_swapped(word)):
                place = f"{words[at - 1]} [{words[at]}>{re.sub(r'[0-9]+', 'N', new.lower())}] {words[at + 1]}".strip()
                tried[place] += 1
                if tried[place] <= times:
                    yield Change(place.replace("\n", "¶"), line, line[:start] + new + line[end:])


def _swapped(word: str) -> list[str]:
    if numbers := list(re.finditer(r"\d+", word)):
        return [f"{word[: number.start()]}{int(number[0]) + 1}{word[number.end() :]}" for number in numbers]
    if re.fullmatch(r"\{[WUBRGC]\}", word):
        return ["{U}" if word == "{W}" else "{W}"]
    new = _SWAPS.get(word.lower())
    return [new.capitalize() if word.istitle() else new] if new else []


def unnoticed(tried: list[Change]) -> Iterator[Change]:
    """Those that leave the tree as it was, and are not known to be harmless."""
    rows = [row for row in HARMLESS.read_text("utf-8").splitlines() if row and not row.startswith("#")]
    harmless = re.compile("|".join(rows) or "(?!)")
    tried = [change for change in tried if not harmless.search(change.place)]
    return (change for change, same in zip(tried, map_on_all_cores(_is_same, tried, 1000), strict=True) if same)


def _is_same(change: Change) -> bool:
    changed = attempt(change.changed)
    return bool(changed) and _meaning(changed) == _meaning(attempt(change.line))


def _meaning(value: object) -> object:
    if isinstance(value, Struct):
        shown = (*_SHOWN_ONLY, "keyword") if isinstance(value, Activated) else _SHOWN_ONLY
        fields = (name for name in value.__struct_fields__ if name not in shown)
        return type(value), [_meaning(getattr(value, name)) for name in fields]
    return list(map(_meaning, value)) if isinstance(value, tuple) else value
