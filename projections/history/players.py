from domain.events import players as e
from domain.events.combat import DamageDealt
from domain.state.halves import copied_halves_at
from projections.history.registry import tells, untold
from projections.history.sentences import Scene, Sentence, say, symbols
from projections.view import Topic

untold(e.ManaSpent, e.SideboardSet)

_BY_PLAYER = {"search": "searches their library", "scry": "scries"}
"""Any other action's name is a regular verb."""
_BY_OBJECT = {
    "explore": " explores",
    "connive": " connives",
    "exploit": " exploits a creature",
    "fully unlock": " is fully unlocked",
}
_DOORS = ("unlock the left door", "unlock the right door")


@tells(Topic.LIFE)
def life_lost(scene: Scene, event: e.LifeLost) -> Sentence | None:
    return None if scene.caused_by(event, DamageDealt) else say(scene.name(event.player), f" loses {event.amount} life")


@tells(Topic.LIFE)
def life_gained(scene: Scene, event: e.LifeGained) -> Sentence:
    return say(scene.name(event.player), f" gains {event.amount} life")


@tells(Topic.CARDS)
def drew_from_empty_library(scene: Scene, event: e.DrewFromEmptyLibrary) -> Sentence:
    return say(scene.name(event.player), " has no card to draw")


@tells(Topic.MANA)
def mana_added(scene: Scene, event: e.ManaAdded) -> Sentence | None:
    if event.tapped is not None or not event.mana:
        return None
    return say(scene.name(event.player), f" adds {symbols(event.mana)}")


@tells(Topic.MANA)
def mana_lost(scene: Scene, event: e.ManaLost) -> Sentence:
    return say(scene.name(event.player), f" loses unspent {symbols(event.mana)}")


@tells(Topic.CARDS)
def action_performed(scene: Scene, event: e.ActionPerformed) -> Sentence:
    player, action = scene.name(event.player), event.action
    verb, _, rest = action.partition(" ")
    deed = _BY_PLAYER.get(action) or f"{verb}s {rest}".strip()
    if event.object is None:
        return say(player, f" {deed} {event.amount}" if event.amount else f" {deed}")
    if action in _BY_OBJECT:
        return say(scene.name(event.object), _BY_OBJECT[action])
    if action in _DOORS:
        room = scene.state.object(event.object)
        doors = copied_halves_at(scene.state, room, event.n) or scene.state.sides(room)
        return say(player, " unlocks ", scene.sight.named(doors[_DOORS.index(action)]))
    return say(player, f" {deed} ", scene.name(event.object))


@tells(Topic.REVEAL)
def top_card_shown(scene: Scene, event: e.TopCardShown) -> Sentence | None:
    if event.card is None or not scene.sight.among(event.to):
        return None
    card = scene.sight.reveal(scene.state, scene.state.object(event.card))
    return say(card, " is on top of ", scene.name(event.player), "'s library")
