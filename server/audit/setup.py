"""How the game was set up: by the table's rules, with legal decks, and with those that the players sat down with."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from domain.cards.companions import companion_problems
from domain.cards.deck_rules import deck_problems
from domain.cards.formats import Deck, DeckCard, DeckFormat
from domain.events.game_rules import USUAL_RULES
from domain.events.inputs import SeatSetup, Start
from domain.events.values import Card, Stops
from server.audit.findings import BadMove, Finding, Unverifiable, deck_fault
from server.audit.integrity import NOT_AS_COMMITTED, Envelope
from server.audit.lists import list_fault, mistaken, pinned_facts
from server.audit.receipts import Kept, about
from server.cards.catalogue import Catalogue
from server.cards.pinning import team_problems
from server.trust.statements import Decklist, Receipt, Seating, Signed, TableRules
from server.trust.terms import breaches, seating_breaches

_OTHER_RULES = "the game was not played by the rules of the table's format and its house rules"


def check_start(envelope: Envelope, start: Start) -> None:
    """This needs no secret."""
    commitment, place = envelope.commitment, envelope.commitment.match
    seats = [(seat.name, seat.life) for seat in commitment.seats]
    if (commitment.format, seats) != (start.format, [(setup.name, setup.life) for setup in start.seats]):
        raise Finding(NOT_AS_COMMITTED, BadMove(1))
    if place and (place.chooser, place.rules.forked_from) != (start.chooser, start.fork and start.fork.game):
        raise Finding(NOT_AS_COMMITTED, BadMove(1))
    for breach in breaches(commitment):
        raise Finding(breach, BadMove(0))
    if not envelope.hosted:
        return
    if start.first is not None or (start.chooser is not None and envelope.place[1] == "1"):
        raise Finding("the host named who starts, or who chooses that", BadMove(1))
    if start.position is not None:
        raise Finding("the host set up a position, where a table deals from shuffled decks", BadMove(1))
    rules = start.rules or USUAL_RULES[start.format]
    free = place.rules.house_rules.free_mulligans if place else None
    if (start.rules and not place) or free not in (None, rules.free_mulligans):
        raise Finding(_OTHER_RULES, BadMove(1))
    if not start.fork and any(setup.life != rules.life for setup in start.seats):
        raise Finding("a player did not start with the format's life total", BadMove(1))
    for setup in start.seats:
        if setup.commanders and not rules.commanders:
            raise Finding(f"{setup.name} has a commander, which {start.format.title()} does not have", BadMove(1))


def check_pins(cards: Sequence[Card]) -> None:
    """A shuffle sorts by name, so a host that could give a name to another card could put that card anywhere."""
    if repeated := [name for name, count in Counter(card.name for card in cards).items() if count > 1]:
        raise Finding(f"two cards are pinned as {repeated[0]}", BadMove(1))
    for card in cards:
        if not card.texts:
            raise Finding(f"{card.name} is pinned without its text", BadMove(1))
        if not card.faces or card.faces[0].name not in (card.name, *card.name.split(" // ")):
            shown = card.faces[0].name if card.faces else "no card"
            raise Finding(f"the name {card.name} is pinned to {shown}", BadMove(1))


def check_assisted(envelope: Envelope, start: Start, cards: Sequence[Card]) -> None:
    """What is left to its player's hand, a card's drawback too, is not done at a table without manual steps."""
    place = envelope.commitment.match
    if not envelope.hosted or start.fork or (place.rules if place else envelope.commitment.terms).assisted:
        return
    for card in cards:
        if card.assisted:
            raise Finding(f"{card.name} is pinned to be played by hand, which the table does not allow", BadMove(1))


def illegal_decks(envelope: Envelope, start: Start, cards: Mapping[str, Card]) -> Iterator[Finding]:
    """Which cards a format allows is in the card data, and changes. The rest changes only with the rules."""
    if (place := envelope.commitment.match) is None or start.fork:
        return
    if (start.rules or USUAL_RULES[start.format]) != place.rules.game:
        yield deck_fault(_OTHER_RULES, envelope.commitment.rules)
    known = {name: DeckCard(pinned_facts(card), None) for name, card in cards.items()}
    for seat, setup in enumerate(start.seats):
        deck = deck_of(setup)
        problems = deck_problems(deck, known, place.rules.format, place.rules.house_rules)
        if problems := problems or _unfit_for_teams(deck, cards, place.rules.format):
            cause = f"{setup.name}'s deck is not legal in {place.rules.format.title()}: {problems[0]}"
            yield deck_fault(cause, _checked_by(envelope, seat))


def deck_of(setup: SeatSetup) -> Deck:
    outside = (*setup.sideboard, setup.companion) if setup.companion else setup.sideboard
    return Deck(setup.deck, outside, setup.commanders, setup.companion or None)


def _unfit_for_teams(deck: Deck, cards: Mapping[str, Card], format: DeckFormat) -> list[str]:
    try:
        return team_problems({name: cards[name] for name in (*deck.main, *deck.sideboard)}, format)
    except Exception:  # The cards are the host's, and may be anything. Running the rules finds that.
        return []


def changed_lists(envelope: Envelope, cards: Mapping[str, Card], given: Sequence[Kept]) -> Iterator[Finding]:
    for seat, player, _, seating in _committed_seatings(envelope, given):
        if fault := list_fault(player, seating, cards):
            yield deck_fault(fault, _checked_by(envelope, seat))


def _checked_by(envelope: Envelope, seat: int) -> str:
    return envelope.commitment.seats[seat].checked_by or envelope.commitment.rules


def false_companions(envelope: Envelope, start: Start, cards: Mapping[str, Card]) -> Iterator[Finding]:
    """Only the rules read a condition, and nothing names those that ran when the deck was last sideboarded."""
    if (place := envelope.commitment.match) is None or start.fork:
        return
    for setup in start.seats:
        if setup.companion in cards and (fault := _unmet(setup.companion, setup, cards, place.rules)):
            card = cards[setup.companion]
            kind = Unverifiable if card.assisted or any("Companion" in text for text in card.texts) else Finding
            yield kind(f"{setup.name}'s deck is not legal with its companion: {fault}", BadMove(1))


def lost_companions(
    envelope: Envelope, start: Start, cards: Mapping[str, Card], given: Sequence[Kept]
) -> Iterator[Finding]:
    """A companion stays for as long as it is outside the deck and its condition is met, which other rules may deny."""
    for seat, player, _, seating in _committed_seatings(envelope, given):
        setup, own = start.seats[seat], seating.companion
        if setup.companion == own:
            continue
        cause = f"{player} did not get the companion that they sat down with"
        if setup.companion or Counter(setup.deck) == Counter(seating.deck):
            yield Finding(cause, BadMove(1))
        elif own in setup.sideboard and not _unmet(own, setup, cards, seating.rules):
            yield Unverifiable(f"{cause}, though these rules allow it after their sideboarding", BadMove(1))


def _unmet(companion: str, setup: SeatSetup, cards: Mapping[str, Card], rules: TableRules) -> str | None:
    deck = setup.deck + setup.commanders
    try:
        return next(iter(companion_problems(cards[companion], deck, cards, rules.format, rules.house_rules)), None)
    except Exception:  # The cards are the host's, and may be anything.
        return f"these rules fail on the condition of {companion}"


def check_seatings(envelope: Envelope, start: Start, given: Sequence[Kept]) -> None:
    commitment = envelope.commitment
    alone = sum(seat.remote for seat in commitment.seats) == 1
    for seat, _, signed, seating in _committed_seatings(envelope, given):
        setup = start.seats[seat]
        for breach in seating_breaches(commitment, signed, seating):
            raise Finding(breach, BadMove(0))
        if start.fork and seating.sent is not None:
            raise Finding(f"{setup.name} sent a deck, and was given a position from another game", BadMove(1))
        later = envelope.place[1] != "1"
        if pool(setup) != pool(seating) or not (later or Counter(setup.deck) == Counter(seating.deck)):
            raise Finding(f"{setup.name} did not get the deck that they sat down with", BadMove(1))
        if not later and not _has_stops(setup, seating.stops, against_bots=alone):
            raise Finding(f"{setup.name} did not get the stops that they sat down with", BadMove(1))
    for entry in given:
        if isinstance(listed := entry.statement, Decklist) and listed.game == commitment.game:
            decks = [Counter(setup.deck) for setup in start.seats[listed.seat : listed.seat + 1]]
            if decks != [Counter(listed.deck)]:
                raise Finding(f"seat {listed.seat} did not get the deck that it had after sideboarding", BadMove(1))


def _has_stops(setup: SeatSetup, sent: Stops | None, *, against_bots: bool) -> bool:
    """Against bots, the usual stops also pass when idle and spare colors. Neither costs the player a play."""
    usual = Stops(), Stops(pass_when_idle=against_bots, spare_colors=against_bots)
    return setup.stops == sent if sent else setup.stops in usual


def pool(cards: SeatSetup | Seating) -> tuple[Counter[str], Counter[str]]:
    """What sideboarding leaves as it is."""
    return Counter((*cards.deck, *cards.sideboard, *filter(None, [cards.companion]))), Counter(cards.commanders)


def unlisted(envelope: Envelope, given: Sequence[Kept]) -> Iterator[str]:
    """Of the seats whose players saw a later game, those that kept no word of their deck for it."""
    if envelope.commitment.match is None or envelope.place[1] == "1":
        return
    statements = [entry.statement for entry in about(envelope, given)]
    listed = {each.seat for each in statements if isinstance(each, Decklist)}
    played = {each.seat for each in statements if isinstance(each, Receipt)}
    for seat, committed in enumerate(envelope.commitment.seats):
        if seat in played - listed:
            yield f"the receipts lack {committed.name}'s decklist, so nothing shows that the sideboarding was theirs"


def provided(envelope: Envelope, start: Start, given: Sequence[Kept]) -> Iterator[str]:
    """An organiser's list reaches the host by no way that a player's client sees."""
    for _, player, _, seating in _committed_seatings(envelope, given):
        if seating.sent is None and not start.fork:
            yield f"{player}'s seat came with its deck, and no check shows that it is the list they handed in"


def misread(envelope: Envelope, given: Sequence[Kept], catalogue: Catalogue) -> Iterator[str]:
    for _, player, _, seating in _committed_seatings(envelope, given):
        if names := mistaken(seating, catalogue):
            yield f"by your card data, {player} got {names[0]} in place of another card of their list"


def unsigned(envelope: Envelope) -> Iterator[str]:
    """A match can go on from a seat that was taken before there were seatings."""
    for seat in envelope.commitment.seats:
        if envelope.commitment.version > 1 and seat.remote and seat.seating is None:
            yield f"the host says that a deck was handed in to release 0.1.0, so nothing binds it to {seat.name}'s list"


def bound_seats(envelope: Envelope, given: Sequence[Kept]) -> list[int]:
    """Those whose decks the receipts bind."""
    return [seat for seat, *_ in _committed_seatings(envelope, given)]


def _committed_seatings(envelope: Envelope, given: Sequence[Kept]) -> Iterator[tuple[int, str, Signed, Seating]]:
    """Each with its seat and its player's name. The digest alone decides, whatever place the seating gives."""
    kept = {signed.digest(): (signed, seating) for signed, seating in _seatings(given)}
    for seat, committed in enumerate(envelope.commitment.seats):
        if committed.seating in kept:
            yield seat, committed.name, *kept[committed.seating]


