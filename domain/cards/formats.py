"""The formats that a deck can be built for, and what each asks of it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum

from msgspec import Struct

from domain.cards.facts import CardFacts
from domain.events.terms import Format

LEAST_CONSTRUCTED = 60  # CR 100.2a
LEAST_CASUAL = 40  # CR 100.2b
MOST_COPIES = 4  # CR 100.2a
MOST_SIDEBOARD = 15  # CR 100.4a
COMMANDER_SIZE = 100  # CR 903.5a


class DeckFormat(StrEnum):
    STANDARD = "standard"
    PIONEER = "pioneer"
    MODERN = "modern"
    LEGACY = "legacy"
    VINTAGE = "vintage"
    PAUPER = "pauper"
    COMMANDER = "commander"
    CASUAL = "casual"
    LIMITED = "limited"

    @property
    def allows_any_card(self) -> bool:
        """In any number, in a deck of at least forty, and with a sideboard of any size (CR 100.2b, 100.4b)."""
        return self in (DeckFormat.CASUAL, DeckFormat.LIMITED)

    @property
    def rules(self) -> Format:
        """The rules that its games are played by."""
        return Format.COMMANDER if self is DeckFormat.COMMANDER else Format.CASUAL


class Legality(StrEnum):
    LEGAL = "legal"
    RESTRICTED = "restricted"
    BANNED = "banned"
    NOT_LEGAL = "not_legal"


class DeckCard(Struct, frozen=True):
    facts: CardFacts
    legality: Legality | None
    """In the deck's format; None if the card data does not say."""


class Deck(Struct, frozen=True):
    """One name for each card."""

    main: tuple[str, ...] = ()
    sideboard: tuple[str, ...] = ()
    commanders: tuple[str, ...] = ()
    companion: str | None = None
    """It is also in the sideboard."""

    @property
    def companions(self) -> tuple[str, ...]:
        return (self.companion,) if self.companion else ()


def deck_problems(deck: Deck, cards: Mapping[str, DeckCard], format: DeckFormat) -> list[str]:
    """Why the deck may not be played. A name missing from `cards` counts only towards the deck's size."""
    if format is DeckFormat.COMMANDER:
        # CR 903.5e: a sideboard is no part of the game, so nothing is asked of it. A companion is (CR 903.11a).
        played = deck.commanders + deck.main + deck.companions
        return [*_commander_problems(deck, cards), *_card_problems(played, cards, format, most=1)]
    problems = list(size_problems(deck, format))
    if format.allows_any_card:
        return problems
    if deck.commanders:
        problems.append(f"the list names a commander, which {format.title()} does not have")
    return [*problems, *_card_problems(deck.main + deck.sideboard, cards, format, most=MOST_COPIES)]


def least_size(format: DeckFormat) -> int:
    if format.allows_any_card:
        return LEAST_CASUAL
    return COMMANDER_SIZE if format is DeckFormat.COMMANDER else LEAST_CONSTRUCTED


def size_limits(format: DeckFormat) -> tuple[int, int | None]:
    """Outside Commander: the least size of a deck, and the greatest of its sideboard."""
    return least_size(format), None if format.allows_any_card else MOST_SIDEBOARD


def size_problems(deck: Deck, format: DeckFormat) -> Iterator[str]:
    """Outside Commander. They are all that moving cards between deck and sideboard can bring about (CR 100.4)."""
    least, most = size_limits(format)
    if len(deck.main) < least:
        yield f"the main deck has {len(deck.main)} cards and needs at least {least}"
    if most is not None and len(deck.sideboard) > most:
        yield f"the sideboard has {len(deck.sideboard)} cards and may have at most {most}"


def _card_problems(
    names: tuple[str, ...], cards: Mapping[str, DeckCard], format: DeckFormat, most: int
) -> Iterator[str]:
    for name, count in Counter(names).items():
        if not (card := cards.get(name)):
            continue
        if card.legality is Legality.BANNED:
            yield f"{name} is banned in {format.title()}"
        elif card.legality is Legality.NOT_LEGAL:
            yield f"{name} is not legal in {format.title()}"
        elif card.legality is Legality.RESTRICTED and count > 1:
            yield f"{name} is restricted to one copy in {format.title()}, and the deck has {count}"
        elif (limit := copy_limit(card.facts, most)) is not None and count > limit:
            yield f"the deck has {count} copies of {name} and may have at most {limit}"


