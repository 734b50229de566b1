"""What matters to a bot about a card or permanent, read once from its characteristics and the trees of its text."""

from functools import lru_cache

from msgspec import Struct

from domain.abilities.ability_set import Abilities
from domain.abilities.amounts import CountersOn, Number
from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.casting_restrictions import CostChange
from domain.abilities.combat_restrictions import BlockedOnlyBy, CantBeBlocked
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import LoseLife
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.library import Search
from domain.abilities.effects.mana import AddMana, Spelled
from domain.abilities.effects.zones import Moving, PutOntoBattlefield
from domain.abilities.filters import OfType
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Ability, Activated, Enchant, Named, Resolving, Spell, Static, Triggered
from domain.abilities.mana_cost import printed_value, symbols
from domain.abilities.node import Amount
from domain.abilities.patterns import Enters, StepBegins
from domain.abilities.picks import Chosen, Target
from domain.abilities.replacements import EntersChoosing, EntersTapped, EntersWithCounters
from domain.abilities.selectors import Attached, Source
from domain.events.terms import COLORS, CardType, Zone
from domain.events.values import Characteristics
from domain.mechanics.casting_later import Madness
from domain.mechanics.copies import CastBefore
from domain.oracle import reader
from domain.state.state import State
from server.bots.intent import Intent, Use, aims_at_a_player, intent_of

_EVASIVE = frozenset({Keyword.FLYING, Keyword.SHADOW, Keyword.HORSEMANSHIP})
_NO_HELP = frozenset({Keyword.DEFENDER, Keyword.HASTE, Keyword.FLASH, Keyword.CONVOKE, Keyword.DELVE})
_FOR_A_DRAW, _AS_GOOD_AS_A_SEARCH, _CHEAP = 0.5, 3, 3
_SOME = 2
"""Stands for an amount of mana that depends on the game."""


class Traits(Struct, frozen=True, gc=False):
    cost: int
    needs: str
    """The colored symbols of its cost, one letter each."""
    land: bool
    creature: bool
    permanent: bool
    mana: int
    """How much it makes each turn."""
    mana_varies: bool
    """Then only the rules can tell how much."""
    stored_mana: int
    """How much it makes once, by being sacrificed."""
    colors: str
    """Of that mana."""
    enters_tapped: bool
    costs_a_land: bool
    """As it enters, its controller must give up a land."""
    evasive: bool
    keywords: int
    abilities: int
    """Others that go on working on the battlefield."""
    intent: Intent | None
    """Of an instant or sorcery."""
    threat: bool
    """A permanent, or a spell that fetches a card, trades in unwanted ones, cheats one in or only hurts a player."""
    finds: bool
    """Any of its abilities fetches a card."""
    cheats: tuple[Objects, ...]
    """The cards, other than lands, that it can put onto the battlefield from the hand or the graveyard."""
    cheats_again: bool
    """It goes on doing so as a permanent."""
    burst: int
    """The mana that it gains once, when it is in the hand."""
    tolls: tuple[Amount, ...]
    """The life that it takes from its controller each turn."""
    taps_for_a_trick: bool
    aiming_cost: int
    """The mana for an ability that harms a target player."""
    storm: bool
    works_from_graveyard: bool
    graveyard_cost: int | None
    """The mana for using it from there."""
    madness: bool
    has_other_cost: bool
    """Its mana value says little of when it can be used."""
    second_land: float
    """How well it stands in for one in an opening hand: it is cheap, and makes mana, finds a card or draws."""

    @property
    def use(self) -> Use | None:
        return self.intent.use if self.intent else None

    @property
    def waits(self) -> bool:
        return bool(self.intent and self.intent.waits)

    @property
    def drains(self) -> int:
        return self.intent.drains if self.intent else 0

    @property
    def sees(self) -> int:
        """The cards that it shows of the library, if it is cheap."""
        return self.intent.sees if self.intent and self.cost <= _CHEAP else 0

    @property
    def finisher(self) -> bool:
        """It has storm, and can win a game."""
        return bool(self.storm and self.intent and (self.intent.hurts_players or self.intent.makes_tokens))

    @property
    def starts_a_storm(self) -> bool:
        """It turns a lot of mana into the cards that win."""
        return bool(self.intent and (self.intent.finds or self.intent.refills))


