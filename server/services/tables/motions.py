"""What the players can agree on: when each motion is in order, and what carrying it does."""

from abc import ABC, abstractmethod
from typing import ClassVar

from msgspec.structs import replace

from domain.engine.by_hand.assisted import assistable
from domain.engine.takebacks import takeback_point
from domain.events.game import Decision, Forfeiture
from domain.events.inputs import Assist, Decide, Forfeit, Rewind
from domain.events.table import Motion, MotionMade, Paused, Resumed
from server.model.table_facts import Ending, WentAssisted
from server.protocol.fairness import Propose
from server.services.tables.live_game import LiveGame
from server.services.tables.match import Match
from server.services.tables.status import removable_at, silence_ends, takebacks_left
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now

MOST_OF_A_KIND = 10
"""For each player in a game, so that nobody can pester the others. Takebacks have the table's own limit."""

KINDS: dict[Motion, "Kind"] = {}


class Kind(ABC):
    motion: ClassVar[Motion]

    def __init_subclass__(cls) -> None:
        KINDS[cls.motion] = cls()

    def allowed(self, match: Match, game: LiveGame, made: MotionMade) -> None:
        if made.voters and game.motions.made[made.player, made.motion] >= MOST_OF_A_KIND:
            raise Rejected(ErrorCode.FORBIDDEN, f"a player can ask for that {MOST_OF_A_KIND} times in a game")

    def worded(self, match: Match, game: LiveGame, made: MotionMade, request: Propose) -> MotionMade:
        """With its particulars. Raises Rejected if it is out of order."""
        return made

    def stands(self, match: Match, game: LiveGame, made: MotionMade) -> bool:
        return True

    @abstractmethod
    async def carry(self, match: Match, made: MotionMade) -> bool:
        """Whether the move was made."""


class Takeback(Kind):
    motion = Motion.TAKEBACK

    def allowed(self, match: Match, game: LiveGame, made: MotionMade) -> None:
        if takebacks_left(match.table, game, made.player) == 0:
            limit = match.table.settings.takebacks
            cause = f"each player {limit} in a game, and you have asked for yours" if limit else "none"
            raise Rejected(ErrorCode.FORBIDDEN, f"no takeback: this table allows {cause}")

    def worded(self, match: Match, game: LiveGame, made: MotionMade, request: Propose) -> MotionMade:
        if takeback_point(game.state, made.player, request.back) is None:
            raise Rejected(ErrorCode.NOT_NOW, "there is nothing to take back")
        return replace(made, back=request.back)

    def stands(self, match: Match, game: LiveGame, made: MotionMade) -> bool:
        return not game.motions.overtaken

    async def carry(self, match: Match, made: MotionMade) -> bool:
        return await match.play(Rewind(made.to, made.player))


class Draw(Kind):
    motion = Motion.DRAW

    async def carry(self, match: Match, made: MotionMade) -> bool:
        return await match.play(Decide((), Decision.AGREED_DRAW))


class Pause(Kind):
    motion = Motion.PAUSE

    def worded(self, match: Match, game: LiveGame, made: MotionMade, request: Propose) -> MotionMade:
        return replace(made, minutes=request.minutes)

    async def carry(self, match: Match, made: MotionMade) -> bool:
        return await match.notify(Paused(made.minutes))


class Resume(Kind):
    motion = Motion.RESUME

    def worded(self, match: Match, game: LiveGame, made: MotionMade, request: Propose) -> MotionMade:
        if not self.stands(match, game, made):
            raise Rejected(ErrorCode.NOT_NOW, "the game is not paused")
        return made

    def stands(self, match: Match, game: LiveGame, made: MotionMade) -> bool:
        return game.clocks.pause_ends is not None or bool(game.clocks.stopped_by)

    async def carry(self, match: Match, made: MotionMade) -> bool:
        return await match.notify(Resumed(stop=match.live_game().clocks.pause_ends is None))


class Remove(Kind):
    motion = Motion.REMOVE

    def worded(self, match: Match, game: LiveGame, made: MotionMade, request: Propose) -> MotionMade:
        if (seat := request.seat) is None or seat == made.player or (at := removable_at(match, game, seat)) is None:
            cause = "only a disconnected player can be removed, or one who has long not answered"
            raise Rejected(ErrorCode.NOT_NOW, f"{cause}, with no clocks and no pause")
        if at > now():
            raise Rejected(ErrorCode.NOT_NOW, f"that player has {(at - now()) // 1000 + 1} more seconds to come back")
        # Two absent players would otherwise each save the other.
        return replace(
            made, seat=seat, voters=tuple(s for s in made.voters if s != seat and s in match.members.audiences)
        )

    def stands(self, match: Match, game: LiveGame, made: MotionMade) -> bool:
        return made.seat is not None and (at := removable_at(match, game, made.seat)) is not None and at <= now()

    async def carry(self, match: Match, made: MotionMade) -> bool:
        assert made.seat is not None
        game, at = match.live_game(), now()
        silent = game.clocks.running == made.seat and (ends := silence_ends(match, game)) is not None and ends <= at
        why = Forfeiture.SILENCE if silent and made.seat not in game.clocks.absent else Forfeiture.ABSENCE
        with game.as_of(at):
            return await match.play(Forfeit(made.seat, why), ending=Ending.REMOVED)


class Assistance(Kind):
    motion = Motion.ASSIST

    def worded(self, match: Match, game: LiveGame, made: MotionMade, request: Propose) -> MotionMade:
        _check_fault(match)
        if (card := request.card or match.entry.suspect) not in assistable(game.state, made.player):
            raise Rejected(ErrorCode.NOT_NOW, "name a card that you can see and that is not yet played by hand")
        return replace(made, card=card)

    async def carry(self, match: Match, made: MotionMade) -> bool:
        return await match.play(Assist(made.card), WentAssisted())


class NoResult(Kind):
    motion = Motion.NO_RESULT

    def worded(self, match: Match, game: LiveGame, made: MotionMade, request: Propose) -> MotionMade:
        _check_fault(match)
        return made

    async def carry(self, match: Match, made: MotionMade) -> bool:
        """In a longer match, another game is played in its place."""
        last = match.table.settings.best_of == 1
        return await match.play(Decide((), Decision.NO_RESULT), ending=Ending.NO_RESULT if last else Ending.PLAYED)


def _check_fault(match: Match) -> None:
    if not match.at_fault:
        raise Rejected(ErrorCode.NOT_NOW, "that is only for a move on which the rules engine has failed")