def passed_over(envelope: Envelope, given: Sequence[Kept]) -> Iterator[Finding]:
    """The seats whose players saw the game, and kept another seating than the one that the commitment names."""
    commitment, place = envelope.commitment, envelope.commitment.match
    statements = [entry.statement for entry in about(envelope, given)]
    played = {each.seat for each in statements if isinstance(each, Receipt | Decklist)}
    played.difference_update(bound_seats(envelope, given))
    named = {seat.seating for seat in commitment.seats}
    for signed, seating in _seatings(given):
        if seating.table != envelope.place[0] or signed.digest() in named:
            continue
        # However often the seat has been taken, an honest host's table changes only in allowing assisted cards.
        same_table = place and place.rules == replace(seating.rules, assisted=place.rules.assisted)
        for seat, committed in enumerate(commitment.seats):
            if seat not in played:
                continue
            own = (signed.key, seating.seat) == (envelope.header.commitment.key, seat)
            if own and not (same_table and committed.seating):
                yield from (Finding(each, BadMove(0)) for each in seating_breaches(commitment, signed, seating))
            else:
                yield Unverifiable(
                    f"the commitment names another seating for {committed.name} than the receipts have: unless they "
                    "took the seat again or allowed assisted cards on another device, whose receipts will show it, "
                    "the host changed their deck or the table's rules",
                    BadMove(0),
                )


def _seatings(given: Sequence[Kept]) -> Iterator[tuple[Signed, Seating]]:
    return ((entry.signed, entry.statement) for entry in given if isinstance(entry.statement, Seating))