_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OWN_LIMIT = re.compile(rf"A deck can have (?:any number of|(?:up to|only) ({'|'.join(_NUMBERS)})) cards? named")


def copy_limit(card: CardFacts, usual: int) -> int | None:
    if "Basic" in _types(card):
        return None
    if own := _OWN_LIMIT.search(card.faces[0].text):  # CR 113.6n
        return _NUMBERS.index(own[1]) + 1 if own[1] else None
    return usual


def _commander_problems(deck: Deck, cards: Mapping[str, DeckCard]) -> Iterator[str]:
    if (size := len(deck.main) + len(deck.commanders)) != COMMANDER_SIZE:
        yield f"the deck has {size} cards with its commanders and needs exactly {COMMANDER_SIZE}"
    if not deck.commanders:
        yield "the list does not say which card is the commander"
    if not deck.commanders or any(name not in cards for name in deck.commanders):
        return
    commanders = [cards[name].facts for name in deck.commanders]
    if not can_command(*commanders):
        role = "a commander" if len(commanders) == 1 else "commanders together"
        yield f"{' and '.join(deck.commanders)} can't be {role}"
    identity = {color for commander in commanders for color in commander.color_identity}  # CR 702.124c
    known = (cards[name].facts for name in deck.main + deck.companions if name in cards)
    others = Counter(color for card in known for color in card.color_identity if color not in identity)
    choices = sum("choose a color before the game begins" in each.faces[0].text for each in commanders)  # CR 903.4b
    identity.update(color for color, _ in others.most_common(choices))
    for name in dict.fromkeys(deck.main + deck.companions):
        if name in cards and not identity.issuperset(cards[name].facts.color_identity):  # CR 903.5c
            yield f"{name} is outside the commander's color identity"


def can_command(*cards: CardFacts) -> bool:
    """Whether exactly these cards can be a deck's commanders (CR 903.3, 702.124)."""
    match cards:
        case (card,):
            return _can_lead(card)
        case (first, second):
            return first.name != second.name and (_takes_partner(first, second) or _takes_partner(second, first))
    return False


def _types(card: CardFacts) -> set[str]:
    return set(card.faces[0].type_line.split()) - {"—"}


def _abilities(card: CardFacts) -> set[str]:
    lines = {line.partition(" (")[0].strip() for line in card.faces[0].text.splitlines()}
    keywords = {word.capitalize() for line in lines if not line.endswith(".") for word in line.split(", ")}
    return lines | (keywords & {"Partner"})


def _can_lead(card: CardFacts) -> bool:
    front, types = card.faces[0], _types(card)
    has_body = bool(types & {"Creature", "Vehicle"}) or ("Spacecraft" in types and front.power is not None)
    creature_elsewhere = re.search(r"isn't on the battlefield, it's an? [^.]*creature", front.text) is not None
    return ("Legendary" in types and (has_body or creature_elsewhere)) or "can be your commander" in front.text


def _takes_partner(card: CardFacts, other: CardFacts) -> bool:
    if not _can_lead(card):
        return False
    own, theirs = _abilities(card), _abilities(other)
    if "Choose a Background" in own and {"Legendary", "Background"} <= _types(other):
        return True
    if "Doctor's companion" in own and _types(other) - {"Artifact"} == {
        "Legendary",
        "Creature",
        "Time",
        "Lord",
        "Doctor",
    }:
        return True
    named = f"Partner with {other.faces[0].name}" in own and f"Partner with {card.faces[0].name}" in theirs
    return _can_lead(other) and (named or bool(_partner_groups(own) & _partner_groups(theirs)))


def _partner_groups(abilities: set[str]) -> set[str]:
    """Older wording has "Friends forever" for "Partner—Friends forever"."""
    return {
        ability.removeprefix("Partner—")
        for ability in abilities
        if ability in ("Partner", "Friends forever") or ability.startswith("Partner—")
    }
