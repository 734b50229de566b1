"""The inputs that the host makes itself. The rules accept them all, so each is held to what the log says before it."""

from collections.abc import Container

import msgspec

from domain.events import table as e
from domain.events.by_hand import CardAssisted
from domain.events.game import Asked, Decision, Forfeiture
from domain.events.inputs import (
    Answer,
    Assist,
    ByHand,
    Correct,
    Decide,
    Forfeit,
    Input,
    Notice,
    Recover,
    Repeat,
    Rewind,
    SetStops,
)
from domain.events.judging import ENDING_A_MATCH, Act, Judging
from domain.events.move import Move
from domain.events.terms import Seat
from domain.state.state import State
from projections.clocks import PATIENCE, Clocks
from projections.motions import Motions
from server.audit.findings import BadMove, Finding
from server.trust.statements import TableTerms

_AGREED = {Decision.AGREED_DRAW: e.Motion.DRAW, Decision.NO_RESULT: e.Motion.NO_RESULT}
_NEVER_NOTICES = (Act.REWOUND, Act.CORRECTED, Act.ADDED_TIME, Act.AWARDED_GAME, *ENDING_A_MATCH)
"""These acts of a judge are in a game's log as the inputs that carry them out, and never as notices."""


def _asked(question: Asked) -> tuple[Seat, int]:
    return question.player, question.number


def _has_own_particulars(made: e.MotionMade) -> bool:
    """A motion is put into words by its particulars, and carried out by its kind."""
    given = {
        e.Motion.TAKEBACK: made.back is not None,
        e.Motion.REMOVE: made.seat is not None,
        e.Motion.PAUSE: made.minutes != 0,
        e.Motion.ASSIST: made.card != "",
    }
    return all(present == (made.motion is motion) for motion, present in given.items())


class Conduct:
    """A motion and a vote are a seat's own inputs, so its receipts answer for those."""

    def __init__(self, people: Container[Seat], terms: TableTerms) -> None:
        self.clocks = Clocks()
        self._motions = Motions()
        self._people, self._terms = people, terms
        self._judge_left = False
        """Since a judge last stopped the clocks, they went away, or the call was cancelled in their absence."""

    def see(self, state: State, move: Move) -> None:
        """Before the move is folded."""
        if lack := self._lack(state, move.input, move.at):
            at = BadMove(move.number, lack, msgspec.to_builtins(move.input))
            raise Finding(f"move {move.number}: its input needs {lack}, and the log shows otherwise", at)
        self.clocks.add(move)
        self._motions.add(move)
        match move.input:
            case Notice(Judging(act=Act.WENT_AWAY | Act.CANCELLED)):
                self._judge_left = True
            case Notice(e.Paused(judge=judge)) if judge:
                self._judge_left = False

    def _lack(self, state: State, input: Input, at: int) -> str | None:
        clocks, terms = self.clocks, self._terms
        if state.history.this_game(e.BackupRestored):
            ends = isinstance(input, Decide) and input.why is Decision.NO_RESULT
            return None if ends or isinstance(input, Notice | Recover) else "a game that no restore has ended"
        match input:
            case Answer(seat, prompt) if not state.waiting or (seat, prompt) != _asked(state.waiting):
                return "that question to be open"
            case Answer(seat) | Repeat(seat) | ByHand(seat) | SetStops(seat) if self._is_early(seat):
                return "the clocks to have been set"
            case Answer() | Repeat() | ByHand() if clocks.pause_ends is not None:
                return "a game that is not paused"
            case SetStops(seat) if clocks.pause_ends is not None and state.waiting and state.waiting.player == seat:
                return "a game that is not paused"
            case Rewind(to, int(seat)):
                agreed = self._carried(e.Motion.TAKEBACK, player=seat, to=to) and not self._motions.overtaken
                return None if agreed else "a takeback that the players agreed to"
            case Forfeit(seat, Forfeiture.CLOCK):
                fallen = clocks.running == seat and (falls := clocks.flag_falls) is not None and falls <= at
                return None if fallen else "a clock that has run out"
            case Forfeit(seat, Forfeiture.ABSENCE):
                if not (self._carried(e.Motion.REMOVE, seat=seat) and seat in clocks.absent):
                    return "a vote to remove a disconnected player"
                return "a game with no clocks and no pause" if terms.clocks or clocks.running is None else None
            case Forfeit(seat, Forfeiture.SILENCE):
                if terms.clocks or not self._carried(e.Motion.REMOVE, seat=seat):
                    return "a vote to remove that player, in a game with no clocks"
                waited = clocks.running == seat and max(at, clocks.at) - clocks.waiting_since >= PATIENCE
                return None if waited else "a question that has long gone unanswered"
            case Decide(_, why, "") if why in _AGREED:
                return None if self._carried(_AGREED[why]) else "the players' agreement"
            case Rewind(_, "") | Correct(judge="") | Decide(judge="") | Notice(e.TimeAdded(judge="")):
                return "a judge's name"
            case Notice(e.TimeAdded(amount=amount)) if amount <= 0:
                return "an amount that adds time"
            case Assist(card):
                return None if self._carried(e.Motion.ASSIST, card=card) else "the players' agreement"
            case Notice(e.Paused(minutes, "")):
                return None if self._carried(e.Motion.PAUSE, minutes=minutes) else "a pause that the players agreed to"
            case Notice(e.Resumed() as resumed) if self._needs_consent(resumed, at):
                return None if self._carried(e.Motion.RESUME) else "the players' agreement"
            case Notice(e.ClocksSet()) if clocks.setting:
                return "clocks that have not been set before"
            case Notice(e.ClocksSet(left, increment)) if (left, increment) != (terms.clocks, terms.increment):
                return "the clocks that the host committed to"
            case ByHand() if not (terms.assisted or state.history.this_game(CardAssisted)):
                return "a table that allows manual steps"
            case Notice(e.MotionMade() as made) if not self._is_put_to_all(state, made):
                return "a person who asks all the others"
            case Notice(e.MotionMade() as made) if not _has_own_particulars(made):
                return "a motion with only the particulars of its own kind"
            case Notice(e.Voted(yes=True)) if self._motions.outlived:
                return "a motion that has not lapsed"
            case Notice(Judging(act=act)) if act in _NEVER_NOTICES:
                return "to be the act itself, not a notice of it"
        return None

    def _is_early(self, seat: Seat) -> bool:
        return bool(self._terms.clocks) and not self.clocks.setting and seat in self._people

    def _needs_consent(self, resumed: e.Resumed, at: int) -> bool:
        """A judge's stop also ends in their name, or once they have left. No judge ends the players' own pause."""
        if resumed.stop:
            return not (resumed.judge or self._judge_left)
        return (self.clocks.pause_ends or 0) > at

    def _carried(self, motion: e.Motion, /, **terms: object) -> bool:
        made = self._motions.open
        if made is None or made.motion is not motion or self._motions.awaiting:
            return False
        return all(getattr(made, name) == value for name, value in terms.items())

    def _is_put_to_all(self, state: State, made: e.MotionMade) -> bool:
        """Only those who are connected vote on a removal, and the log does not show a short absence."""
        people = {player.seat for player in state.players if player.seat in self._people and not player.lost}
        return made.player in people and (made.motion is e.Motion.REMOVE or people <= {made.player, *made.voters})
