"""Tokens and cards that enter attacking, blocking or attached, and creatures that change places in combat."""

from msgspec.structs import replace

from domain.abilities.amounts import Statistic, Total
from domain.abilities.changes import Change
from domain.abilities.combat_patterns import ATTACKED_PLAYER
from domain.abilities.combat_restrictions import MustAttack
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.lasting import Lasting
from domain.abilities.effects.permanents import CreateToken
from domain.abilities.effects.zones import PutOntoBattlefield
from domain.abilities.filters import ControlledBy, Is, Not, OfType
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.picks import Chosen
from domain.abilities.selectors import DefendingPlayer, Except, Players, Recalled, Union
from domain.events.slots import Slot
from domain.events.terms import CardType
from domain.events.values import Expiry
from domain.mechanics.copies import CreateCopy
from domain.mechanics.placing import (
    AttackNow,
    BlockNow,
    CreatePlaced,
    MadeToAttack,
    Reselect,
    Standpoint,
    SwapBlocks,
    Unblock,
)
from domain.oracle.grammar.forms import CLAUSE, DEED, verb, verbs
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.verbs.tokens import ATTACKED
from domain.oracle.grammar.verbs.zones import TO
from domain.oracle.pronouns import SUBJECT
from domain.oracle.syntax import Category

PLAYERS.words({"the attacked player": ATTACKED_PLAYER})
ATTACKED.words({"the attacked player": ATTACKED_PLAYER})
ATTACKED.add(
    "defending player or a planeswalker they control",
    lambda: Chosen(
        Union((DefendingPlayer(), Objects((OfType(CardType.PLANESWALKER), ControlledBy(DefendingPlayer())))))
    ),
)
Where = tuple[Standpoint, Selector]
WHERE = Category[Where]("standpoint")
WHERE.add("attached to <things>", lambda host: (Standpoint.ATTACHED, host))
WHERE.add("[and] [that 's] blocking <things>", lambda attacker: (Standpoint.BLOCKING, attacker))


def _creating(tokens: CreateToken, where: Where) -> Effect:
    return CreatePlaced(tokens, *where)


verb("create <tokens> <standpoint>", _creating)
_COPY = "create <number> [<:tapped>] (token|tokens) that ('s|are) (a copy|copies) of <particular>"
_EXCEPT = "[[,] except <exceptions>]"


@verbs(f"{_COPY} <standpoint> {_EXCEPT}")
def _copy(count: Amount, tapped: str | None, of: Selector, where: Where, changes: tuple[Change, ...] | None) -> Effect:
    return CreatePlaced(CreateCopy(count, of, changes or (), bool(tapped)), *where)


@verbs(f"{_COPY} [<:tapped and>] attacking <attacked> {_EXCEPT}")
def _attacking_copy(
    count: Amount, tapped: str | None, of: Selector, too: str | None, whom: Selector, changes: tuple[Change, ...] | None
) -> Effect:
    return _copy(count, tapped or too, of, (Standpoint.ATTACKING, whom), changes)


verb(
    "create <number> (token|tokens) that ('s|are) (a copy|copies) of <objects> and that ('s|are) tapped and attacking",
    lambda count, of: CreateCopy(count, of, tapped=True, attacking=True),
)
TO.add(
    "(to|onto) the battlefield [under your control] tapped and attacking <attacked>",
    lambda whom: lambda what: PutOntoBattlefield(what, tapped=True, attacking=True, against=whom),
    fallback=True,
)
TO.add("onto the battlefield blocking <particular>", lambda foe: lambda what: PutOntoBattlefield(what, blocking=foe))
TO.add(
    "(to|onto) the battlefield transformed under your control attached to <other things>",
    lambda host: lambda what: PutOntoBattlefield(what, face=1, attached_to=host),
)

_AMONG = Category[Selector | None]("what is attacked")
_WALKERS = Objects((OfType(CardType.PLANESWALKER),))
_AMONG.words({"player or permanent": None, "player or planeswalker": Union((Players(), _WALKERS)), "player": Players()})
verb("reselect which <what is attacked> <thing> is attacking", lambda among, what: Reselect(what, among))
DEED.add("(is|are) now attacking <things>", lambda whom: AttackNow(SUBJECT, whom))
DEED.add("(is|are) now blocking <other things>", lambda attackers: BlockNow(SUBJECT, attackers))
CLAUSE.add("creatures that only <particular> has blocked this combat become unblocked", Unblock)

CLAUSE.add("<objects> swap their blocks if each of the new blocks could be made", SwapBlocks)


@verbs(f"{_COPY} [<:tapped and>] attacking each <player noun> [other than <players>] {_EXCEPT}")
def _copy_for_each(
    count: Amount,
    tapped: str | None,
    of: Selector,
    too: str | None,
    who: Selector,
    but: Selector | None,
    changes: tuple[Change, ...] | None,
) -> Effect:
    return _attacking_copy(count, tapped, of, too, Except(who, Not(Is(but))) if but else who, changes)


@CLAUSE("for each <player noun> , create <tokens> that (attack|attacks) that (opponent|player) this turn if able")
def _made_to_attack(who: Selector, tokens: CreateToken) -> Effect:
    must = Lasting(Standing(Recalled(Slot.MADE), (MustAttack(MadeToAttack()),)), Expiry.END_OF_TURN)
    return Sequence((CreatePlaced(tokens, Standpoint.MADE_TO_ATTACK, who), must))


verb(
    "create <tokens> , but with <object's> power and toughness",
    lambda tokens, of: replace(tokens, power=Total(Statistic.POWER, of), toughness=Total(Statistic.TOUGHNESS, of)),
)
