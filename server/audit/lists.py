"""Whether the deck in a seating is the list that the player sent. The host read that list, so it is read again."""

from collections import Counter
from collections.abc import Iterable, Mapping

from domain.cards.decklists import DeckError, read_deck_list
from domain.cards.decklists.commanders import implied_commanders, marks_commanders
from domain.cards.decklists.entries import DeckList, Entry, Section
from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.names import name_key
from domain.cards.starter import commander_decks, starter_decks
from domain.events.values import Card
from server.cards.catalogue import Catalogue
from server.cards.pinning import wishes
from server.trust.statements import Seating, SentList


def list_fault(player: str, seating: Seating, cards: Mapping[str, Card]) -> str | None:
    if seating.sent is None:
        return None
    if (listed := _read(seating.sent)) is None:
        return f"the list that {player} sent cannot be read here"
    chosen = [Entry(0, 1, name, Section.COMMANDER) for name in getattr(seating.sent, "commanders", ())]
    named = chosen or (_written(listed, Section.COMMANDER) if marks_commanders(listed, seating.rules.format) else [])
    fault = _fault(seating, listed, named, cards) or _implied_fault(seating, listed, named, cards)
    return fault and f"{player} did not get the list that they sent: {fault}"


def mistaken(seating: Seating, catalogue: Catalogue) -> list[str]:
    """The seating's cards that the list does not mean. Only card data shows that a face's name is another card's."""
    if not isinstance(seating.sent, SentList) or (listed := _read(seating.sent)) is None:
        return []
    held = Counter(seating.deck + seating.commanders + seating.sideboard) | Counter(filter(None, [seating.companion]))
    meant: Counter[str] = Counter()
    for entry in _written(listed, Section.MAIN, Section.COMMANDER, Section.SIDEBOARD, Section.COMPANION):
        if record := catalogue.find(entry.name):
            meant[record.facts.name] += entry.count
    return [name for name, count in held.items() if (own := catalogue.find(name)) and meant[own.facts.name] < count]


def _read(sent: str | SentList) -> DeckList | None:
    if isinstance(sent, str):
        if (starter := {**starter_decks(), **commander_decks()}.get(sent)) is None:
            return None
        parts = (
            (Section.COMMANDER, starter.commanders),
            (Section.MAIN, starter.cards),
            (Section.SIDEBOARD, starter.sideboard),
        )
        return DeckList([Entry(0, 1, name, section) for section, names in parts for name in names])
    try:
        listed = read_deck_list(sent.text)
    except DeckError:
        return None
    return None if listed.unread else listed


def _written(listed: DeckList, *sections: Section) -> list[Entry]:
    return [entry for entry in listed.entries if entry.count and entry.section in sections]


def _fault(seating: Seating, listed: DeckList, named: list[Entry], cards: Mapping[str, Card]) -> str | None:
    """`named` are the commanders that the player chose or marked. Outside Commander they are part of the deck."""
    inside = Counter(seating.deck + seating.commanders)
    if missing := _take(inside, _written(listed, Section.MAIN, Section.COMMANDER), cards):
        return f"the deck lacks {missing[0]}"
    # A commander may be listed in the sideboard.
    if extra := inside - Counter(seating.commanders) if seating.commanders else _without(inside, named, cards):
        return f"the deck has {next(iter(extra))} in its place"
    companion, companions = Counter(filter(None, [seating.companion])), _written(listed, Section.COMPANION)
    # A companion that was also chosen as a commander is listed once, and seated twice.
    outside = (inside | companion) + Counter(seating.sideboard)
    if extra := _without(outside, _written(listed, Section.SIDEBOARD, Section.COMPANION), cards):
        return f"{next(iter(extra))} is not in it"
    if companions and not companion:
        return "the companion is left out"
    if _without(companion, companions, cards):
        return f"{seating.companion} is not its companion"
    sideboarding = seating.rules.best_of > 1 and not seating.rules.format.has_commanders
    if sideboarding and (missing := _lost_sideboard(seating, listed, cards)):
        return f"the sideboard lacks {missing[0]}"
    return _other_commander(seating, named, cards) if named else None


