"""How keyword abilities (CR 702) are defined and granted, and the static ones. The rest are in `mechanics`.

Most are defined the way the rules define them: by the text that they stand for.
"""

import re
from typing import Any

from msgspec.structs import replace

from domain.abilities import changes as ch
from domain.abilities import filters as f
from domain.abilities import restrictions as r
from domain.abilities.effects.flow import Select
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import (
    Ability,
    AlternativeCost,
    Cost,
    Enchant,
    Named,
    Script,
    Standing,
)
from domain.abilities.node import Filter, Quality, Selector
from domain.abilities.selectors import Objects, Players, Source, Target
from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.oracle.grammar.descriptions import ANYWHERE, BATTLEFIELD, STACK
from domain.oracle.grammar.statics import static
from domain.oracle.syntax import Category, require, series

Meaning = tuple[Ability | str, ...]
"""Abilities, or lines of rules text still to be read."""
KEYWORD = Category[Meaning]("keyword")


def stands_for(phrase: str, *lines: str) -> None:
    """The text of the phrase's slots goes into the lines at `$1`, `$2` and so on."""

    def meaning(*values: object) -> Meaning:
        texts = [str(text) for text in values[1::2]]
        return tuple(re.sub(r"\$(\d)", lambda found: texts[int(found[1]) - 1], line) for line in lines)

    KEYWORD.add(re.sub(r"<(?!:)", '<"', phrase), meaning)


def of_itself(*qualities: Quality) -> Meaning:
    return (static(Standing(Source(), qualities)),)


Category[bool]("bang").token(lambda token: token == "!" or None)
KEYWORD.words({word.value: (Named(word.value),) for word in Keyword if "!" not in word})
KEYWORD.add("start your engines <bang>", lambda _: (Named(Keyword.START_YOUR_ENGINES.value),))
KEYWORD.add("toxic <integer>", lambda n: (Named(f"Toxic {n}"),))
KEYWORD.words({"hexproof": of_itself(r.CantBeTargeted(True)), "shroud": of_itself(r.CantBeTargeted(False))})
KEYWORD.words({"changeling": of_itself(ch.Changeling()), "devoid": of_itself(ch.DefineColors(""))})

QUALITY = Category[Filter]("protected quality")
QUALITY.add("<adjective>", lambda test: test)
QUALITY.add(
    "<description>",
    lambda objects: (
        require(objects.plural) or f.Is(replace(objects, places=ANYWHERE) if objects.places != STACK else objects)
    ),
)
QUALITY.words({"everything": f.AllOf(()), "nothing": f.AnyOf(()), "the chosen color": f.OfChosen("color")})
QUALITY.words({"(all colors|each color)": f.ColorCount(f.Comparison.AT_LEAST, 1)})
series("protected qualities", "protected quality", ", and from|and from|, from")


def _having(qualities: tuple[Filter, ...]) -> Selector:
    return Objects((f.AnyOf(qualities),), ANYWHERE)


KEYWORD.add("protection from <protected qualities>", lambda qualities: of_itself(r.Protection(_having(qualities))))
KEYWORD.add(
    "hexproof from <protected qualities>", lambda qualities: of_itself(r.CantBeTargeted(True, _having(qualities)))
)
for land in BASIC_LAND_TYPES:
    stands_for(f"{land}walk", f"~ can't be blocked as long as defending player controls a {land}.")
stands_for("fear", "~ can't be blocked except by artifact or black creatures.")
stands_for("intimidate", "~ can't be blocked except by artifact creatures or those that share a color with it.")
stands_for("skulk", "~ can't be blocked by creatures with power greater than ~'s power.")


@KEYWORD("enchant <:player|opponent>")
def _enchant_player(who: str) -> Meaning:
    return _enchant(Players(opponents=who == "opponent"))


@KEYWORD("enchant <description>")
def _enchant(what: Selector) -> Meaning:
    require(what.means_players or what.zones == BATTLEFIELD)
    return (Enchant(what, Script(Select(Target(what)))),)


# A keyword's cost is mana, or follows a dash and ends with a period.
PRICE = Category[Cost]("price")
PRICE.add("<mana>", Cost)
PRICE.add("— <cost> .", lambda cost: cost)


def priced(phrase: str, *lines: str) -> None:
    """Like `stands_for`, with `$1` for the cost."""
    stands_for(f"{phrase} <mana>", *lines)
    stands_for(f"{phrase} — <cost> .", *lines)


AS_SORCERY = "Activate only as a sorcery."


def alternative(keyword: str, *more: Ability | str, kind: type[AlternativeCost] = AlternativeCost, **how: Any) -> None:
    """A keyword that is an alternative cost, and perhaps some abilities besides."""
    KEYWORD.add(
        f'{keyword} <"price>',
        lambda cost, words: (
            kind(keyword, cost, f"{keyword.capitalize()} {words.strip('—. ')}", **how),
            *more,
        ),
    )


NAME = Category[str]("keyword name")
_NAMES = (
    *Keyword,
    "Hexproof",
    "Shroud",
    "Flanking",
    "Flashback",
    "Cycling",
    "Toxic",
    "Changeling",
    "Fear",
    "Islandwalk",
)
NAME.words({str(name): str(name) for name in _NAMES if "!" not in name})


def line_of(text: str) -> str:
    return text[0].upper() + text[1:]


def _quoted(token: str) -> str | None:
    """The comma that ends a quotation in the middle of a sentence stands for its period."""
    if len(token) < 3 or not token.startswith('"'):
        return None
    line = token[1:-1].rstrip(",")
    return line if line.endswith((".", "'")) else line + "."


# What can be granted. Each is given as its own line of text, which is read when an object has it.
GRANTED = Category[str]("granted ability")
GRANTED.token(_quoted)
GRANTED.add('<"keyword>', lambda _, text: line_of(text))
series("abilities", "granted ability", ", and|and|,")
