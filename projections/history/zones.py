"""Cards that go from one zone to another, or to another place in a library."""

from domain.events import objects as e
from domain.events.objects import Verb
from domain.events.players import ActionPerformed
from domain.events.terms import Seat, Zone
from domain.events.values import Card
from domain.state.objects import GameObject
from projections.history.registry import tells
from projections.history.sentences import Sentence, ViewedState, cards, say
from projections.view import Mention, Topic, Words

LOOKS = ("scry", "surveil")
"""The line of such an action also says where the cards went."""
_REASONS = {
    "704.5f": ", with no toughness left",
    "704.5i": ", with no loyalty left",
    "704.5j": ", by the legend rule",
    "704.5k": ", by the world rule",
    "704.5m": ", with nothing to enchant",
    "704.5v": ", with no defense left",
}
"""The state-based actions that no other line explains."""
_DEEDS = {
    Verb.DRAW: " draws ",
    Verb.DISCARD: " discards ",
    Verb.MILL: " mills ",
    Verb.SACRIFICE: " sacrifices ",
    Verb.PLAY: " plays ",
}
_SHARED_ZONES = {
    Zone.BATTLEFIELD: "the battlefield",
    Zone.STACK: "the stack",
    Zone.EXILE: "exile",
    Zone.COMMAND: "the command zone",
}


def place(zone: Zone, whose: str) -> str:
    return _SHARED_ZONES.get(zone) or f"{whose} {zone}"


def _names(card: Card) -> set[str]:
    """What it can be called without being a copy: face down, it has no name."""
    return {"", *(face.name for face in card.faces + card.forms)}


def _owners(viewed: ViewedState, zone: Zone, owner: Seat) -> Words:
    return (_SHARED_ZONES[zone],) if zone in _SHARED_ZONES else (viewed.name(owner), f"'s {zone}")


@tells(Topic.CARDS)
def object_moved(viewed: ViewedState, event: e.ObjectMoved) -> Sentence | None:
    left_stack_as_usual = event.zone is Zone.GRAVEYARD and event.verb in (Verb.RESOLVE, Verb.COUNTER)
    if event.verb in (Verb.SET_UP, Verb.CAST) or left_stack_as_usual:
        return None
    if event.zone is Zone.EXILE and viewed.performed_next(event, event.became):
        return None  # Foretelling and the like say it themselves.
    if event.zone is Zone.EXILE and event.seen_by == ():
        event = _told_in_its_place(viewed, event)
    old = viewed.state.object(event.object)
    if event.became in old.also_became:
        return _component_moved(viewed, event)
    if any(meld.melded and meld.object == event.became for meld in viewed.state.history.since(e.Merged, event.n)[:1]):
        return None
    return _moved(viewed, event, old)


def _moved(viewed: ViewedState, event: e.ObjectMoved, old: GameObject) -> Sentence:
    arrives = event.zone is Zone.BATTLEFIELD or not viewed.sight.knows(old)
    moved = [viewed.name(event.became if arrives else event.object)]

    def told(one: str, several: str, *rest: str | Mention) -> Sentence:
        return Sentence((), moved, (one, *rest), (several, *rest))

    if manual := _DEEDS.get(event.verb):
        return Sentence((viewed.name(old.controller), manual), moved)
    if event.verb is Verb.DESTROY and not event.rule:
        return told(" is destroyed", " are destroyed")
    why = (_REASONS[event.rule],) if event.rule in _REASONS else ()
    if event.zone is Zone.GRAVEYARD and event.origin is Zone.BATTLEFIELD and old.is_creature:
        return told(" dies", " die", *why)
    in_play = event.origin in (Zone.STACK, Zone.BATTLEFIELD)
    origin = () if in_play else (" from ", *_owners(viewed, event.origin, old.owner))
    if event.zone is Zone.BATTLEFIELD:
        how = f" the battlefield{' tapped' if event.tapped else ''}"
        if old.card and event.own and event.own.name not in _names(viewed.state.cards[old.card]):
            return say(viewed.sight.reveal(viewed.state, old), f" enters{how}", *origin, " as a copy of ", *moved)
        return told(f" enters{how}", f" enter{how}", *origin)
    if event.zone is Zone.EXILE:
        return told(" is exiled", " are exiled", *origin)
    if in_play and event.zone is Zone.HAND:
        return told(" returns to ", " return to ", *_owners(viewed, event.zone, old.owner))
    into, depth = _whereabouts(viewed, event, old.owner)
    if in_play:
        return told(f" is put {into} ", f" are put {into} ", *_owners(viewed, event.zone, old.owner), *depth, *why)
    whither = f" from {place(event.origin, 'their')} {into} {place(event.zone, 'their')}"
    return Sentence((viewed.name(old.owner), " puts "), moved, (whither, *depth))


