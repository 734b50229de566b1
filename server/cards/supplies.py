"""Checks the cards of a set's boosters or of a cube, so that a draft holds only cards that can be played."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.decklists import MOST_CUBE_CHARACTERS, DeckError, read_cube_list
from domain.cards.decklists.entries import Section
from domain.cards.facts import CardFacts
from domain.limited.draft import BASIC_LANDS
from domain.limited.packs import Booster, Cube, Supply, sheet_cards
from server.cards.catalogue import STARTER_POOL_ONLY, Catalogue
from server.cards.decks import unknown_names
from server.cards.pinning import compiled_or_assisted
from server.cards.sets import Sets
from server.system.errors import Unusable
from server.work.slices import Steps, at_once

_HEADING = re.compile(
    r"\W*(white|blue|black|red|green|gold|hybrid|colou?rless|multi-?(colou?r(ed)?)?|cube)( cards)?[\W\d]*", re.I
)
"""People sort a cube's list under these."""


class CheckedSupply(Struct, frozen=True):
    supply: Supply
    """Without the cards that cannot be played, and with names as the card data spells them."""
    cards: tuple[CardFacts, ...]
    """Its cards, and the basic lands."""
    faults: tuple[str, ...]
    """A sentence for each card or line that was left out."""


def checking_booster(booster: Booster, catalogue: Catalogue) -> Steps[CheckedSupply]:
    cards, faults = {}, {}
    for name in booster.names:
        if not (record := catalogue.find(name)):
            faults[name] = f"there is no card named {name!r}"
        elif fault := _fault(record.facts, catalogue):
            faults[name] = fault
        else:
            cards[name] = record.facts
        yield
    playable = booster.without(faults)
    sheets = {
        key: replace(sheet, cards=sheet_cards(replace(card, name=cards[card.name].name) for card in sheet.cards))
        for key, sheet in playable.sheets.items()
    }
    return _checked(replace(playable, sheets=sheets), list(cards.values()), list(faults.values()), catalogue)


def checking_cube(text: str, title: str, catalogue: Catalogue) -> Steps[CheckedSupply]:
    """Raises DeckError if the text is no list at all."""
    listed = read_cube_list(text)
    copies: list[CardFacts] = []
    unknown: dict[str, int] = {}
    faults = list(listed.unread)
    for entry in listed.entries:
        if entry.section is Section.ASIDE or not entry.count:
            continue
        if not (record := catalogue.find(entry.name)):
            if not _HEADING.fullmatch(entry.name):
                unknown.setdefault(entry.name, entry.line)
        elif fault := _fault(record.facts, catalogue):
            faults.append(f"line {entry.line}: {fault}")
        else:
            copies += [record.facts] * entry.count
        yield
    faults += map(str, (yield from unknown_names(unknown, catalogue)))
    return _checked(Cube(title, tuple(sorted(card.name for card in copies))), copies, faults, catalogue)


def named_supply(named: str, home: Path) -> CheckedSupply:
    """For a command. `named` is the path of a cube's list, or a set's code."""
    path, catalogue = Path(named), Catalogue(home)
    if not (path.suffix or path.name != named or path.is_file()):
        return at_once(checking_booster(Sets(home).booster(named), catalogue))
    try:
        with path.open(encoding="utf-8-sig") as file:
            return at_once(checking_cube(file.read(MOST_CUBE_CHARACTERS + 1), path.stem, catalogue))
    except UnicodeDecodeError as error:
        raise Unusable(f"{path}: the file is not UTF-8 text; save it again as UTF-8") from error
    except DeckError as error:
        raise Unusable(f"{path}: {error}") from error


def _fault(card: CardFacts, catalogue: Catalogue) -> str | None:
    if kind := catalogue.not_for_decks(card):
        return f"{card.name} is {kind}, which no deck can hold"
    _, not_understood = compiled_or_assisted(card)
    return None if not_understood is None else f"{card.name} is not supported; not understood: {not_understood!r}"


def _checked(supply: Supply, cards: list[CardFacts], faults: list[str], catalogue: Catalogue) -> CheckedSupply:
    by_name = {card.name: card for card in (*cards, *(catalogue.get(name).facts for name in BASIC_LANDS.values()))}
    if faults and not catalogue.has_imported_cards:
        faults = [STARTER_POOL_ONLY, *faults]
    return CheckedSupply(supply, tuple(by_name.values()), tuple(faults))
