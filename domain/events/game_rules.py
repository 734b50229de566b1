"""What a format, and a table's house rules, make of a game."""

from domain.events.base import Value
from domain.events.terms import Format


class GameRules(Value, frozen=True):
    """A game records these, so it is played and read the same after its format has changed."""

    life: int = 20
    """CR 103.4."""
    free_mulligans: int | None = None
    """If None, one with more than two players, and none otherwise (CR 103.5c)."""
    commanders: bool = False
    """CR 903."""
    commander_damage: int | None = None
    """So much from one commander loses the game (CR 903.10a)."""
    one_commander_cast: bool = False
    """Of a player's two commanders, only the first that they cast from the command zone can be cast from there."""
    signature_spells: bool = False
    """An instant or sorcery among a player's commanders is the signature spell of one of the others."""
    team_size: int = 1
    """So many neighbours, from seat 0 on, share their turns, their life and their poison counters (CR 805, 810).
    Above 1, there are two such teams, and each player is given their team's life."""


USUAL_RULES = {
    Format.CASUAL: GameRules(),
    Format.COMMANDER: GameRules(life=40, commanders=True, commander_damage=21),
}
"""Those of a game that records none. Stored games depend on them, so they never change."""
