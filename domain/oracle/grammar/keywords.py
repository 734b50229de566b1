"""Keyword abilities (CR 702). Most are defined the way the rules define them: by the text that they stand for."""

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
    AdditionalCost,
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
from domain.events.terms import Zone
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


KEYWORD.words({keyword.value: (Named(keyword.value),) for keyword in Keyword})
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
priced("equip", f"$1: Attach ~ to target creature you control. {AS_SORCERY}")
stands_for("equip <bare description> <mana>", f"$2: Attach ~ to target $1 you control. {AS_SORCERY}")
priced("cycling", "$1, Discard ~: Draw a card.")
for word in (*BASIC_LAND_TYPES, "Sliver", "Wizard", "basic land", "artifact land"):
    fetch = f"Search your library for a {word} card, reveal it, put it into your hand, then shuffle."
    priced(f"{word}cycling", f"$1, Discard ~: {fetch}")
priced("outlast", f"$1, {{T}}: Put a +1/+1 counter on ~. {AS_SORCERY}")
priced(
    "unearth",
    "$1: Return ~ from your graveyard to the battlefield. It gains haste. Exile it at the beginning of the next"
    " end step."
    f" If it would leave the battlefield, exile it instead of putting it anywhere else. {AS_SORCERY}",
)
priced(
    "scavenge",
    f"$1, Exile ~ from your graveyard: Put a number of +1/+1 counters on target creature"
    f" equal to ~'s power. {AS_SORCERY}",
)
stands_for("reinforce <integer> — <mana>", "$2, Discard ~: Put $1 +1/+1 counters on target creature.")

WARD = "Whenever ~ becomes the target of a spell or ability an opponent controls,"
WARD += " counter that spell or ability unless that player"
stands_for("ward <mana>", f"{WARD} pays $1.")
stands_for("ward — <one action> .", f"{WARD} $1.")
stands_for("prowess", "Whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn.")
stands_for("afflict <integer>", "Whenever ~ becomes blocked, defending player loses $1 life.")
stands_for("annihilator <integer>", "Whenever ~ attacks, defending player sacrifices $1 permanents.")
stands_for("battle cry", "Whenever ~ attacks, each other attacking creature gets +1/+0 until end of turn.")
stands_for("bushido <integer>", "Whenever ~ blocks or becomes blocked, it gets +$1/+$1 until end of turn.")
stands_for("exalted", "Whenever a creature you control attacks alone, that creature gets +1/+1 until end of turn.")
stands_for(
    "flanking", "Whenever ~ becomes blocked by a creature without flanking, that creature gets -1/-1 until end of turn."
)
stands_for(
    "mentor", "Whenever ~ attacks, put a +1/+1 counter on target attacking creature with power less than ~'s power."
)
stands_for("afterlife <integer>", "When ~ dies, create $1 1/1 white and black Spirit creature tokens with flying.")
stands_for(
    "undying",
    "When ~ dies, if it had no +1/+1 counters on it,"
    " return it to the battlefield under its owner's control with a +1/+1 counter on it.",
)
stands_for(
    "persist",
    "When ~ dies, if it had no -1/-1 counters on it,"
    " return it to the battlefield under its owner's control with a -1/-1 counter on it.",
)
stands_for("living weapon", "When ~ enters, create a 0/0 black Phyrexian Germ creature token, then attach ~ to it.")
stands_for("bloodthirst <integer>", "If an opponent was dealt damage this turn, ~ enters with $1 +1/+1 counters on it.")
stands_for("affinity for <bare description>", "~ costs {1} less to cast for each $1 you control.")


def alternative(keyword: str, *lines: str, **how: Any) -> None:
    """A keyword that is an alternative cost, and perhaps some abilities besides."""
    KEYWORD.add(
        f'{keyword} <"price>',
        lambda cost, words: (
            AlternativeCost(keyword, cost, f"{keyword.capitalize()} {words.strip('—. ')}", **how),
            *lines,
        ),
    )


alternative("flashback", zone=Zone.GRAVEYARD)
alternative("evoke", "When ~ enters, if its evoke cost was paid, its controller sacrifices it.")
alternative("overload", overloads=True)
KEYWORD.words({"flashback": (AlternativeCost("flashback", None, "Flashback", Zone.GRAVEYARD),)})


@KEYWORD("awaken <integer> — <mana>")
def _awaken(count: int, mana: str) -> Meaning:
    text = (
        f"Put {count} +1/+1 counters on target land you control."
        " That land becomes a 0/0 Elemental creature with haste. It's still a land."
    )
    return (AlternativeCost("awaken", Cost(mana), f"Awaken {count}—{mana}", adds_text=text),)


@KEYWORD('<:kicker|multikicker> <"price>')
def _kicker(keyword: str, cost: Cost, words: str) -> Meaning:
    return (
        AdditionalCost((cost,), (f"Pay the kicker cost, {words.strip('—. ')}",), "kicker", keyword == "multikicker"),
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
NAME.words({str(name): str(name) for name in _NAMES})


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
