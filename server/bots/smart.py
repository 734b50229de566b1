"""The smart policy. It sees only its seat's view and prompt, and knows no card by name."""

from collections import Counter
from functools import cache, partial
from random import Random

from msgspec.structs import replace

from domain.abilities.kinds import Resolving, Spell
from domain.abilities.mana_cost import printed_value
from domain.engine import prompts as rules
from domain.engine.prompts import Picks
from domain.events.terms import CardType, Purpose, Seat, Zone, is_player
from domain.oracle import reader
from projections.view import TableView
from server.bots import combat, plays
from server.bots.board import Board
from server.bots.bot import legal_declaration
from server.bots.controlling import is_worth_taking
from server.bots.intent import Intent, Use, intent_of, would_remove
from server.bots.worth import harms_its_host, worth
from server.protocol.prompts import Choose, ChooseAction, Declare, Divide, Option, WirePrompt

_MOST_REPEATS = 5
_SMALLEST_HAND = 5
_YES, _NO = (0,), (1,)


class SmartBot:
    def __init__(self, seat: Seat, rng: Random) -> None:
        self._seat, self._rng = seat, rng
        self._turn = 0
        self._taken: Counter[object] = Counter()
        """This turn's actions, so that one which costs nothing or keeps being reversed is not repeated for ever."""

    def decide(self, prompt: WirePrompt, view: TableView) -> Picks:
        board = Board(view, self._seat)
        if view.status.turn != self._turn:
            self._turn, self._taken = view.status.turn, Counter()
        if prompt.acting_for is not None:
            return self._act_for(prompt, board, Board(view, prompt.acting_for))
        match prompt:
            case ChooseAction() if prompt.purpose is Purpose.PRIORITY:
                return self._act(prompt, board)
            case Declare():
                return self._declare(prompt.spelled_out(), board)
            case Choose() if prompt.options:
                return _choose(prompt, board)
            case Divide() if prompt.purpose is Purpose.DIVISION:
                return _divide(prompt, board)
        return prompt.default

    def _act_for(self, prompt: WirePrompt, own: Board, theirs: Board) -> Picks:
        """For an opponent whom it controls. Picks are judged by what they do for the bot."""
        match prompt:
            case ChooseAction() if prompt.purpose is Purpose.PRIORITY:
                for index, action in enumerate(prompt.actions):
                    if not self._taken[theirs.seat, action.object] and is_worth_taking(action, theirs):
                        self._taken[theirs.seat, action.object] += 1
                        return (index,)
            case Choose(purpose=Purpose.TARGETS | Purpose.OBJECTS) if prompt.options:
                return _choose(prompt, own)
        return prompt.default

    def _declare(self, prompt: rules.Declare, board: Board) -> Picks:
        """Asked again about the same combat, it could not pay for its declaration."""
        this_combat = (prompt.purpose, board.view.this_turn.attacks)
        self._taken[this_combat] += 1
        if self._taken[this_combat] > 1:
            return prompt.default
        picks = (combat.attack if prompt.purpose is Purpose.ATTACKERS else combat.block)(prompt, board)
        return legal_declaration(prompt, picks)

    def _act(self, prompt: ChooseAction, board: Board) -> Picks:
        appeal = cache(partial(plays.appeal, board=board))
        appeals = {
            index: value
            for index, action in enumerate(prompt.actions)
            if self._taken[action.name, action.text] < _MOST_REPEATS
            and (value := appeal(replace(action, object=board.first_alike.get(action.object)))) > 0
        }
        if not appeals:
            return ()
        most = max(appeals.values())
        index = self._rng.choice([index for index, value in appeals.items() if value == most])
        self._taken[prompt.actions[index].name, prompt.actions[index].text] += 1
        return (index,)


def _choose(prompt: Choose, board: Board) -> Picks:
    match prompt.purpose:
        case Purpose.MULLIGAN:
            return _YES if _is_keepable(board) else _NO
        case Purpose.YES_OR_NO:
            return _NO if "life" in prompt.text and prompt.text.startswith("Pay") and board.life <= 8 else _YES
        case Purpose.TARGETS | Purpose.OBJECTS | Purpose.STARTING_PLAYER | Purpose.ORDER:
            if prompt.purpose is Purpose.TARGETS and harms_its_host(board.face(prompt.source)):
                prompt = replace(prompt, harmful=True)
            intent = _intent(prompt, board)
            merits = [_merit(option, prompt, intent, board) for option in prompt.options]
            best = sorted(range(len(merits)), key=lambda index: -merits[index])
            helpful = [index for index in best if merits[index] > 0]
            if intent.divided:
                helpful = _within(intent.damage or prompt.most, helpful, prompt, board)
            return tuple(list(dict.fromkeys(helpful + best))[: min(prompt.most, max(prompt.least, len(helpful)))])
    return prompt.default


def _within(damage: int, wanted: list[int], prompt: Choose, board: Board) -> list[int]:
    """The targets that divided damage can kill, and a player for what is left."""
    picks = []
    for index in wanted:
        id = prompt.options[index].id
        needed = damage if id is not None and is_player(id) else board.endurance(id)
        if 0 < needed <= damage:
            picks.append(index)
            damage -= needed
    return picks


def _divide(prompt: Divide, board: Board) -> Picks:
    """Enough to finish off each in turn, the weakest first."""
    needed = [board.endurance(option.id) for option in prompt.options]
    shares, left = [prompt.least] * len(needed), prompt.total - prompt.least * len(needed)
    for index in sorted(range(len(needed)), key=needed.__getitem__):
        more = min(left, max(0, needed[index] - prompt.least))
        shares[index] += more
        left -= more
    shares[0] += left
    return tuple(shares)


def _is_keepable(board: Board) -> bool:
    """The hand is what is left after the cards owed for earlier mulligans have gone to the bottom."""
    lands = sum(CardType.LAND in card.types for card in board.hand)
    cheap = any(0 < printed_value(card.mana_cost) <= 3 for card in board.hand)
    return len(board.hand) <= _SMALLEST_HAND or (lands == 2 and cheap) or 3 <= lands <= len(board.hand) - 2


def _intent(prompt: Choose, board: Board) -> Intent:
    """Of the spell or ability on the stack that asks."""
    lines = reader.abilities(board.face(prompt.source).abilities).lines if prompt.purpose is Purpose.TARGETS else ()
    asking = [ability for _, ability in lines if isinstance(ability, Spell) or len(lines) == 1]
    return intent_of(asking[0].script) if asking and isinstance(asking[0], Resolving) else Intent(Use.ADVANTAGE)


def _merit(option: Option, prompt: Choose, intent: Intent, board: Board) -> float:
    """Above 0 if picking it helps."""
    side = -1 if prompt.harmful else 1
    if option.id is not None and is_player(option.id):
        life = board.view.players[option.id].life
        if option.id == board.seat:
            return side * 20
        return -side * (1000 if intent.damage and life <= intent.damage else 1 + 1 / max(life, 1))
    obj = None if option.id is None else board.view.objects.get(option.id)
    face = option.card or board.face(option.id)
    if obj is None or (obj.zone is Zone.HAND and obj.owner == board.seat):
        return 1 - board.need(face) if prompt.harmful else board.need(face)
    value = worth(face)
    if prompt.harmful and not would_remove(intent, obj, board):
        value /= 20
    if intent.use is Use.TRICK and (obj.attacking is not None or obj.blocking):
        value += 10 + 10 * (obj.blocked or bool(obj.blocking))
    if obj.zone is not Zone.BATTLEFIELD and not prompt.harmful:
        return value
    return value * side * (1 if obj.controller == board.seat else -1)
