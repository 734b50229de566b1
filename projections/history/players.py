from domain.events import players as e
from domain.events.combat import DamageDealt
from domain.events.objects import LibraryArranged
from domain.state.halves import copied_halves_at
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, say, symbols
from projections.history.zones import LOOKS
from projections.view import Topic

untold(e.VotingEnded, e.ManaSpent, e.SideboardSet)

_BY_PLAYER = {"search": "searches their library", "scry": "scries", "clash": "clashes"}
"""Any other action's name is a regular verb."""
_BY_OBJECT = {
    "explore": (" explores", " explore"),
    "connive": (" connives", " connive"),
    "fight": (" fights", " fight"),
    "exploit": (" exploits a creature", " each exploit a creature"),
    "fully unlock": (" is fully unlocked", " are fully unlocked"),
}
_DOORS = ("unlock the left door", "unlock the right door")


@tells(Topic.LIFE)
def life_lost(viewed: ViewedState, event: e.LifeLost) -> Sentence | None:
    return (
        None if viewed.caused_by(event, DamageDealt) else say(viewed.name(event.player), f" loses {event.amount} life")
    )


@tells(Topic.LIFE)
def life_gained(viewed: ViewedState, event: e.LifeGained) -> Sentence:
    return say(viewed.name(event.player), f" gains {event.amount} life")


@tells(Topic.CARDS)
def drew_from_empty_library(viewed: ViewedState, event: e.DrewFromEmptyLibrary) -> Sentence:
    return say(viewed.name(event.player), " has no card to draw")


@tells(Topic.MANA)
def mana_added(viewed: ViewedState, event: e.ManaAdded) -> Sentence | None:
    if event.tapped is not None or not event.mana:
        return None
    return say(viewed.name(event.player), f" adds {symbols(event.mana)}")


@tells(Topic.MANA)
def mana_lost(viewed: ViewedState, event: e.ManaLost) -> Sentence:
    return say(viewed.name(event.player), f" loses unspent {symbols(event.mana)}")


@tells(Topic.MANA)
def mana_converted(viewed: ViewedState, event: e.ManaConverted) -> Sentence:
    return say(viewed.name(event.player), f" keeps unspent {symbols(event.mana)} as {{{event.type}}}")


@tells(Topic.CARDS)
def action_performed(viewed: ViewedState, event: e.ActionPerformed) -> Sentence | None:
    player, action = viewed.name(event.player), event.action
    if action == "be tempted by the Ring":
        return None  # The title that it gives is told.
    if action in (e.PAYS_UPKEEP, e.DECLINES_UPKEEP, e.PAYS_ECHO):
        return None  # A line would tell that somebody's deck has a card that asks about it.
    verb, _, rest = action.partition(" ")
    manual = _BY_PLAYER.get(action) or f"{verb}s {rest}".strip()
    if action in LOOKS and isinstance(arranged := viewed.state.log[event.n - 2], LibraryArranged):
        return say(player, f" {manual} {event.amount}{_outcome(event.amount, arranged)}")
    if event.object is None or action == "manifest dread":
        return say(player, f" {manual} {event.amount}" if event.amount else f" {manual}")
    if action in _BY_OBJECT:
        one, several = _BY_OBJECT[action]
        return viewed.each(event.object, (one,), (several,))
    if action in _DOORS:
        room = viewed.state.object(event.object)
        doors = copied_halves_at(viewed.state, room, event.n) or viewed.state.sides(room)
        return say(player, " unlocks ", viewed.sight.named(doors[_DOORS.index(action)]))
    return say(player, f" {manual} ", viewed.name(event.object))


def _outcome(looked_at: int, arranged: LibraryArranged) -> str:
    """What is surveilled away has a line of its own."""
    ends = (len(arranged.top), "keeps", "on top"), (len(arranged.bottom), "puts", "on the bottom")
    deeds = [f"{verb} {'it' if looked_at == 1 else amount} {end}" for amount, verb, end in ends if amount]
    return f", {' and '.join(deeds)}" if deeds[1:] else "".join(f", and {deed}" for deed in deeds)


@tells(Topic.REVEAL)
def top_card_shown(viewed: ViewedState, event: e.TopCardShown) -> Sentence | None:
    if event.card is None or not viewed.sight.among(event.to):
        return None
    card = viewed.sight.reveal(viewed.state, viewed.state.object(event.card))
    return say(card, " is on top of ", viewed.name(event.player), "'s library")


@tells(Topic.GAME)
def player_controlled(viewed: ViewedState, event: e.PlayerControlled) -> Sentence:
    if event.by is None:
        return say(viewed.name(event.player), " is no longer controlled")
    return say(viewed.name(event.by), " controls ", viewed.name(event.player))
