"""Which version of the rules made each move, and what each version at hand says of the moves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec import DecodeError, Struct

from domain.events.game import GameEnded
from domain.events.inputs import Notice
from domain.events.move import Move
from domain.events.table import RulesChanged
from projections.history.sentences import counted
from server.audit.findings import BadMove, Finding, Unverifiable, UnverifiedMoves
from server.audit.integrity import Envelope
from server.audit.rerun import misses
from server.trust.chain import stored_notice
from server.trust.rules_version import FIRST_RELEASE, RULES_VERSION, is_digest, release_name, same_rules
from server.trust.tape import parse

_RUNS_NAMED = 12
_UPGRADE = RulesChanged.__struct_config__.tag


@dataclass
class Opinion:
    """What one version made of the moves."""

    rules: str
    verified: set[int]
    differences: dict[int, Finding] = field(default_factory=dict)


class _Format(Struct):
    version: int = 1


class Versions:
    def __init__(self, envelope: Envelope, moves: Sequence[Move], *, whole: bool) -> None:
        """Unless the moves are `whole`, later ones could not be read."""
        self._sealed = sealed = envelope.seal.rules
        self._ended = bool(moves) and _ends_game(moves[-1])
        self._of: list[tuple[str, ...]] = []
        # Release 0.1.0 did not log an upgrade, so any of the versions that it names may have made any of its moves.
        # Every version since has a digest, so no other name can follow that release's.
        undigested = tuple(rules for rules in sealed if not is_digest(rules))
        current = undigested or sealed[:1]
        self._named = list(current)
        for move in moves:
            self._of.append(current)
            if isinstance(move.input, Notice) and isinstance(change := move.input.event, RulesChanged):
                if not is_digest(change.rules):
                    raise Finding(f"move {move.number} names rules that no release logs", BadMove(move.number))
                current = self._of[-1] = (change.rules,)
                self._named.append(change.rules)
                if len(self._of) == 2:  # The upgrade may have come between the commitment and the first move.
                    self._of[0] += current
        if whole and len(moves) == 1 and len(sealed) == 2 and not undigested and self._ended:
            self._of, self._named = [sealed], list(sealed)  # No notice can follow the end.
        if tuple(self._named) != (sealed if whole else sealed[: len(self._named)]) or FIRST_RELEASE in undigested[:-1]:
            raise Finding("the seal names other versions of the rules than the game's log")

    def may_be_newer(self, unread: Sequence[bytes]) -> bool:
        """Whether a version whose format this one does not know may have written the lines after the last move.

        The seal's word is not enough for that, since a host can sign another afterwards.
        """
        if self._ended or not any(map(_is_unknown, self.later)):
            return False
        if _is_unknown(self._named[-1]):
            return True
        if self._of:
            return _begins_with_upgrade(unread)
        return len(unread) == 1 or _begins_with_upgrade(unread[1:])  # The first move comes before its notice.

    @property
    def later(self) -> tuple[str, ...]:
        """Those that may have made the moves that could not be read."""
        return self._sealed[len(self._named) - 1 :]

    @property
    def all_ours(self) -> bool:
        return all(map(same_rules, self._sealed))

    def check_formats(self, lines: Sequence[bytes]) -> None:
        """Reading a move of the first format drops and merges fields, which must not hide a change to a later one."""
        for number, (rules, line) in enumerate(zip(self._of, lines, strict=False), 1):
            if all(map(is_digest, rules)) and parse(line, _Format, f"move {number}").version == 1:
                raise Finding(f"move {number} has the format of release 0.1.0, which did not make it", BadMove(number))

    def own_opinion(self, key: bytes, moves: Sequence[Move]) -> Opinion:
        opinion = Opinion(RULES_VERSION, set(range(1, len(moves) + 1)))
        for number, finding in misses(key, moves, self._is_ours, first_release=not is_digest(self._sealed[0])):
            opinion.verified.discard(number)
            if finding:
                opinion.differences[number] = finding
                if self._is_ours(number):
                    opinion.verified -= set(range(number, len(moves) + 1))
        return opinion

    def check(self, opinions: Sequence[Opinion]) -> None:
        """Raises the first move that is refuted by the very rules that made it."""
        for number in sorted({number for opinion in opinions for number in opinion.differences}):
            refuting = [opinion for opinion in opinions if number in opinion.differences]
            if all(any(same_rules(rules, each.rules) for each in refuting) for rules in self._of[number - 1]):
                raise next(each for each in refuting if self._may_have_made(each.rules, number)).differences[number]

    def unverified(self, opinions: Iterable[Opinion]) -> list[UnverifiedMoves]:
        verified = set[int]().union(*(opinion.verified for opinion in opinions))
        left = [number for number in range(1, len(self._of) + 1) if number not in verified]
        runs = groupby(enumerate(left), lambda each: (each[1] - each[0], self._of[each[1] - 1]))
        return [UnverifiedMoves((run := list(members))[0][1], run[-1][1], rules) for (_, rules), members in runs]

    def _is_ours(self, number: int) -> bool:
        return all(map(same_rules, self._of[number - 1]))

    def _may_have_made(self, rules: str, number: int) -> bool:
        return any(same_rules(rules, each) for each in self._of[number - 1])


def _ends_game(move: Move) -> bool:
    return any(isinstance(event, GameEnded) for event in move.events)


def _begins_with_upgrade(lines: Sequence[bytes]) -> bool:
    try:
        return bool(lines) and stored_notice(lines[0]) == _UPGRADE
    except (DecodeError, UnicodeError, RecursionError):
        return False


def _is_unknown(rules: str) -> bool:
    return rules != FIRST_RELEASE and not same_rules(rules)


def describe(unverified: Sequence[UnverifiedMoves], own: Opinion) -> Iterator[Unverifiable]:
    """For each other version, the moves that only it can check."""
    for versions in dict.fromkeys(run.rules for run in unverified if not all(map(same_rules, run.rules))):
        runs = [run for run in unverified if run.rules == versions]
        named = [f"{run.first}" if run.first == run.last else f"{run.first}–{run.last}" for run in runs]
        listed = ", ".join(named[:_RUNS_NAMED]) + (", …" if len(named) > _RUNS_NAMED else "")
        count = counted(sum(run.last - run.first + 1 for run in runs), "move")
        maker = " or ".join(release_name(rules) for rules in versions if not same_rules(rules))
        difference = own.differences.get(runs[0].first)
        yield Unverifiable(
            f"these rules do not reproduce {count} ({listed}), which {maker} can check: name its command with --with",
            difference.at if difference else BadMove(runs[0].first),
        )
