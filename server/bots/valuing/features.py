"""The numbers that describe one player's position. `weights.json` says what each is worth."""

from collections.abc import Container
from math import log

from msgspec import Struct

from domain.abilities.combat_restrictions import CantAttack
from domain.abilities.index_keys import ManaSource
from domain.abilities.keywords import Keyword
from domain.abilities.mana_cost import printed_value
from domain.abilities.permissions import MayPlay
from domain.abilities.restrictions import DoesntUntap
from domain.engine.game import Game
from domain.events.facts import MayBeCast
from domain.events.terms import ObjectId, ObjectKind, Seat, lethal_poison
from domain.events.values import Characteristics
from domain.rules.casting.permissions import permissions
from domain.rules.mana.producing import forecast
from domain.state.objects import GameObject, Player
from server.bots.intent import ANSWERS, Use
from server.bots.valuing.combinations import Combinations
from server.bots.valuing.traits import as_cast, traits

_MOST_LIFE, _MOST_POWER, _MOST_TOUGHNESS, _MOST_LOYALTY = 100, 12, 7, 8
_ENOUGH_LANDS, _FULL_HAND, _FULL_GRAVEYARD, _SHORT_LIBRARY = 5, 8, 15, 8
_TURNS_TO_SPEND = 1.5
"""Spells for which so many turns will not bring the mana are distant too."""
_PLENTY_OF_LIFE, _OF_SURPLUS_LIFE = 20, 0.3
"""So much counts of the life beyond that, and beyond what a player starts with."""
_TURNS_OF_TOLLS = 1.5
"""The life that their own permanents will take in so many turns counts as lost."""
_OUT_OF_REACH = 4
"""With so much mana still missing, a card is no threat."""
_IDLE_BURN = 1.3
"""The most that burn counts as idle, since it can always hit a player."""
_LONG_IDLE = 5
"""Rounds."""
_FOR_THE_FOURTH = 0.3
_MOST_MANA = 3
"""From one source."""
_HOLDING_BACK = (CantAttack, DoesntUntap)


class Features(Struct, gc=False):
    life: float = 0
    """Its logarithm, since the last points matter most."""
    on_turn: float = 0
    pressure: float = 0
    """The share of the weakest opponent's life that their creatures could take in one attack."""
    creatures: float = 0
    power: float = 0
    evasive_power: float = 0
    toughness: float = 0
    keywords: float = 0
    creature_abilities: float = 0
    creature_cost: float = 0
    other_permanents: float = 0
    """That are not lands or tokens, and still do something."""
    other_abilities: float = 0
    other_cost: float = 0
    other_tokens: float = 0
    loyalty: float = 0
    emblems: float = 0
    """And titles such as the monarch."""
    energy: float = 0
    first_mana: float = 0
    """The first three that they can make each turn."""
    middle_mana: float = 0
    """The next two."""
    late_mana: float = 0
    stored_mana: float = 0
    colors: float = 0
    """How many they can make."""
    missing_colors: float = 0
    """Spells in their hand whose colors they cannot make."""
    threats: float = 0
    """In their hand: see `Traits.threat`."""
    answers: float = 0
    """Removal and counterspells."""
    other_spells: float = 0
    distant_spells: float = 0
    """Those of all these that cannot be cast soon, or gain nothing by being kept."""
    spell_cost: float = 0
    idle_answers: float = 0
    """While no opponent has anything but lands, which says more the longer the game has gone on."""
    combination: float = 0
    """See `Combinations.progress`."""
    next_land: float = 0
    """They hold a land, and are still short of mana."""
    missing_lands: float = 0
    """What their mana and the lands in their hand fall short of three, and in part of four."""
    wanted_lands: float = 0
    spare_lands: float = 0
    graveyard: float = 0
    usable_graveyard: float = 0
    playable_elsewhere: float = 0
    """Cards in exile that they may play."""
    short_library: float = 0


