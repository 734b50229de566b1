"""What a spell or ability is for, read from the tree that its text compiles to."""

from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from domain.abilities.amounts import Number
from domain.abilities.changes import GainAbilities, ModifySize, SetTypes
from domain.abilities.effects.countering import Counter
from domain.abilities.effects.damage import DealDamage, DivideDamage, Fight, Hit, HitTo, LoseLife
from domain.abilities.effects.flow import By
from domain.abilities.effects.game import AddPhases
from domain.abilities.effects.lasting import Lasting
from domain.abilities.effects.library import Draw, Search
from domain.abilities.effects.permanents import Attach, CreateToken, Tap, Untap
from domain.abilities.effects.zones import Destroy, Exile, PutOntoBattlefield
from domain.abilities.node import Node, Selector
from domain.abilities.picks import Chosen, Target
from domain.abilities.scripts import Script
from domain.abilities.selectors import Players, Source
from domain.events.terms import CardType, Zone
from domain.events.values import Expiry
from domain.mechanics.copies import CreateCopy
from domain.mechanics.sideboard import Wish


class Use(Enum):
    ADVANTAGE = auto()
    """Good whenever there is mana for it."""
    REMOVAL = auto()
    BURN = auto()
    """Removal that can hit a player too."""
    SWEEP = auto()
    COUNTER = auto()
    TRICK = auto()
    """It helps creatures for one turn."""
    TEMPORARY_REMOVAL = auto()
    """It stops a creature for one turn."""
    ANIMATION = auto()
    """It makes its source a creature for one turn."""
    ATTACHMENT = auto()
    CHEATING_IN = auto()
    """It puts a card from the hand onto the battlefield."""
    EXTRA_COMBAT = auto()
    MANA = auto()


ANSWERS = frozenset({Use.REMOVAL, Use.BURN, Use.SWEEP, Use.COUNTER, Use.TEMPORARY_REMOVAL})


class Intent(Struct, frozen=True):
    use: Use
    victims: Selector | None = None
    """What it harms or, when cheating in, what it can put."""
    damage: int | None = None
    """The most toughness that it can kill, if that is limited and known."""
    divided: bool = False
    draws: int = 0
    finds: bool = False
    """It fetches a chosen card."""
    hurts_players: bool = False
    untaps: bool = False
    makes_tokens: bool = False


@lru_cache(maxsize=2**12)
def intent_of(script: Script) -> Intent:
    nodes = list(script.walk())
    damage = next(filter(None, map(_damage, nodes)), None)
    use, victims = _use(script, nodes, damage)
    draws = sum(
        node.amount.number if isinstance(node.amount, Number) else 3 for node in nodes if isinstance(node, Draw)
    )
    return Intent(
        use,
        victims,
        damage,
        divided=script.contains(DivideDamage),
        draws=draws,
        finds=script.contains((Search, Wish)),
        hurts_players=any(map(_hurts, nodes)) and script.contains(Players),
        untaps=script.contains(Untap),
        makes_tokens=script.contains((CreateToken, CreateCopy)),
    )


@lru_cache(maxsize=2**12)
def modes_of(script: Script) -> tuple[Intent, ...]:
    """Of each of its modes, or else of the whole."""
    return tuple(intent_of(Script(mode)) for mode in script.modal.modes) if script.modal else (intent_of(script),)


def _use(script: Script, nodes: list[Node], damage: int | None) -> tuple[Use, Selector | None]:
    harmed = next((target.among for target in script.targets if target.harmful), None)
    brief = [node for node in nodes if isinstance(node, Lasting) and node.expiry is Expiry.END_OF_TURN]
    if script.contains(Counter) and not script.modal:
        return Use.COUNTER, harmed
    if script.contains(AddPhases):
        return Use.EXTRA_COMBAT, None
    if harmed and Zone.BATTLEFIELD in harmed.zones:
        if harmed.contains(Players) and script.contains((DealDamage, DivideDamage)):
            return Use.BURN, harmed
        lasts = damage or script.contains((Destroy, Exile, DealDamage, Fight)) or not (brief or script.contains(Tap))
        return Use.REMOVAL if lasts else Use.TEMPORARY_REMOVAL, harmed
    if swept := next(filter(None, map(_swept, nodes)), None):
        return Use.SWEEP, swept
    if put := next(filter(None, map(_put_from_hand, nodes)), None):
        return Use.CHEATING_IN, put
    if any(map(_animates, brief)):
        return Use.ANIMATION, None
    from_graveyard = any(Zone.GRAVEYARD in target.among.zones for target in script.targets)
    brings_a_creature = from_graveyard or any(map(_makes_a_creature, nodes))
    if brief and script.contains((ModifySize, GainAbilities)) and not brings_a_creature:
        return Use.TRICK, None
    if isinstance(script.effect, Attach):
        return Use.ATTACHMENT, None
    return Use.MANA if script.adds_mana else Use.ADVANTAGE, None


def _hurts(node: Node) -> bool:
    """With no subject, it is the controller who loses life."""
    return isinstance(node, DealDamage | DivideDamage) or (isinstance(node, By) and node.contains(LoseLife))


def _damage(node: Node) -> int | None:
    match node:
        case Hit(amount=Number(number)) | HitTo(amount=Number(number)) | Target(divides=Number(number)):
            return number
        case ModifySize(toughness=Number(number)) if number < 0:
            return -number
    return None


def _swept(node: Node) -> Selector | None:
    match node:
        case Destroy(what=what) | Exile(what=what) | Hit(to=what) | HitTo(to=what):
            pass
        case Lasting(effect=effect) if any(map(_damage, effect.qualities)):
            what = effect.subject
        case _:
            return None
    picked = what.contains((Target, Chosen)) or what.specific
    return what if not picked and Zone.BATTLEFIELD in what.zones else None


def _put_from_hand(node: Node) -> Selector | None:
    chosen = (part for part in node.walk() if isinstance(part, Chosen)) if isinstance(node, PutOntoBattlefield) else ()
    return next((part.among for part in chosen if tuple(part.among.zones) == (Zone.HAND,)), None)


def _makes_a_creature(node: Node) -> bool:
    return isinstance(node, CreateCopy) or (isinstance(node, CreateToken) and CardType.CREATURE in node.token.types)


def _animates(lasting: Lasting) -> bool:
    changes = (quality for quality in lasting.effect.qualities if isinstance(quality, SetTypes))
    return lasting.effect.subject == Source() and any(CardType.CREATURE in change.types for change in changes)
