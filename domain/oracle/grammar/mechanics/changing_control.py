"""Changes of control, and players by where they sit."""

from msgspec.structs import replace

from domain.abilities.activations import HeldSinceLastTurnBegan
from domain.abilities.changes import GainControl
from domain.abilities.combat_restrictions import AttacksOnly
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AllOf, ControlledBy, OfType
from domain.abilities.kinds import Standing
from domain.abilities.node import Effect
from domain.abilities.picks import Chosen
from domain.abilities.selectors import ActivePlayer, Union, You
from domain.events.terms import CardType
from domain.mechanics import changing_control as c
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.forms import CLAUSE, verb
from domain.oracle.grammar.happenings import ACTS, HOLE
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.predicates import RULE
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import ENTERING, STANDING
from domain.oracle.grammar.verbs.lasting import Duration
from domain.oracle.pronouns import THAT_PLAYER
from domain.oracle.syntax import require, said

_GAINED = (GainControl(),)

ENTERING.words({"under the control of an opponent of your choice": (c.EntersUnderOpponent(),)})
STANDING.add(
    "the monarch controls <particular>", lambda what: Standing(what, (c.GiveControl(said(PLAYERS, "the monarch")),))
)
ACTS.add("(gain|gains) control of <some> from another player", lambda what: c.TakesOver(HOLE, what))
_HELD_ALL_TURN = AllOf((ControlledBy(ActivePlayer()), HeldSinceLastTurnBegan()))
QUALIFIER.words({"controlled continuously by the active player since the turn began": _HELD_ALL_TURN})


@CLAUSE("you and that (player|opponent) each gain control of all <bare description> the other controls <duration>")
def _swap(what: Objects, time: Duration) -> Effect:
    require(not time.ends_unless)
    both = narrowed(what, ControlledBy(Union((You(), THAT_PLAYER))))
    return c.SwapControl(Standing(both, _GAINED), time.expiry, other=THAT_PLAYER)


verb(
    "give control of each <description> to a player chosen at random for it",
    lambda what: c.ScatterControl(Standing(replace(what, plural=True), _GAINED)),
)
verb(
    "give control of <objects> to the player to its controller 's <:left|right>",
    lambda what, side: c.PassControl(Standing(what, _GAINED), left=side == "left"),
)

PLAYERS.add("the player to <player's> <:left|right>", lambda of, side: c.Neighbor(of, side == "left"))
PLAYERS.add("the player next to <players> in the chosen direction", c.Neighbor)
RULE.add(
    "can attack only <players> and planeswalkers controlled by that opponent",
    lambda whom: (AttacksOnly(Union((whom, Objects((OfType(CardType.PLANESWALKER), ControlledBy(whom)))))),),
)

CLAUSE.add(
    "the controllers of <things> exchange control of them",
    lambda both: require(not both.contains(Chosen)) or c.TradeControl(Standing(both, _GAINED)),
)
