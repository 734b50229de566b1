"""Checks a deck list: its names against the catalogue, its cards against the grammar, and the whole in a format."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.commanders import can_lead, is_signature_spell
from domain.cards.deck_rules import deck_problems, unconfirmed_rarities
from domain.cards.decklists import MOST_CHARACTERS, DeckError, DeckList, read_deck_list
from domain.cards.decklists.commanders import implied_commanders, marks_commanders
from domain.cards.decklists.entries import Entry, Section
from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import Commanders, Deck, DeckCard, DeckFormat
from domain.cards.house_rules import NO_HOUSE_RULES, HouseRules
from domain.cards.mana import SPLIT, card_cost, mana_offered
from domain.events.values import Card
from server.cards.catalogue import STARTER_POOL_ONLY, Catalogue
from server.cards.records import CardRecord
from server.cards.verdicts import Verdicts
from server.system.errors import Unusable
from server.system.names import MAX_NAME
from server.work.slices import Steps, at_once

MOST_SUGGESTIONS = 50
_FOUND_TOGETHER = 50
ASSISTED_TABLE = "a table that allows assisted cards accepts unsupported ones, to be played partly by hand"


class UnknownName(Struct, frozen=True):
    name: str
    line: int
    suggestion: str | None

    def __str__(self) -> str:
        hint = f" (did you mean {self.suggestion}?)" if self.suggestion else ""
        return f"line {self.line}: there is no card named {self.name!r}{hint}"


class UnsupportedCard(Struct, frozen=True):
    name: str
    line: int
    text: str
    assistable: bool = False
    """A table that allows assisted cards would accept it."""

    def __str__(self) -> str:
        return f"line {self.line}: {self.name} is not supported; not understood: {self.text!r}"


class ListedCard(Struct, frozen=True, omit_defaults=True):
    name: str
    count: int
    section: Section
    mana_cost: str = ""
    type_line: str = ""
    """Of its front face. Empty if the name is unknown."""
    faces: tuple[FaceFacts, ...] = ()
    makes: str = ""
    """The types of mana that it is a source of in this deck, as letters of WUBRGC."""
    front_name: str | None = None
    """What other programs call a card with two faces, if that name finds it here too."""


class Terms(Struct, frozen=True):
    """What a table's settings mean for a deck."""

    sideboarding: bool = True
    """Without it, nothing is asked of a sideboard but its companion, unless a card of the deck can fetch from it."""
    assisted: bool = False
    house: HouseRules = NO_HOUSE_RULES


USUAL_TERMS = Terms()
ONE_GAME = Terms(sideboarding=False)


class DeckReport(Struct, frozen=True):
    deck: Deck
    """Names as the card data spells them; an unknown one as it was written."""
    cards: tuple[Card, ...] = ()
    """Each card that can be played, pinned."""
    unknown: tuple[UnknownName, ...] = ()
    unsupported: tuple[UnsupportedCard, ...] = ()
    problems: tuple[str, ...] = ()
    """Lines that could not be read, and breaches of the format's rules."""
    notes: tuple[str, ...] = ()
    """What the player should know that does not stop the deck being played."""
    candidates: tuple[str, ...] = ()
    """The cards to offer when a Commander list does not say which is its commander."""
    assisted: tuple[UnsupportedCard, ...] = ()
    """Those that would be unsupported, but are pinned to be played by hand."""
    listing: tuple[ListedCard, ...] | None = None
    """The whole list, if every line was read."""
    sideboard: tuple[str, ...] = ()
    """The part of the sideboard that can come into play."""
    title: str = ""
    """If the list gives one."""

    @property
    def faults(self) -> list[str]:
        return [str(fault) for fault in (*self.unknown, *self.unsupported, *self.problems)]

    @property
    def remedies(self) -> list[str]:
        """What can be done about the faults, besides changing the list."""
        remedies = [STARTER_POOL_ONLY] if self.unknown and STARTER_POOL_ONLY in self.notes else []
        return [*remedies, ASSISTED_TABLE] if any(card.assistable for card in self.unsupported) else remedies

    @property
    def playable(self) -> bool:
        return not self.faults


