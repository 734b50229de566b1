"""Whether the deck in a seating is the list that the player sent. The host read that list, so it is read again."""

from collections import Counter
from collections.abc import Iterable, Mapping

from domain.cards.decklists import DeckError, read_deck_list
from domain.cards.decklists.entries import Entry, Section
from domain.cards.names import name_key
from domain.cards.starter import commander_decks, starter_decks
from domain.events.terms import Format
from domain.events.values import Card
from server.audit.findings import BadMove, Finding, Unverifiable
from server.trust.statements import Seating


def check_list(player: str, seating: Seating, cards: Mapping[str, Card], *, own_rules: bool) -> None:
    """Another release may have other starter decks, and read more kinds of list."""
    if seating.sent is None:
        return
    if (entries := _entries(seating)) is None:
        raise (Finding if own_rules else Unverifiable)(f"the list that {player} sent cannot be read here", BadMove(1))
    if fault := _fault(seating, entries, cards):
        kind = Unverifiable if isinstance(seating.sent, str) and not own_rules else Finding
        raise kind(f"{player} did not get the list that they sent: {fault}", BadMove(1))


def _entries(seating: Seating) -> list[Entry] | None:
    assert seating.sent is not None
    if isinstance(seating.sent, str):
        if (starter := {**starter_decks(), **commander_decks()}.get(seating.sent)) is None:
            return None
        sections = {Section.MAIN: starter.cards + starter.commanders, Section.SIDEBOARD: starter.sideboard}
        return [Entry(0, 1, name, section) for section, names in sections.items() for name in names]
    try:
        listed = read_deck_list(seating.sent.text)
    except DeckError:
        return None
    return None if listed.unread else [entry for entry in listed.entries if entry.count]


def _fault(seating: Seating, entries: list[Entry], cards: Mapping[str, Card]) -> str | None:
    def written(*sections: Section) -> list[Entry]:
        return [entry for entry in entries if entry.section in sections]

    inside = Counter(seating.deck + seating.commanders)
    if missing := _take(inside, written(Section.MAIN, Section.COMMANDER), cards):
        return f"the deck lacks {missing[0]}"
    # A commander may be listed in the sideboard.
    if extra := inside - Counter(seating.commanders):
        return f"the deck has {next(iter(extra))} in its place"
    outside = inside + Counter((*seating.sideboard, *filter(None, [seating.companion])))
    missing = _take(outside, written(Section.SIDEBOARD), cards)
    _take(outside, written(Section.COMPANION), cards)
    if extra := +outside:
        return f"{next(iter(extra))} is not in it"
    if missing and seating.rules.best_of > 1 and seating.rules.format.rules is not Format.COMMANDER:
        return f"the sideboard lacks {missing[0]}"
    if written(Section.COMPANION) and not seating.companion:
        return "the companion is left out"
    chosen = getattr(seating.sent, "commanders", ()) or [entry.name for entry in written(Section.COMMANDER)]
    named = [Entry(0, 1, name, Section.COMMANDER) for name in chosen]
    if seating.commanders and (missing := _take(Counter(seating.commanders), named, cards)):
        return f"{missing[0]} is not the commander"
    return None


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
