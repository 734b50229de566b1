"""What matters to a bot about a card or permanent, read once from its characteristics and the trees of its text."""

from functools import lru_cache

from msgspec import Struct

from domain.abilities.ability_set import Abilities
from domain.abilities.amounts import Number
from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.combat_restrictions import BlockedOnlyBy, CantBeBlocked
from domain.abilities.effects.library import Search
from domain.abilities.effects.mana import AddMana, Spelled
from domain.abilities.effects.zones import Moving
from domain.abilities.filters import OfType
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Ability, Activated, Enchant, Named, Resolving, Spell, Static, Triggered
from domain.abilities.mana_cost import printed_value, symbols
from domain.abilities.patterns import Enters
from domain.abilities.replacements import EntersTapped
from domain.abilities.selectors import Source
from domain.events.terms import COLORS, CardType, Zone
from domain.events.values import Characteristics
from domain.mechanics.casting_later import Madness
from domain.mechanics.copies import CastBefore
from domain.oracle import reader
from server.bots.intent import Intent, Use, intent_of

_EVASIVE = frozenset({Keyword.FLYING, Keyword.SHADOW, Keyword.HORSEMANSHIP})
_NO_HELP = frozenset({Keyword.DEFENDER, Keyword.HASTE, Keyword.FLASH, Keyword.CONVOKE, Keyword.DELVE})
_FOR_A_DRAW = 0.5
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
    evasive: bool
    keywords: int
    abilities: int
    """Others that go on working on the battlefield."""
    use: Use | None
    """Of an instant or sorcery."""
    threat: bool
    """A permanent, or a spell that fetches a card, cheats one in or only hurts a player."""
    cheats_in: bool
    """It can put a card that is not a land from the hand onto the battlefield."""
    storm: bool
    works_from_graveyard: bool
    madness: bool
    has_other_cost: bool
    """Its mana value says little of when it can be used."""
    second_land: float
    """How well it stands in for one in an opening hand: it is cheap, and makes mana, finds a card or draws."""


@lru_cache(2**13)
def traits(face: Characteristics) -> Traits:
    abilities = reader.abilities(face.abilities)
    land, sources = CardType.LAND in face.types, [it for it in abilities.of(Activated) if it.is_mana_ability]
    lasting = [it for it in sources if it.cost.taps and not it.cost.contains(Moving)]
    fetches = land and any(it.script.contains(Search) and not it.cost.mana for it in abilities.of(Activated))
    from_graveyard = any(_works_from_graveyard(ability) for _, ability in abilities.lines)
    intents = [intent_of(spell.script) for spell in abilities.of(Spell)]
    return Traits(
        cost=printed_value(face.mana_cost),
        needs="".join(symbol for symbol in symbols(face.mana_cost) if symbol in COLORS and len(symbol) == 1),
        land=land,
        creature=CardType.CREATURE in face.types,
        permanent=not face.is_instant_or_sorcery,
        mana=max(map(_net_mana, lasting), default=int(fetches)),
        mana_varies=any(map(_varies, lasting)),
        stored_mana=0 if lasting else max((_net_mana(it) for it in sources if it.cost.contains(Source)), default=0),
        colors=COLORS if fetches else "".join(map(_colors, sources)),
        enters_tapped=EntersTapped in abilities.nodes,
        evasive=not _EVASIVE.isdisjoint(face.abilities) or _is_hard_to_block(abilities),
        keywords=sum(named.name not in _NO_HELP and named.name not in _EVASIVE for named in abilities.of(Named)),
        abilities=min(3, len({line for line, ability in abilities.lines if _lasts(ability)})),
        use=intents[0].use if intents else None,
        threat=any(map(_is_a_threat, intents)) if intents else bool(printed_value(face.mana_cost)),
        cheats_in=any(_cheats_in(ability) for _, ability in abilities.lines),
        storm=CastBefore in abilities.nodes,
        works_from_graveyard=from_graveyard,
        madness=Madness in abilities.nodes,
        has_other_cost=bool(abilities.of(AlternativeCost) or abilities.watches.get(Zone.STACK))
        or any(Zone.HAND in ability.zones for ability in abilities.of(Activated))
        or Keyword.DELVE in face.abilities,
        second_land=_as_second_land(face, abilities, makes_mana=bool(lasting)),
    )


def _as_second_land(face: Characteristics, abilities: Abilities, *, makes_mana: bool) -> float:
    is_cheap = printed_value(face.mana_cost) <= 1
    if makes_mana:
        return is_cheap and CardType.LAND not in face.types
    uses: list[Resolving] = [*abilities.of(Spell)] if is_cheap else []
    uses += (it for it in abilities.of(Activated) if Zone.HAND in it.zones and printed_value(it.cost.mana) <= 1)
    intents = [intent_of(use.script) for use in uses]
    return max((intent.finds or _FOR_A_DRAW * bool(intent.draws) for intent in intents), default=0)


def _is_a_threat(intent: Intent) -> bool:
    return intent.finds or intent.use is Use.CHEATING_IN or (intent.hurts_players and intent.use is Use.ADVANTAGE)


def _cheats_in(ability: Ability) -> bool:
    intent = intent_of(ability.script) if isinstance(ability, Resolving) else None
    if not intent or intent.use is not Use.CHEATING_IN or not intent.victims:
        return False
    return OfType(CardType.LAND) not in intent.victims.children()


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
    if isinstance(ability, Named | Enchant) or ability.contains(EntersTapped):
        return False
    if isinstance(ability, Activated) and ability.is_mana_ability:
        return False
    return any(Zone.BATTLEFIELD in zones for zones, _ in ability.watches())


def _works_from_graveyard(ability: Ability) -> bool:
    return any(zones == (Zone.GRAVEYARD,) for zones, _ in ability.watches())
