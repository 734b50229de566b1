"""What the smart bot does with priority."""

from domain.abilities.effects.damage import PayLife
from domain.abilities.effects.permanents import RemoveCounters
from domain.abilities.effects.zones import Moving
from domain.abilities.kinds import Activated, Enchant, Script, Spell
from domain.abilities.mana_cost import printed_value
from domain.abilities.selectors import Players, Source
from domain.engine.prompts import ActionKind
from domain.events.terms import CardType, Step, Zone
from domain.oracle import reader
from projections.view import ObjectView
from server.bots.board import Board
from server.bots.intent import Intent, Use, intent_of, might_include, would_remove
from server.bots.worth import harms_its_host, worth
from server.protocol.prompts import Action

_LAND_DROP = 1000
_LETHAL = 500
_SAFE_LIFE = 8
_LEAST_FOR_X = 3
_MAIN = (Step.PRECOMBAT_MAIN, Step.POSTCOMBAT_MAIN)


def appeal(action: Action, board: Board) -> float:
    """Above 0 if it is better than passing."""
    obj = None if action.object is None else board.view.objects.get(action.object)
    if obj is None or action.kind is ActionKind.MANA:
        return 0
    if action.kind is ActionKind.PLAY_LAND:
        return _LAND_DROP + _land(obj, board)
    return _spell(action, obj, board) if action.kind is ActionKind.CAST else _ability(action, obj, board)


def _land(obj: ObjectView, board: Board) -> float:
    """A land that enters tapped is best played on a turn that has no use for its mana."""
    land = board.face(obj.id)
    tapped = any("enters tapped" in text for text in land.abilities)
    wanted = any(printed_value(card.mana_cost) == board.open_mana + 1 for card in board.hand)
    return board.fixing(land) + tapped * (-1 if wanted else 1)


def _spell(action: Action, obj: ObjectView, board: Board) -> float:
    face = board.face(obj.id)
    if action.name != face.name:
        return 0  # The view has no text for a card's other face.
    cost = printed_value(face.mana_cost)
    if "{X}" in face.mana_cost and board.open_mana - cost < _LEAST_FOR_X:
        return 0
    # Spend as much of the turn's mana as the hand allows, the dearest spell first, and in the usual way if possible.
    others = [
        printed_value(card.mana_cost) for card in board.hand if card is not face and CardType.CREATURE in card.types
    ]
    curve = 2 * (cost + max((other for other in others if cost + other <= board.open_mana), default=0))
    bonus = curve + 0.1 * cost - 0.05 * bool(action.text)
    if face.is_instant_or_sorcery:
        values = [_value(spell.script, board) for spell in reader.abilities(face.abilities).of(Spell)]
        return max(values) + bonus if values and max(values) > 0 else 0
    if "Legendary" in face.supertypes and any(
        board.face(other.id).name == face.name for other in board.permanents if other.controller == board.seat
    ):
        return 0
    for enchant in reader.abilities(face.abilities).of(Enchant):
        harmful = harms_its_host(face)
        side = (other for other in board.permanents if (other.controller == board.seat) != harmful)
        if enchant.what.zones and not any(might_include(enchant.what, other, board) for other in side):
            return 0
    return worth(face) + bonus if _has_time(board) else 0


def _ability(action: Action, obj: ObjectView, board: Board) -> float:
    abilities = reader.abilities(board.face(obj.id).abilities).of(Activated)
    ability = next((ability for ability in abilities if ability.text == action.text), None)
    if ability is None:
        # A special action, such as turning a permanent face up: good for mana that nothing else wants.
        return 0.4 * (board.my_turn and board.view.status.step is Step.POSTCOMBAT_MAIN)
    value = _value(ability.script, board)
    if ability.loyalty:
        spends = any(isinstance(part, RemoveCounters) for part in ability.cost.actions)
        return value - 0.5 if spends else max(value, 1) * _has_time(board)
    if "Equipment" in board.face(obj.id).subtypes and ability.as_sorcery:
        return float(obj.attached_to is None and _has_time(board))
    for part in ability.cost.actions:
        if isinstance(part, PayLife) and board.life <= _SAFE_LIFE:
            return 0
        if isinstance(part, Moving):
            value -= _price(obj, board) if part.what == Source() else 3
    idle = intent_of(ability.script).use is Use.ADVANTAGE
    if idle and (ability.cost.mana or board.is_a(obj, CardType.CREATURE)):
        # Such things use what is left once the turn's spells and attacks are done.
        step = board.view.status.step
        return min(value, 0.5) if step is (Step.POSTCOMBAT_MAIN if board.my_turn else Step.END) else 0
    return value


def _price(obj: ObjectView, board: Board) -> float:
    """Of giving the object up to pay for its own ability."""
    if obj.zone is Zone.HAND:
        return 2 * board.need(board.face(obj.id))
    return board.worth(obj) if obj.zone is Zone.BATTLEFIELD and board.is_a(obj, CardType.CREATURE) else 0


def _has_time(board: Board) -> bool:
    step = board.view.status.step
    return not board.view.stack and (step in _MAIN if board.my_turn else step is Step.END)


def _value(script: Script, board: Board) -> float:
    intent, view = intent_of(script), board.view
    step = view.status.step
    if view.stack:
        top = view.objects[view.stack[-1]]
        return board.worth(top) if intent.use is Use.COUNTER and top.controller != board.seat else 0
    match intent.use:
        case Use.REMOVAL:
            return _removal(intent, board) if _has_time(board) or step is Step.DECLARE_ATTACKERS else 0
        case Use.SWEEP:
            swing = sum(board.worth(obj) * (-1 if obj.controller == board.seat else 1) for obj in _lost(intent, board))
            return swing if swing > 4 and _has_time(board) else 0
        case Use.TRICK:
            fighting = any(obj.attacking is not None or obj.blocking for obj in board.creatures(mine=True))
            return 2 * (fighting and step is Step.DECLARE_BLOCKERS)
        case Use.TEMPORARY_REMOVAL:
            before_combat = step is (Step.PRECOMBAT_MAIN if board.my_turn else Step.BEGIN_COMBAT)
            return float(before_combat and any(not obj.tapped for obj in board.creatures(mine=False)))
        case Use.EXTRA_COMBAT:
            return 3 * (board.my_turn and step is Step.POSTCOMBAT_MAIN and bool(view.this_turn.attacks))
        case Use.MANA:
            just_out_of_reach = any(0 < printed_value(card.mana_cost) - board.open_mana <= 2 for card in board.hand)
            return 20 * (just_out_of_reach and board.my_turn and step is Step.PRECOMBAT_MAIN)
        case Use.ADVANTAGE:
            return 2 * (_has_time(board) and view.players[board.seat].library > 3)
    return 0


def _lost(intent: Intent, board: Board) -> list[ObjectView]:
    victims = intent.victims
    fitting = (obj for obj in board.permanents if victims and might_include(victims, obj, board))
    return [obj for obj in fitting if would_remove(intent, obj, board)]


def _removal(intent: Intent, board: Board) -> float:
    burns = intent.damage and intent.victims and intent.victims.contains(Players)
    if burns and board.opponents[0].life <= (intent.damage or 0):
        return _LETHAL
    best = max((board.worth(obj) for obj in _lost(intent, board) if obj.controller != board.seat), default=0)
    return best or float(bool(burns) and board.opponents[0].life <= _SAFE_LIFE)
