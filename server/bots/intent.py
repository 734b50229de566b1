"""What a spell or ability is for, read from the tree that its text compiles to."""

from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from domain.abilities.amounts import Half, Number
from domain.abilities.changes import GainAbilities, ModifySize, SetTypes
from domain.abilities.effects.countering import Counter
from domain.abilities.effects.damage import DealDamage, DivideDamage, Fight, Hit, HitTo, LoseLife
from domain.abilities.effects.flow import By, Sequence
from domain.abilities.effects.game import AddPhases, MayCast
from domain.abilities.effects.lasting import Lasting
from domain.abilities.effects.library import Draw, Scry, Search
from domain.abilities.effects.permanents import Attach, CreateToken, Tap, Untap
from domain.abilities.effects.words import ChooseWord
from domain.abilities.effects.zones import Destroy, Discard, Exile, Put, PutIntoLibrary, PutOntoBattlefield
from domain.abilities.filters import Measures
from domain.abilities.groups import TopCards
from domain.abilities.node import Effect, Node, Selector
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Chosen, Target
from domain.abilities.scripts import Script
from domain.abilities.selectors import Players, Source
from domain.events.terms import CardType, Zone
from domain.events.values import Expiry
from domain.mechanics.copies import CreateCopy, Retarget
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


_SOME_CARDS, _MANY_CARDS = 3, 7
"""Stand for numbers that depend on the game."""
_ANY_COST = 99
ANSWERS = frozenset({Use.REMOVAL, Use.BURN, Use.SWEEP, Use.COUNTER, Use.TEMPORARY_REMOVAL})


class Intent(Struct, frozen=True):
    use: Use
    victims: Selector | None = None
    """What it harms or, when cheating in, what it can put."""
    damage: int | None = None
    """The most toughness that it can kill, if that is limited and known."""
    divided: bool = False
    draws: int = 0
    sees: int = 0
    """The cards of their library that it shows a player who can then have some."""
    puts_back: bool = False
    """It returns cards from the hand to the library."""
    finds: bool = False
    """It fetches a chosen card."""
    wishes: bool = False
    """That card comes from the sideboard."""
    hurts_players: bool = False
    untaps: bool = False
    makes_tokens: bool = False
    copies_a_target: bool = False
    drains: int = 0
    """The life that it can take from a player, if that is known."""
    discards: bool = False
    strips_a_hand: bool = False
    """It makes a target opponent discard, which is worth less with each turn that it waits."""
    replays: bool = False
    """It lets the cards of a graveyard be cast."""
    casts_free_up_to: int | None = None
    """A mana value."""
    waits: bool = False
    """It only changes the rules for a turn, or a spell's targets. Only a search can tell when that helps."""

    @property
    def refills(self) -> bool:
        """It draws so many cards that they may take the place of the hand."""
        return self.draws > _SOME_CARDS


@lru_cache(maxsize=2**12)
def intent_of(script: Script) -> Intent:
    nodes = list(script.walk())
    damage = next(filter(None, map(_damage, nodes)), None)
    use, victims = _use(script, nodes, damage)
    hurts_players = any(map(_hurts, nodes)) and script.contains(Players)
    lost = (node.amount.number for node in nodes if isinstance(node, LoseLife) and isinstance(node.amount, Number))
    return Intent(
        use,
        victims,
        damage,
        divided=script.contains(DivideDamage),
        draws=(draws := sum(map(_drawn, nodes))),
        sees=max(draws, *map(_looked_at, nodes)) if draws or any(map(_takes, nodes)) else 0,
        puts_back=bool(draws) and any(isinstance(it, PutIntoLibrary) and isinstance(it.what, Chosen) for it in nodes),
        finds=script.contains((Search, Wish)),
        wishes=script.contains(Wish),
        hurts_players=hurts_players,
        untaps=script.contains(Untap),
        makes_tokens=script.contains((CreateToken, CreateCopy)),
        copies_a_target=any(isinstance(node, CreateCopy) and node.contains(Target) for node in nodes),
        drains=hurts_players * (damage or next(lost, 0)),
        discards=script.contains(Discard),
        strips_a_hand=use is Use.ADVANTAGE and script.contains(Discard) and aims_at_a_player(script),
        replays=any(map(_replays, nodes)),
        casts_free_up_to=next((_limit(node) for node in nodes if isinstance(node, MayCast) and node.free), None),
        waits=use is Use.ADVANTAGE and _waits(nodes),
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


def aims_at_a_player(script: Script) -> bool:
    return any(target.harmful and isinstance(target.among, Players) for target in script.targets)


def _drawn(node: Node) -> int:
    match node:
        case Draw(amount=Number(number)):
            return number
        case Draw(amount=amount):
            return _MANY_CARDS if isinstance(amount, Half) else _SOME_CARDS
    return 0


def _looked_at(node: Node) -> int:
    match node:
        case TopCards(count=Number(number)):
            return number
        case Scry(amount=Number(number)):
            return number + 1
    return 0


def _takes(node: Node) -> bool:
    return isinstance(node, Put) and node.zone is Zone.HAND


def _replays(node: Node) -> bool:
    if not isinstance(node, Lasting) or node.effect.subject.specific:
        return False
    return node.effect.subject.zones == (Zone.GRAVEYARD,) and node.contains((MayPlay, GainAbilities))


def _limit(casting: MayCast) -> int:
    amounts = (node.amount for node in casting.walk() if isinstance(node, Measures))
    return next((amount.number for amount in amounts if isinstance(amount, Number)), _ANY_COST)


def _waits(nodes: list[Node]) -> bool:
    effects = [node for node in nodes if isinstance(node, Effect) and not isinstance(node, Sequence | ChooseWord)]
    brief = (
        isinstance(it, Retarget) or (isinstance(it, Lasting) and it.expiry is Expiry.END_OF_TURN) for it in effects
    )
    return bool(effects) and all(brief)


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
