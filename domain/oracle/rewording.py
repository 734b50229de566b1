"""Replacing a color word or a subtype in a line of rules text (CR 612.2)."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from domain.abilities.filters import OfSubtype
from domain.abilities.subtypes import SUBTYPES
from domain.oracle.grammar.descriptions import OWN_PLURALS, plural_of

_IsOne = Callable[[re.Match[str]], bool]
_NAME = r"[A-Z][\w'-]*(?:,? (?:(?:of the|of|the|to) )?[A-Z][\w'-]*)*"
_NOT_RULES = (
    rf"«[^»]*»|Doctor's companion|Power-Plant|Partner—\w+|^Gift .*|(?:Young )?\w+ Role|(?<=[Cc]reate ){_NAME}(?=, an? )"
    r"|(?<=amassed )Army|Army(?= you amassed)"  # CR 701.47c
    rf"|(?:named|[Pp]artner with) {_NAME}(?: (?:and|or) {_NAME})?"
)
_BEFORE_ONE = re.compile(
    r"\b(?:an?|another|each|target|that|enchant|enchanted|equip|equipped|non-?)\W*$", re.IGNORECASE
)
_AFTER_ONE = re.compile(r" (?:cards?|creatures?|permanents?|spells?|tokens?|offering|[A-Z])")
_NOTE = re.compile(r"(.*) \(Read ([\w' -]+?) as ([\w' -]+)\)\.(?:\n(.*))?", re.DOTALL)


def with_note(line: str, old: str, new: str) -> str:
    return f"{line} (Read {old} as {new})."


def split_note(line: str) -> tuple[str, ...]:
    """If it has notes: what comes before the last, that one's two words, and any paragraphs that were added later."""
    return found.groups("") if " (Read " in line and (found := _NOTE.fullmatch(line)) else ()


def as_noted(line: str) -> str:
    """With the changes made that its notes tell of."""
    if not (noted := split_note(line)):
        return line
    text, old, new, spliced = noted
    return f"{next(wordings(as_noted(text), old, new))}\n{spliced}".rstrip()


def wordings(line: str, old: str, new: str) -> Iterator[str]:
    """The changed line. "Merfolk" and "Plains" may be one or several, so other readings follow the likeliest. The last
    have a regular plural, for phrases that need to see one."""
    if old not in SUBTYPES:
        yield _substituted(
            line, rf"(?:\b|(?<=\b[Nn]on)){old}\b|\b{old.title()}\b(?! [A-Z]\w+ —)", lambda found: _cased(new, found[0])
        )
        return
    pattern = rf"\b(?:{_plural(old)}|{old})\b(?!-)|\b(?i:{old})(?=walk|cycling)"
    readings: tuple[_IsOne, ...] = (_looks_like_one, lambda found: True, lambda found: False)
    for plural, is_one in product(dict.fromkeys((_plural(new), plural_of(new))), readings):

        def word(found: re.Match[str], is_one: _IsOne = is_one, plural: str = plural) -> str:
            if found.string.startswith(("walk", "cycling"), found.end()):
                return _cased(new.lower(), found[0])
            return new if found[0] == old and (old != _plural(old) or is_one(found)) else plural

        changed = _substituted(line, pattern, word)
        article = "n" * (new[0] in "AEIO")
        yield re.sub(rf"\b([Aa])n?(?= {new}\b)", rf"\1{article}", changed)
        yield changed


def _substituted(line: str, pattern: str, word: Callable[[re.Match[str]], str]) -> str:
    return re.sub(f"({_NOT_RULES})|{pattern}", lambda found: found[1] or word(found), line)


def _cased(word: str, like: str) -> str:
    return word.capitalize() if like[0].isupper() else word


def _plural(subtype: str) -> str:
    return subtype if OfSubtype(subtype) in OWN_PLURALS or subtype == "C'tan" else plural_of(subtype)


def _looks_like_one(found: re.Match[str]) -> bool:
    return bool(_BEFORE_ONE.search(found.string, 0, found.start()) or _AFTER_ONE.match(found.string, found.end()))
