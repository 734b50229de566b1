"""Commanders whose color is chosen before the game begins (CR 903.4b)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.changes import DefineColors
from domain.abilities.context import Context
from domain.abilities.node import Reads
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.facts import WordChosen, WordKind
from domain.events.objects import Noted
from domain.events.terms import COLOR_NAMES, COLORS, Purpose, Seat
from domain.state.objects import GameObject


class HasCommanderColor(DefineColors, frozen=True):
    """The one chosen for that card, wherever it is (CR 607.2p)."""

    reads = Reads.THE_BOARD

    def apply(self, draft: GameObject, ctx: Context) -> None:
        color = ctx.state.commander_colors(draft.owner).get(draft.card, "") if draft.commander else ""
        draft.now = replace(draft.now, colors=color)


def choose_commander_colors(game: Game, seat: Seat, deck: Sequence[str]) -> Procedure[None]:
    """The choice applied to building the deck, so it must make the deck legal."""
    state = game.state
    commanders = (obj for obj in map(state.object, state.command) if obj.commander and obj.owner == seat)
    waiting = [obj for obj in commanders if HasCommanderColor in game.abilities(obj).nodes]
    used = {color for name in deck for color in state.cards[name].color_identity} if waiting else set()
    for place, obj in enumerate(waiting):
        missing = [color for color in COLORS if color in used and color not in state.color_identity(seat)]
        colors = missing if len(missing) >= len(waiting) - place else list(COLORS)
        labels, text = [COLOR_NAMES[color] for color in colors], "Choose your commander's color."
        pick = yield from choose_option(game, seat, labels, text, obj.id, Purpose.COLOR)
        game.emit(Noted(obj.id, WordChosen(WordKind.COLOR, colors[pick])))