def features(game: Game, unseen: Container[ObjectId] = ()) -> dict[Seat, Features]:
    """Of each player who is still in the game. A card drawn from among `unseen` is counted but not read."""
    state = game.state
    found = {player.seat: Features() for player in state.players if not player.lost}
    permanents: dict[Seat, list[GameObject]] = {seat: [] for seat in found}
    for obj in map(state.objects.__getitem__, state.battlefield):
        permanents.get(obj.controller, []).append(obj)
    lives = {seat: _life(game, state.players[seat], permanents[seat]) for seat in found}
    threats = {seat for seat, theirs in permanents.items() if not all(obj.is_land for obj in theirs)}
    idle = min(state.turn * len(state.active_team) / len(state.players), _LONG_IDLE) / 2
    for seat, own in found.items():
        player = state.players[seat]
        mana, colors = _count_permanents(own, game, permanents[seat])
        hand = [state.objects[id] for id in player.hand]
        known = [card for card in hand if card.id not in unseen and card.was not in unseen]
        _count_hand(
            own,
            [as_cast(state, card.now) for card in known],
            permanents[seat],
            mana,
            colors,
            idle=idle * threats.issubset(player.team),
        )
        own.combination = Combinations(state, seat, mana, unseen).progress()
        _count_unseen(own, max(0, min(len(hand), _FULL_HAND) - len(known)), mana)
        within_reach = mana + own.wanted_lands
        own.missing_lands = max(0, 3 - within_reach) + _FOR_THE_FOURTH * min(1, max(0, 4 - within_reach))
        _count_elsewhere(own, game, player)
        share = 1 / len(player.team)  # Of what a team has only once.
        own.life, own.on_turn = share * log(lives[seat]), share * state.is_active(seat)
        weakest = min((life for other, life in lives.items() if other not in player.team), default=_MOST_LIFE)
        own.pressure = min(1, (own.power + own.evasive_power) / 2 / weakest)
    return found


def _life(game: Game, player: Player, permanents: list[GameObject]) -> float:
    """Poison and commander damage count as the same share of a life total."""
    left = 1 - player.counters.get("poison", 0) / lethal_poison(len(player.team))
    if lethal := game.state.rules.commander_damage:
        left = min(left, 1 - game.index.commander_damage(player.seat) / lethal)
    tolls = (toll.value(game.context(obj.id, player.seat)) for obj in permanents for toll in traits(obj.now).tolls)
    life: float = min(player.life - _TURNS_OF_TOLLS * sum(tolls), _MOST_LIFE)
    life -= (1 - _OF_SURPLUS_LIFE) * max(0, life - max(game.state.rules.life, _PLENTY_OF_LIFE))
    life = life if left == 1 else min(life, left * max(life, 20))
    return life if life >= 1 else 1 / (2 - life)


def _count_permanents(own: Features, game: Game, permanents: list[GameObject]) -> tuple[int, str]:
    """Returns the mana that they make, and its colors."""
    mana, colors = 0, ""
    rules = [kind for kind in _HOLDING_BACK if kind in game.index.keys]
    for obj in permanents:
        face, its = obj.now, traits(obj.now)
        mana += min(_MOST_MANA, mana_of(game, obj)) if its.mana_varies else its.mana
        colors += its.colors
        own.stored_mana += its.stored_mana
        if its.creature:
            held = Keyword.DEFENDER in face.abilities or (rules and any(game.ruled(it, obj.id) for it in rules))
            power = 0 if held else min(max(face.power or 0, 0), _MOST_POWER)
            power *= 1 + (Keyword.DOUBLE_STRIKE in face.abilities)
            own.creatures += 1
            own.power += power
            own.evasive_power += power * its.evasive
            own.toughness += min(face.toughness or 0, _MOST_TOUGHNESS)
            own.keywords += its.keywords
            own.creature_abilities += its.abilities
            own.creature_cost += its.cost
        elif its.land:
            own.other_abilities += (its.abilities if its.colors else 0) / 4
        elif obj.kind is ObjectKind.TOKEN:
            own.other_tokens += not its.stored_mana
        elif its.abilities or its.mana or its.stored_mana:
            own.other_permanents += not (its.mana or its.stored_mana)
            own.other_abilities += its.abilities
            own.other_cost += its.cost
            own.loyalty += min(obj.counters.get("loyalty", 0), _MOST_LOYALTY)
    own.first_mana, own.middle_mana, own.late_mana = min(mana, 3), min(max(mana - 3, 0), 2), max(mana - 5, 0) ** 0.8
    own.colors = len(set(colors) - {"C"})
    return mana, colors