@lru_cache(2**13)
def traits(face: Characteristics) -> Traits:
    abilities = reader.abilities(face.abilities)
    land, sources = CardType.LAND in face.types, [it for it in abilities.of(Activated) if it.is_mana_ability]
    lasting = [it for it in sources if it.cost.taps and not it.cost.contains(Moving)]
    fetches = land and any(it.script.contains(Search) and not it.cost.mana for it in abilities.of(Activated))
    from_graveyard = any(_works_from_graveyard(ability) for _, ability in abilities.lines)
    intents = [intent_of(spell.script) for spell in abilities.of(Spell)]
    cost, resolving = printed_value(face.mana_cost), [it for _, it in abilities.lines if isinstance(it, Resolving)]
    stored = 0 if lasting else max((_net_mana(it) for it in sources if it.cost.contains(Source)), default=0)
    aiming = (printed_value(it.cost.mana) for it in abilities.of(Activated) if aims_at_a_player(it.script))
    return Traits(
        cost=cost,
        needs="".join(symbol for symbol in symbols(face.mana_cost) if symbol in COLORS and len(symbol) == 1),
        land=land,
        creature=CardType.CREATURE in face.types,
        permanent=not face.is_instant_or_sorcery,
        mana=max(map(_net_mana, lasting), default=int(fetches)),
        mana_varies=any(map(_varies, lasting)),
        stored_mana=stored,
        colors=COLORS if fetches else "".join(map(_colors, sources)),
        enters_tapped=EntersTapped in abilities.nodes,
        costs_a_land=any(map(_costs_a_land, abilities.of(Triggered))),
        evasive=not _EVASIVE.isdisjoint(face.abilities) or _is_hard_to_block(abilities),
        keywords=sum(named.name not in _NO_HELP and named.name not in _EVASIVE for named in abilities.of(Named)),
        abilities=min(
            3, len({line for line, ability in abilities.lines if _lasts(ability) and _applies(ability, face)})
        ),
        intent=intents[0] if intents else None,
        threat=any(map(_is_a_threat, intents)) if intents else bool(cost),
        finds=any(intent_of(ability.script).finds for ability in resolving),
        cheats=tuple(among for ability in resolving for among in _cheated(ability)),
        cheats_again=any(_cheated(ability) and _lasts(ability) for ability in resolving),
        burst=0 if land else max(0, stored - cost, *(_burst(ability, cost) for ability in resolving)),
        tolls=tuple(amount for ability in abilities.of(Triggered) for amount in _tolls(ability)),
        taps_for_a_trick=any(it.cost.taps and intent_of(it.script).use is Use.TRICK for it in abilities.of(Activated)),
        aiming_cost=min(aiming, default=0),
        storm=CastBefore in abilities.nodes,
        works_from_graveyard=from_graveyard,
        graveyard_cost=min(_graveyard_costs(abilities), default=None),
        madness=Madness in abilities.nodes,
        has_other_cost=bool(abilities.of(AlternativeCost))
        or any(Zone.STACK in static.zones and static.contains(CostChange) for static in abilities.of(Static))
        or Keyword.CONVOKE in face.abilities
        or any(Zone.HAND in ability.zones for ability in abilities.of(Activated))
        or Keyword.DELVE in face.abilities,
        second_land=_as_second_land(face, abilities, makes_mana=bool(lasting)),
    )


def as_cast(state: State, card: Characteristics) -> Characteristics:
    """A split card is taken for its cheaper half."""
    printed = state.cards.get(card.name) if " // " in card.name else None
    return min(printed.faces, key=lambda half: traits(half).cost) if printed else card


def _as_second_land(face: Characteristics, abilities: Abilities, *, makes_mana: bool) -> float:
    is_cheap = printed_value(face.mana_cost) <= 1
    if makes_mana:
        return is_cheap and CardType.LAND not in face.types
    uses: list[Resolving] = [*abilities.of(Spell)] if is_cheap else []
    uses += (it for it in abilities.of(Activated) if Zone.HAND in it.zones and printed_value(it.cost.mana) <= 1)
    intents = [intent_of(use.script) for use in uses]
    chances = (it.finds or it.sees >= _AS_GOOD_AS_A_SEARCH or _FOR_A_DRAW * bool(it.sees) for it in intents)
    return max(chances, default=0)