def _implied_fault(seating: Seating, listed: DeckList, named: list[Entry], cards: Mapping[str, Card]) -> str | None:
    """In what the list does not mark: its commanders, or that a single game needs its sideboard."""
    if seating.rules.format.has_commanders:
        return None if named else _other_commander(seating, _implied(seating, listed, cards), cards)
    if isinstance(seating.sent, SentList) and (missing := _lost_sideboard(seating, listed, cards)):
        main = _without(Counter(seating.deck), named, cards)
        if any(_may_wish(cards[name]) for name in main if name in cards):
            return f"the sideboard lacks {missing[0]}, which a card of the deck could fetch"
    return None


def _lost_sideboard(seating: Seating, listed: DeckList, cards: Mapping[str, Card]) -> list[str]:
    held = Counter((*seating.deck, *seating.sideboard, *filter(None, [seating.companion])))
    _take(held, _written(listed, Section.MAIN, Section.COMMANDER), cards)
    return _take(held, _written(listed, Section.SIDEBOARD), cards)


def _may_wish(card: Card) -> bool:
    try:
        return wishes(card)
    except Exception:  # The cards are the host's, and may be anything.
        return False


def _implied(seating: Seating, listed: DeckList, cards: Mapping[str, Card]) -> list[Entry]:
    held, facts = Counter(seating.deck + seating.commanders), {}
    for entry in _written(listed, Section.MAIN, Section.SIDEBOARD, Section.COMMANDER):
        for name in held - _without(held, [entry], cards):
            if name in cards:
                facts[entry.name] = pinned_facts(cards[name])
    return implied_commanders(listed, facts, seating.rules.format)


def _other_commander(seating: Seating, named: list[Entry], cards: Mapping[str, Card]) -> str | None:
    commanders = Counter(seating.commanders)
    if seating.commanders and (missing := _take(commanders, named, cards)):
        return f"{missing[0]} is not the commander"
    return next((f"it does not have {name} as a commander" for name in +commanders), None)


def _without(held: Counter[str], entries: Iterable[Entry], cards: Mapping[str, Card]) -> Counter[str]:
    _take(rest := held.copy(), entries, cards)
    return +rest


def _take(held: Counter[str], entries: Iterable[Entry], cards: Mapping[str, Card]) -> list[str]:
    """Takes the entries' cards out of `held`, and returns the names of those that it lacks.

    A list may name a card by one face. Whole names are matched first, since a face can have another card's name.
    """
    wanted: Counter[str] = Counter()
    for entry in entries:
        wanted[entry.name] += entry.count
    whole = {name_key(name): [name] for name in held}
    by_face: dict[str, list[str]] = {}
    for name in held:
        faces = [face.name for face in cards[name].faces] if name in cards else []
        for key in {*name_key(name).split("/"), *map(name_key, faces)}:
            by_face.setdefault(key, []).append(name)
    for index in whole, by_face:
        for written in wanted:
            key = name_key(written)
            keys = [key] if index is whole else [key, *key.split("/")]
            for name in (name for key in keys for name in index.get(key, ())):
                taken = min(held[name], wanted[written])
                held[name] -= taken
                wanted[written] -= taken
    return list(+wanted)


def pinned_facts(card: Card) -> CardFacts:
    faces = []
    for face, text in zip(card.faces, card.texts, strict=False):
        subtypes = ("—", *face.subtypes) if face.subtypes else ()
        type_line, power = " ".join((*face.supertypes, *face.types, *subtypes)), face.power
        station = "0" if "Spacecraft" in face.subtypes else None  # Its printed power is pinned in an ability.
        faces.append(
            FaceFacts(face.name, type_line, face.mana_cost, text, power=station if power is None else f"{power}")
        )
    return CardFacts(card.name, tuple(faces), card.layout, card.color_identity)
