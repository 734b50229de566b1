"""Oracle text, old or new, in the rules language: `~` for the card itself, and no reminder text."""

import re
from functools import partial

from domain.abilities.keywords import Keyword
from domain.abilities.subtypes import SUBTYPES
from domain.cards.deck_cards import MELDS_INTO
from domain.cards.facts import FaceFacts
from domain.events.terms import CardType

SELF = re.compile(
    r"\b[Tt]his (?:creature|artifact|enchantment|land|permanent|planeswalker|battle|spell|card|token|Aura|Equipment"
    r"|Vehicle|Saga|Siege|Class|Case|Room|Spacecraft|Mount|emblem)\b"
)
_REWORDINGS = [
    (re.compile(pattern, re.MULTILINE), new)
    for pattern, new in (
        (r" ?\([^()]*\)", ""),
        (r"−", "-"),
        (r"[’‘]", "'"),  # noqa: RUF001
        (r"[“”]", '"'),
        (r"^\[([+-]?[\dX]+)\]:", r"\1:"),
        (r"\b(enters?|entered|entering) the battlefield", r"\1"),
        (r"[ \t]+$", ""),
        (r"\. then\b", ", then"),
        # An ability is named by its line, so each cost and each trigger needs one of its own.
        (r"^((?:\{\w+\})+, \{T\}) or ((?:\{\w+\})+, \{T\})(: .*)$", r"\1\3\n\2\3"),
        (r"(Whenever you reveal [^.]*\.) (?=Whenever you reveal )", r"\1\n"),
    )
]
_JOINED = re.compile(r"\n(?!•)")


def lines_of(face: FaceFacts) -> list[str]:
    """One for each paragraph; a mode belongs to the paragraph before it."""
    text = face.text
    for pattern, new in _REWORDINGS:
        text = pattern.sub(new, text)
    # In a quotation, the card's name is not the object that has the quoted ability (CR 201.5a).
    parts = [_without_name(part, face, quoted=bool(nth % 2)) for nth, part in enumerate(text.split('"'))]
    return [line.strip() for line in _JOINED.split(SELF.sub("~", '"'.join(parts))) if line.strip()]


def _without_name(text: str, face: FaceFacts, *, quoted: bool) -> str:
    """CR 201.5. A legendary card may go by the start of its name (CR 201.5c)."""
    names = [face.name]
    if "Legendary" in face.type_line:
        names += [face.name.split(",")[0], re.split(" the | of ", face.name)[0]]
        first = face.name.partition(" ")[0]
        if (
            re.fullmatch(r"[\w-]{4,}", first)
            and SUBTYPES.get(first) in (None, CardType.PLANESWALKER)
            and first not in tuple(Keyword)
        ):
            names.append(first)
    for name in filter(text.__contains__, names):
        # A name that is also a subtype or a verb is the card only where it stands alone.
        before = r"(?<!\ba )(?<!\ban )(?<!another )(?<!other )(?<!each )(?<!target )" if name in SUBTYPES else ""
        after = r"(?! target\b| all\b| creature| planeswalker| card| token| [A-Z])"
        before += r"(?<!named )" * quoted
        alone = rf"{before}(?<![\w«-]){re.escape(name)}(?![\w-]){after}"
        text = re.sub(alone, partial(_standing_for, f"«{face.name}»" if quoted else "~"), text)
    return text


def _standing_for(word: str, found: re.Match[str]) -> str:
    """A token's name may have the card's in it, as Koma's Coil and Kobolds of Kher Keep do."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    longer = re.search(r"named [A-Z]\w+ of $", before) or (before.endswith("named ") and re.match(r"'s [A-Z]", after))
    longer = longer or (before.endswith((MELDS_INTO, "create ")) and re.match(r", [A-Z]", after))
    return found[0] if longer or before.count("«") > before.count("»") else word