def _is_a_threat(intent: Intent) -> bool:
    only_hurts = intent.hurts_players and intent.use is Use.ADVANTAGE
    return intent.finds or intent.puts_back or intent.use is Use.CHEATING_IN or only_hurts


def _cheated(ability: Resolving) -> list[Objects]:
    puts = (node for node in ability.script.walk() if isinstance(node, PutOntoBattlefield))
    picked = (part.among for put in puts for part in put.what.walk() if isinstance(part, Chosen | Target))
    described = (among for among in picked if isinstance(among, Objects) and OfType(CardType.LAND) not in among.filters)
    return [among for among in described if set(among.zones) <= {Zone.HAND, Zone.GRAVEYARD}]


def _costs_a_land(ability: Triggered) -> bool:
    effect = ability.script.effect
    if ability.patterns != (Enters(Source()),) or not isinstance(effect, Moving) or not isinstance(effect.what, Chosen):
        return False
    return bool(effect.what.harmful) and OfType(CardType.LAND) in effect.what.among.children()


def _tolls(ability: Triggered) -> list[Amount]:
    effect, each_turn = ability.script.effect, any(isinstance(it, StepBegins) for it in ability.patterns)
    parts = effect.effects if isinstance(effect, Sequence) else (effect,)
    amounts = (part.amount for part in parts if isinstance(part, LoseLife) and each_turn and not ability.only_if)
    return [it for it in amounts if isinstance(it, Number) or (isinstance(it, CountersOn) and it.on == Source())]


def _burst(ability: Resolving, cost: int) -> int:
    """Of a ritual, or of a card that is exiled from the hand for mana."""
    if isinstance(ability, Activated):
        return _net_mana(ability) if ability.is_mana_ability and Zone.HAND in ability.zones else 0
    added = (_amount(node) for node in ability.script.walk() if isinstance(node, AddMana))
    return min(added, default=0) - cost if isinstance(ability, Spell) else 0


def _graveyard_costs(abilities: Abilities) -> list[int]:
    costs = [way.cost for way in abilities.of(AlternativeCost) if way.zone is Zone.GRAVEYARD]
    costs += (ability.cost for ability in abilities.of(Activated) if Zone.GRAVEYARD in ability.zones)
    return [printed_value(cost.mana) for cost in costs if cost]


def _net_mana(ability: Activated) -> int:
    amounts = [_amount(node) for node in ability.script.walk() if isinstance(node, AddMana)]
    return max(0, min(amounts, default=1) - printed_value(ability.cost.mana))


def _varies(ability: Activated) -> bool:
    effect = ability.script.effect
    plain = isinstance(effect, AddMana) and isinstance(effect.kind, Spelled) and isinstance(effect.amount, Number)
    return bool(ability.only_if or not (plain or ability.costly))


def _amount(adding: AddMana) -> int:
    each = max(map(len, adding.kind.choices)) if isinstance(adding.kind, Spelled) else 1
    return each * (adding.amount.number if isinstance(adding.amount, Number) else _SOME)


def _colors(ability: Activated) -> str:
    kinds = (node.kind for node in ability.script.walk() if isinstance(node, AddMana))
    return "".join("".join(kind.choices) if isinstance(kind, Spelled) else COLORS for kind in kinds)


def _is_hard_to_block(abilities: Abilities) -> bool:
    own = (effect for static in abilities.of(Static) for effect in static.effects if effect.subject == Source())
    return any(effect.contains((CantBeBlocked, BlockedOnlyBy)) and not effect.condition for effect in own)


def _lasts(ability: Ability) -> bool:
    if isinstance(ability, Triggered) and all(each == Enters(Source()) for each in ability.patterns):
        return False
    if isinstance(ability, Named | Enchant) or ability.contains((EntersTapped, EntersWithCounters, EntersChoosing)):
        return False
    if isinstance(ability, Activated) and ability.is_mana_ability:
        return False
    return any(Zone.BATTLEFIELD in zones for zones, _ in ability.watches())


def _applies(ability: Ability, face: Characteristics) -> bool:
    """A creature is attached to nothing."""
    return not (CardType.CREATURE in face.types and isinstance(ability, Static) and ability.contains(Attached))


def _works_from_graveyard(ability: Ability) -> bool:
    return any(zones == (Zone.GRAVEYARD,) for zones, _ in ability.watches())