def mana_of(game: Game, obj: GameObject) -> int:
    """What it would make now."""
    sources = game.index.of(obj.id, ManaSource)
    usable = (it for it in sources if not it.node.only_if or it.node.only_if.holds(it.context(game)))
    made = (
        sum(mana.total for mana in way) - printed_value(it.node.cost.mana)
        for it in usable
        for way in forecast(game, it)
    )
    return max((0, *made))


def _count_hand(
    own: Features, hand: list[Characteristics], permanents: list[GameObject], mana: int, colors: str, *, idle: float
) -> None:
    cards = list(map(traits, hand))
    lands = [card for card in cards if card.land]
    own.wanted_lands = min(len(lands), max(0, _ENOUGH_LANDS - mana))
    own.next_land = min(own.wanted_lands, 1)
    own.spare_lands = len(lands) - own.wanted_lands
    reach, colors = mana + min(len(lands), 3) + 1, colors + "".join(land.colors for land in lands[:1])
    spells = sorted((face for face in hand if not traits(face).land), key=lambda face: (traits(face).cost, face.name))
    had, to_spend = {_role(obj.now) for obj in permanents}, _TURNS_TO_SPEND * reach
    for face in spells[:_FULL_HAND]:
        card, role = traits(face), _role(face)
        distance = 0 if card.has_other_cost and not card.finds else card.cost - reach
        is_second = role is not None and role in had
        had.add(role)
        nearness = 0 if is_second else min(1, max(0, 1 - distance / _OUT_OF_REACH))
        cost = reach if "{X}" in face.mana_cost else min(card.cost, reach)
        left_over = 0.0
        if card.use in ANSWERS:
            own.answers += 1
            own.idle_answers += min(idle, _IDLE_BURN) if card.use is Use.BURN else idle
        else:
            own.threats += card.threat * nearness
            own.other_spells += 1 - card.threat * nearness
        if cost and (card.use is Use.BURN or card.use not in ANSWERS):
            left_over, to_spend = 1 - min(cost, to_spend) / cost, max(0, to_spend - cost * nearness)
        own.distant_spells += max(distance > 0, card.waits, left_over, bool(card.intent and card.intent.strips_a_hand))
        own.spell_cost += cost * nearness * (1 - left_over) * (card.use is not Use.COUNTER)
        own.stored_mana += max(0, card.stored_mana - 1) * (not card.cost)
        own.missing_colors += any(card.needs.count(color) > colors.count(color) for color in card.needs)


def _role(face: Characteristics) -> str | None:
    """The same for cards of which a second adds little."""
    its = traits(face)
    if its.cheats_again and not its.creature:
        return "cheating in"
    return face.name if "Legendary" in face.supertypes else None


def _count_unseen(own: Features, count: int, mana: int) -> None:
    """Each is in part every kind of card, as in an ordinary deck."""
    own.threats += 0.35 * count
    own.answers += 0.15 * count
    own.other_spells += 0.1 * count
    own.spell_cost += 1.4 * count
    lands = 0.4 * count
    wanted = min(lands, max(0, _ENOUGH_LANDS - mana - own.wanted_lands))
    own.next_land += (1 - own.next_land) * (1 - 0.6**count) * bool(wanted)
    own.wanted_lands += wanted
    own.spare_lands += lands - wanted


def _count_elsewhere(own: Features, game: Game, player: Player) -> None:
    state, seat = game.state, player.seat
    own.graveyard = min(len(player.graveyard), _FULL_GRAVEYARD)
    own.usable_graveyard = sum(traits(state.objects[id].now).works_from_graveyard for id in player.graveyard) ** 0.8
    own.short_library = max(0, _SHORT_LIBRARY - len(player.library)) ** 2 / _SHORT_LIBRARY
    own.energy = min(player.counters.get("energy", 0), 10)
    owned = (obj for obj in map(state.objects.__getitem__, state.command) if obj.controller == seat)
    own.emblems = sum(obj.kind is ObjectKind.EMBLEM for obj in owned) + len(player.titles)
    exiled = [obj for obj in map(state.objects.__getitem__, state.exile) if obj.owner == seat]
    playable = {obj.id for obj in exiled if "time" in obj.counters or any(type(it) is MayBeCast for it in obj.facts)}
    if exiled and MayPlay in game.index.keys:
        playable.update(obj.id for obj, _, _ in permissions(game, seat) if obj.id in state.exile)
    own.playable_elsewhere = min(len(playable), 4)
