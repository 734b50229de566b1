from domain.events import players as e
from domain.events.combat import DamageDealt
from domain.state.halves import copied_halves_at
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, say, symbols
from projections.view import Topic

untold(e.VotingEnded, e.ManaSpent, e.SideboardSet)

_BY_PLAYER = {"search": "searches their library", "scry": "scries", "clash": "clashes"}
"""Any other action's name is a regular verb."""
_BY_OBJECT = {
    "explore": " explores",
    "connive": " connives",
    "fight": " fights",
    "exploit": " exploits a creature",
    "fully unlock": " is fully unlocked",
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
def action_performed(viewed: ViewedState, event: e.ActionPerformed) -> Sentence:
    player, action = viewed.name(event.player), event.action
    verb, _, rest = action.partition(" ")
    manual = _BY_PLAYER.get(action) or f"{verb}s {rest}".strip()
    if event.object is None or action == "manifest dread":
        return say(player, f" {manual} {event.amount}" if event.amount else f" {manual}")
    if action in _BY_OBJECT:
        return say(viewed.name(event.object), _BY_OBJECT[action])
    if action in _DOORS:
        room = viewed.state.object(event.object)
        doors = copied_halves_at(viewed.state, room, event.n) or viewed.state.sides(room)
        return say(player, " unlocks ", viewed.sight.named(doors[_DOORS.index(action)]))
    return say(player, f" {manual} ", viewed.name(event.object))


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
