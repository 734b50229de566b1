"""Dungeons (CR 309, 701.49) and the initiative (CR 726).

A player's dungeon is an object in the command zone that is named after the room with their marker, and has only that
room's ability. It is made anew for each room.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from domain.abilities.context import Context
from domain.abilities.node import Amount, Condition, Filter, Quality
from domain.engine.choices import choose_option
from domain.engine.prompts import Procedure
from domain.engine.proposals import ObjectProposal, perform
from domain.engine.secrecy import PUBLIC
from domain.events.facts import InLastRoom, InRoom
from domain.events.objects import ObjectCeased, ObjectCreated
from domain.events.players import ActionPerformed
from domain.events.terms import ObjectKind, Seat, Zone
from domain.events.values import Characteristics
from domain.state.objects import GameObject

if TYPE_CHECKING:
    from domain.engine.game import Game

UNDERCITY = "Undercity"
VENTURES, COMPLETES = "venture into", "complete a dungeon"
ENTERING_ROOM = "When you move your venture marker into this room"


class Room(NamedTuple):
    name: str
    effect: str
    leads_to: tuple[int, ...] = ()


_TREASURE = "create a Treasure token."
DUNGEONS = {
    "Lost Mine of Phandelver": (
        Room("Cave Entrance", "scry 1.", (1, 2)),
        Room("Goblin Lair", "create a 1/1 red Goblin creature token.", (3, 4)),
        Room("Mine Tunnels", _TREASURE, (4, 5)),
        Room("Storeroom", "put a +1/+1 counter on target creature.", (6,)),
        Room("Dark Pool", "each opponent loses 1 life and you gain 1 life.", (6,)),
        Room("Fungi Cavern", "target creature gets -4/-0 until your next turn.", (6,)),
        Room("Temple of Dumathoin", "draw a card."),
    ),
    "Tomb of Annihilation": (
        Room("Trapped Entry", "each player loses 1 life.", (1, 3)),
        Room("Veils of Fear", "each player loses 2 life unless they discard a card.", (2,)),
        Room("Sandfall Cell", "each player loses 2 life unless they sacrifice a creature, artifact, or land.", (4,)),
        Room("Oubliette", "discard a card and sacrifice a creature, an artifact, and a land.", (4,)),
        Room(
            "Cradle of the Death God",
            "create The Atropal, a legendary 4/4 black God Horror creature token with deathtouch.",
        ),
    ),
    "Dungeon of the Mad Mage": (
        Room("Yawning Portal", "you gain 1 life.", (1,)),
        Room("Dungeon Level", "scry 1.", (2, 3)),
        Room("Goblin Bazaar", _TREASURE, (4,)),
        Room("Twisted Caverns", "target creature can't attack until your next turn.", (4,)),
        Room("Lost Level", "scry 2.", (5, 6)),
        Room(
            "Runestone Caverns",
            "exile the top two cards of your library. You may play them for as long as they remain exiled.",
            (7,),
        ),
        Room("Muiral's Graveyard", "create two 1/1 black Skeleton creature tokens.", (7,)),
        Room("Deep Mines", "scry 3.", (8,)),
        Room(
            "Mad Wizard's Lair",
            "draw three cards and reveal each card drawn this way."
            " You may cast one of them without paying its mana cost.",
        ),
    ),
    UNDERCITY: (
        Room(
            "Secret Entrance",
            "search your library for a basic land card, reveal it, put it into your hand, then shuffle.",
            (1, 2),
        ),
        Room("Forge", "put two +1/+1 counters on target creature.", (3, 4)),
        Room("Lost Well", "scry 2.", (4, 5)),
        Room("Trap!", "target player loses 5 life.", (6,)),
        Room("Arena", "goad target creature.", (6, 7)),
        Room("Stash", _TREASURE, (7,)),
        Room("Archives", "draw a card.", (8,)),
        Room("Catacombs", "create a 4/1 black Skeleton creature token with menace.", (8,)),
        Room(
            "Throne of the Dead Three",
            "reveal the top ten cards of your library. Put a creature card from among them onto the battlefield"
            " with three +1/+1 counters on it. It gains hexproof until your next turn. Then shuffle.",
        ),
    ),
}


class CompleteDungeon(ObjectProposal):
    """CR 309.7."""

    def emit(self, game: Game) -> None:
        game.emit(ObjectCeased(self.object, rule=self.rule))
        game.emit(ActionPerformed(game.state.object(self.object).owner, COMPLETES))


class HasCompleted(Condition, frozen=True):
    """The actor has completed the dungeon with this name."""

    dungeon: str

    def holds(self, ctx: Context) -> bool:
        gone = (ctx.state.object(event.object) for event in ctx.state.history.since_start(ObjectCeased))
        rooms = (obj.fact(InRoom) for obj in gone if obj.owner == ctx.you and obj.fact(InLastRoom))
        return any(room and room.dungeon == self.dungeon for room in rooms)


class VenturesOnce(Quality, frozen=True):
    """Of a player: no more than once each turn."""


class DungeonsCompleted(Amount, frozen=True):
    """The controller's, of different names."""

    def value(self, ctx: Context) -> int:
        state = ctx.state
        done = (each for each in state.history.since_start(ActionPerformed) if each.action == COMPLETES)
        ceased = (state.log[each.n - 2] for each in done if each.player == ctx.controller)
        markers = (state.object(each.object).fact(InRoom) for each in ceased if isinstance(each, ObjectCeased))
        return len({marker.dungeon for marker in markers if marker})


def venture(game: Game, seat: Seat, *, undercity: bool) -> Procedure[None]:
    """CR 701.49. Undercity can be entered only by name."""
    state = game.state
    so_far = (done for done in state.this_turn(ActionPerformed) if (done.player, done.action) == (seat, VENTURES))
    if game.ruled(VenturesOnce, seat) and any(so_far):
        return
    held = next((obj for obj in map(state.object, state.command) if obj.owner == seat and obj.fact(InRoom)), None)
    if held and held.fact(InLastRoom):
        yield from perform(game, [CompleteDungeon(held.id, rule="701.49c")])
        held = None
    if marker := held and held.fact(InRoom):
        ways = [(marker.dungeon, number) for number in DUNGEONS[marker.dungeon][marker.room].leads_to]
    else:
        ways = [(dungeon, 0) for dungeon in DUNGEONS if (dungeon == UNDERCITY) is undercity]
    labels = [
        f"{dungeon}, {DUNGEONS[dungeon][number].name}: {DUNGEONS[dungeon][number].effect}" for dungeon, number in ways
    ]
    dungeon, number = ways[(yield from choose_option(game, seat, labels, "Venture into:", depends_on=PUBLIC))]
    if state.exists(seat):
        room, id = DUNGEONS[dungeon][number], state.next_id
        face = Characteristics(f"{dungeon}: {room.name}", abilities=(f"{ENTERING_ROOM}, {room.effect}",))
        facts = (InRoom(dungeon, number),) if room.leads_to else (InRoom(dungeon, number), InLastRoom())
        with game:
            if held:
                game.emit(ObjectCeased(held.id))
            game.emit(ObjectCreated(id, ObjectKind.DESIGNATION, seat, Zone.COMMAND, face, facts=facts))
            game.emit(ActionPerformed(seat, VENTURES, object=id))


class IsDungeon(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.fact(InRoom) is not None