def check_deck_file(
    path: Path,
    catalogue: Catalogue,
    format: DeckFormat | None,
    commanders: Sequence[str] = (),
    terms: Terms = USUAL_TERMS,
    verdicts: Verdicts | None = None,
) -> DeckReport:
    """With `verdicts`, a card that is known to be supported may go uncompiled, and is then not among the `cards`."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
        return at_once(checking_deck(text, catalogue, format, commanders, terms, verdicts))
    except UnicodeDecodeError as error:
        raise Unusable(f"{path}: the file is not UTF-8 text; save it again as UTF-8") from error
    except DeckError as error:
        raise Unusable(f"{path}: {error}") from error


def playable_deck(path: Path, catalogue: Catalogue, format: DeckFormat | None, terms: Terms = ONE_GAME) -> DeckReport:
    """Raises Unusable, with every fault, unless the deck can be played."""
    from server.cards.pinning import problems_of_companion

    report = check_deck_file(path, catalogue, format, terms=terms)
    faults = report.faults
    if format is None:
        cards = {card.name: card for card in report.cards}
        faults += problems_of_companion(report.deck, cards, DeckFormat.CASUAL, terms.house)
    if faults:
        raise Unusable("\n  ".join([f"{path} can't be played:", *faults, *report.notes]))
    return report


def check_deck(
    text: str,
    catalogue: Catalogue,
    format: DeckFormat | None = DeckFormat.CASUAL,
    commanders: Sequence[str] = (),
    terms: Terms = USUAL_TERMS,
) -> DeckReport:
    """`commanders` is the player's own choice, among the list's cards. With no format, legality is not checked."""
    return at_once(checking_deck(text, catalogue, format, commanders, terms))


def checking_deck(
    text: str,
    catalogue: Catalogue,
    format: DeckFormat | None,
    commanders: Sequence[str],
    terms: Terms,
    verdicts: Verdicts | None = None,
) -> Steps[DeckReport]:
    """The same, a card at a time."""
    listed = read_deck_list(text)
    entries = [entry for entry in listed.entries if entry.count and entry.section is not Section.ASIDE]
    first_lines = {entry.name: entry.line for entry in reversed(entries)}
    written = sorted(first_lines, key=first_lines.__getitem__)
    records: dict[str, CardRecord] = {}
    for first in range(0, len(written), _FOUND_TOGETHER):
        records |= catalogue.find_all(written[first : first + _FOUND_TOGETHER])
        yield

    notes = [
        f"line {entry.line}: {entry.name} is listed, but not as part of the deck"
        for entry in listed.entries
        if entry.section is Section.ASIDE or not entry.count
    ]
    chosen = [_spelling(catalogue.find(name), name) for name in commanders]
    leaders = format.definition.commanders if format else None
    unmarked = format is not None and not marks_commanders(listed, format)
    if format and leaders and unmarked and not chosen:
        for entry in implied_commanders(listed, {name: record.facts for name, record in records.items()}, format):
            chosen.append(_spelling(records.get(entry.name), entry.name))
            spell = entry.name in records and is_signature_spell(records[entry.name].facts, leaders)
            role = "a signature spell" if spell else leaders.role
            if entry.section is not Section.COMMANDER:
                notes.append(f"line {entry.line}: {chosen[-1]} is taken as {role}, from its place in the list")
    deck = _deck(listed, records, chosen)

    by_card = {record.facts.name: (record, first_lines[name]) for name, record in reversed(records.items())}
    barred = {name: kind for name, (record, _) in by_card.items() if (kind := catalogue.not_for_decks(record.facts))}
    barred_lines = {name: by_card.pop(name)[1] for name in reversed(barred)}
    starting = [by_card[name] for name in dict.fromkeys(deck.main) if name in by_card]
    fetches = not leaders and (terms.sideboarding or (yield from _any_wishes(starting, terms.assisted)))
    in_play = deck if fetches else _without_sideboard(deck)
    played = {*in_play.main, *in_play.commanders, *in_play.sideboard}

    unknown = yield from unknown_names({name: first_lines[name] for name in written if name not in records}, catalogue)
    notes += [f"{name}, but the sideboard is not played" for name in unknown if name.name not in played]
    if unknown and not catalogue.has_imported_cards:
        notes.append(STARTER_POOL_ONLY)
    in_use = [found for name, found in reversed(by_card.items()) if name in played]
    reads_abilities = format is not None and (deck.companion is not None or format.definition.team_size > 1)
    settled = verdicts.supported(record.facts for record, _ in in_use) if verdicts and not reads_abilities else ()
    due = [(record, line) for record, line in in_use if record.facts.name not in settled]
    cards, gaps = yield from _pin(due, terms.assisted)
    if verdicts:
        not_understood = {gap.name: gap.text for gap in gaps}
        verdicts.keep({record.facts: not_understood.get(record.facts.name) for record, _ in due})

    problems = list(listed.unread)
    for name, line in barred_lines.items():
        (problems if name in played else notes).append(f"line {line}: {name} is {barred[name]}, which no deck can hold")
    if format:
        if (
            len(named := {_spelling(records.get(each.name), each.name) for each in listed.section(Section.COMPANION)})
            > 1
        ):
            problems.append(f"the list names {len(named)} companions, and a deck may have only one")  # CR 103.2b
        known = {name: DeckCard(record.facts, record.legality(format)) for name, (record, _) in by_card.items()}
        problems += deck_problems(in_play, known, format, terms.house)
        notes += unconfirmed_rarities(deck, known, format)
        if reads_abilities:
            from server.cards.pinning import notes_on_companion, problems_of_companion, team_problems

            problems += problems_of_companion(deck, cards, format, terms.house) + team_problems(cards, format)
            notes += notes_on_companion(deck, cards)
        if unchecked := sum(card.legality is None for card in known.values()):
            notes.append(f"the card data does not say whether {unchecked} of the cards are legal in {format.title()}")
    facts = {name: record.facts for name, (record, _) in by_card.items()}
    listing = yield from _listing(deck, listed.section(Section.ASIDE), facts, catalogue)
    return DeckReport(
        deck,
        tuple(cards.values()),
        tuple(name for name in unknown if name.name in played),
        tuple(gap for gap in gaps if gap.name not in cards),
        tuple(problems),
        tuple(notes),
        _candidates(list(facts.values()), leaders) if leaders and unmarked else (),
        tuple(gap for gap in gaps if gap.name in cards),
        None if listed.unread else listing,
        in_play.sideboard,
        " ".join("".join(c if c.isprintable() else " " for c in listed.title).split())[:MAX_NAME].rstrip(),
    )


def _any_wishes(records: list[tuple[CardRecord, int]], assisted: bool) -> Steps[bool]:
    from server.cards.pinning import wishes

    cards, _ = yield from _pin(records, assisted)
    return any(map(wishes, cards.values()))


def _without_sideboard(deck: Deck) -> Deck:
    return replace(deck, sideboard=deck.companions)


def _listing(
    deck: Deck, aside: list[Entry], facts: dict[str, CardFacts], catalogue: Catalogue
) -> Steps[tuple[ListedCard, ...]]:
    companion = Counter(deck.companions)
    sections = {
        Section.COMMANDER: Counter(deck.commanders),
        Section.COMPANION: companion,
        Section.MAIN: Counter(deck.main),
        Section.SIDEBOARD: Counter(deck.sideboard) - companion,
        Section.ASIDE: Counter[str](),
    }
    for entry in aside:
        sections[Section.ASIDE][entry.name] += entry.count
    main = [facts[name] for name in sections[Section.MAIN] if name in facts]
    listing = []
    for section, counts in sections.items():
        for name, count in counts.items():
            listed = ListedCard(name, count, section)
            if card := facts.get(name):
                listed = described(replace(listed, front_name=_front_name(card, catalogue)), card, main)
            listing.append(listed)
            yield
    return tuple(listing)


def described(listed: ListedCard, card: CardFacts, main: list[CardFacts]) -> ListedCard:
    line, makes = card.faces[0].type_line, mana_offered(card, main)
    return replace(listed, mana_cost=card_cost(card), type_line=line, faces=card.faces, makes=makes)


def _front_name(card: CardFacts, catalogue: Catalogue) -> str | None:
    front = card.faces[0]
    found = catalogue.find(front.name) if front.name != card.name and card.layout not in SPLIT else None
    return front.name if found and found.facts.name == card.name else None


def _candidates(cards: list[CardFacts], rules: Commanders) -> tuple[str, ...]:
    """A Background is one only beside a card that can choose it."""
    leaders = [card for card in cards if can_lead(card, rules=rules)]
    seconds = [card for card in cards if card not in leaders and "Background" in card.faces[0].type_line]
    paired = [card for card in seconds if any(can_lead(leader, card, rules=rules) for leader in leaders)]
    spells = sorted(card.name for card in cards if is_signature_spell(card, rules))
    return (*sorted(card.name for card in leaders + paired), *spells)


def _spelling(record: CardRecord | None, written: str) -> str:
    return record.facts.name if record else written


def _deck(listed: DeckList, records: dict[str, CardRecord], chosen: list[str]) -> Deck:
    def names(entries: list[Entry]) -> list[str]:
        return [_spelling(records.get(entry.name), entry.name) for entry in entries for _ in range(entry.count)]

    main, sideboard, commanders, companions = (
        names(listed.section(section))
        for section in (Section.MAIN, Section.SIDEBOARD, Section.COMMANDER, Section.COMPANION)
    )
    # Arena lists a companion twice: in its own section, and in the sideboard.
    sideboard += [name for name in companions if name not in sideboard]
    if chosen:
        main, commanders = main + commanders, chosen
    for name in chosen:
        if name not in main + sideboard:
            raise DeckError(f"{name} can't be the commander, as it is not in the list")
        (sideboard if name in sideboard else main).remove(name)
    return Deck(tuple(main), tuple(sideboard), tuple(commanders), next(iter(companions), None))


def unknown_names(lines: dict[str, int], catalogue: Catalogue) -> Steps[tuple[UnknownName, ...]]:
    suggestions = (yield from catalogue.suggestions(list(lines)[:MOST_SUGGESTIONS])) if lines else {}
    return tuple(UnknownName(name, line, suggestions.get(name)) for name, line in lines.items())


def _pin(records: list[tuple[CardRecord, int]], assisted: bool) -> Steps[tuple[dict[str, Card], list[UnsupportedCard]]]:
    """The cards that can be played, and those that are not fully supported. An assisted card is both."""
    cards, gaps = {}, []
    for record, line in records:
        from server.cards.pinning import compiled_or_assisted

        name, (card, not_understood) = record.facts.name, compiled_or_assisted(record.facts)
        if not_understood is not None:
            gaps.append(UnsupportedCard(name, line, not_understood, assistable=card is not None))
        if card and (assisted or not_understood is None):
            cards[name] = card
        yield
    return cards, sorted(gaps, key=lambda card: card.line)
