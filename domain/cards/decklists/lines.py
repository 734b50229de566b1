"""One card's line in a text list, with whatever its program wrote around the name."""

import re

from msgspec import Struct

from domain.cards.decklists.entries import Section, section_named

_LONGEST_SET_CODE = 5
_PREFIX = re.compile(r"([A-Za-z ]+): *(.+)")
_COUNT_FIRST = re.compile(r"(?:[-*•] )?[xX×]?(?P<count>-?\d[\d.,]*?)(?: ?[xX×] |[,;]? |[,;xX×](?=[A-Z\"]))(?P<rest>.+)")
_COUNT_LAST = re.compile(r"(?P<rest>.+) [xX×] ?(?P<count>\d+)")
_ANNOTATION = re.compile(
    r"""
      \[(?P<labels>[^\[\]]*)\]                          # [M11:149], [foil], Archidekt's [Commander{top},Ramp]
    | \*(?P<mark>[A-Za-z][\w:-]*)\*                     # Moxfield's *F*, TappedOut's *CMDR*
    | (?<=\ )\#(?P<comment>.*)                          # Deckstats' #!Commander, Moxfield's tags
    | \^[^^]*\^                                         # Archidekt's ^Buy,#000000^
    | \ <[^>]*>                                         # MTGGoldfish's <borderless>
    | \ \((?:[A-Z\d_]{0,8}|[a-z\d_]{2,8})(?::[^)]*)?\)  # (M20) or (M20:338),
      (?:\ (?![*\[^\#<(])\S*[\d★]\S*)?                  # then a collector number
    | \+?\|.*                                           # Forge's |SET|art, with + for a foil
    """,
    re.VERBOSE,
)


class CardLine(Struct, frozen=True):
    count: str
    name: str
    section: Section | None
    """Where the line itself says that the card goes."""


def read_card_line(line: str) -> CardLine:
    """`line` has single spaces, and none at its ends. A line with no count is one card."""
    section = None
    if (prefix := _PREFIX.fullmatch(line)) and (section := section_named(prefix[1])):
        line = prefix[2]
    counted = _COUNT_FIRST.fullmatch(line) or _COUNT_LAST.fullmatch(line)
    count, rest = (counted["count"], counted["rest"]) if counted else ("1", line)
    marked = (_marked_section(annotation) for annotation in _ANNOTATION.finditer(rest))
    return CardLine(count, _ANNOTATION.sub(" ", rest), next(filter(None, marked), section))


def _marked_section(annotation: re.Match[str]) -> Section | None:
    if labels := annotation["labels"]:
        # An Archidekt card goes by its first category; {noDeck} is also on its sideboard.
        first = labels.partition(",")[0]
        if first == "token":
            return Section.ASIDE
        named = section_named(first.partition("{")[0]) if len(first) > _LONGEST_SET_CODE else None
        # Its users call the cards that make tokens "Tokens", and those are in the deck.
        if named in (None, Section.ASIDE, Section.MAIN):
            return Section.ASIDE if "{noDeck}" in first or first.lower().startswith("maybeboard") else None
        return named
    if (annotation["mark"] or "").upper() == "CMDR" or "!commander" in (annotation["comment"] or "").lower():
        return Section.COMMANDER
    return None
