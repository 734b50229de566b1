"""Controlling another player (CR 723), and restarting the game (CR 727)."""

from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.lasting import Lasting
from domain.abilities.groups import Among
from domain.abilities.kinds import Standing
from domain.abilities.node import Effect, Selector
from domain.abilities.selectors import Recalled
from domain.events.slots import Slot
from domain.mechanics.controlling import Controlled, ControlledByActor, Span
from domain.mechanics.found_cards import ExilesWhatIsFound
from domain.mechanics.restarting import RestartGame
from domain.oracle.grammar.forms import ACTS, CLAUSE
from domain.oracle.grammar.statics import SENTENCE
from domain.oracle.syntax import require


@CLAUSE(
    "you (control|gain control of) <players> during (their|that player 's) next <:turn|combat phase>"
    " [. <:after that turn , that player takes an extra turn>]"
)
def _control(who: Selector, span: str, extra_turn: str | None) -> Effect:
    require(who.specific and (span == "turn" or not extra_turn))
    return Lasting(
        Standing(who, (Controlled(Span.NEXT_TURN if span == "turn" else Span.NEXT_COMBAT, bool(extra_turn)),))
    )


SENTENCE.add(
    "you control <players> while they 're searching their libraries",
    lambda who: (Standing(who, (Controlled(Span.OWN_SEARCHES),)),),
)
SENTENCE.add(
    "while <someone> is searching their library , they exile each card they find . you may play those cards for as"
    " long as they remain exiled , and you may spend mana as though it were mana of any color to cast them",
    lambda who: (Standing(who, (ExilesWhatIsFound(),)),),
)

CLAUSE.add(
    "restart the game , leaving in exile all <among> . then put those cards <destination>",
    lambda cards, to: Sequence((RestartGame(cards), to(Among(Recalled(Slot.MADE))))),
)

ACTS.add(
    "controls <players> during their next turn",
    lambda whom: ControlledByActor(Standing(whom, (Controlled(Span.NEXT_TURN),))),
)