def _whereabouts(viewed: ViewedState, event: e.ObjectMoved, owner: Seat) -> tuple[str, Words]:
    """What goes before and after the name of the zone."""
    if event.zone is not Zone.LIBRARY or _reordered_next(viewed, event, owner):
        return "into", ()
    if not event.depth:
        return "on top of", ()
    if event.n not in viewed.to_bottom:
        _find_bottoms(viewed, event.n)
    return (
        ("on the bottom of", ())
        if viewed.to_bottom[event.n]
        else ("into", (f", under the top {cards(event.depth).removeprefix('a ')}",))
    )


def _reordered_next(viewed: ViewedState, event: e.ObjectMoved, owner: Seat) -> bool:
    """Whether the same instructions shuffle or arrange that library."""
    if event.rule == "103.5":
        return not event.depth  # A mulligan's hand is shuffled in, and what is owed then goes to the bottom.
    history = viewed.state.history
    later: tuple[e.Shuffled | e.LibraryArranged, ...]
    later = *history.since(e.Shuffled, event.n), *history.since(e.LibraryArranged, event.n)
    return any(each.player == owner and each.cause == event.cause for each in later)


def _find_bottoms(viewed: ViewedState, since: int) -> None:
    """An event has only a depth, so each library is counted back from its size now."""
    state = viewed.state
    sizes = [len(player.library) for player in state.players]
    for move in reversed(state.history.since(e.ObjectMoved, since)):
        owner = state.object(move.object).owner
        if move.zone is Zone.LIBRARY:
            sizes[owner] -= 1
            viewed.to_bottom[move.n] = move.depth >= sizes[owner]
        sizes[owner] += move.origin is Zone.LIBRARY


def _told_in_its_place(viewed: ViewedState, event: e.ObjectMoved) -> e.ObjectMoved:
    """Cards that go face down together are told by name, since the order of their moves is that of the pile."""
    first = event.batch or event.n
    together = (move for move in viewed.state.history.since(e.ObjectMoved, first) if (move.batch or move.n) == first)
    pile = [move for move in together if move.zone is Zone.EXILE and move.seen_by == ()]

    def as_seen(move: e.ObjectMoved) -> tuple[Zone, str]:
        card = viewed.state.object(move.object)
        return move.origin, card.now.name if viewed.sight.knows(card) else ""

    return sorted(pile, key=as_seen)[pile.index(event)]


def _component_moved(viewed: ViewedState, event: e.ObjectMoved) -> Sentence | None:
    """The permanent's own line is about the first to move. Which others go into a library, and when, is not told."""
    if event.zone is Zone.LIBRARY:
        return None
    where = f" put into {place(event.zone, 'the')} too"
    return Sentence((), [viewed.name(event.became)], (f" is{where}",), (f" are{where}",))


@tells(Topic.CARDS)
def library_arranged(viewed: ViewedState, event: e.LibraryArranged) -> Sentence | None:
    after = viewed.state.history.since(ActionPerformed, event.n)[:1]
    if not (event.top or event.bottom) or any(each.n == event.n + 1 and each.action in LOOKS for each in after):
        return None
    amount, end = (len(event.top), "on top of") if event.top else (len(event.bottom), "on the bottom of")
    rest = (f", and {len(event.bottom)} on the bottom",) if event.top and event.bottom else ()
    put = f"{cards(amount)} {'is' if amount == 1 else 'are'} put {end} "
    return say(put, *_owners(viewed, Zone.LIBRARY, event.player), *rest)
