"""Modal spells and abilities (CR 700.2)."""

from msgspec.structs import replace

from domain.abilities.amounts import Period
from domain.abilities.effects.flow import Modal
from domain.abilities.node import Amount, Condition, Effect
from domain.abilities.picks import Target
from domain.abilities.scripts import MoreModes
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.syntax import Category, require

Limits = tuple[int, int]
Listed = tuple[tuple[Effect, str], ...]

MODE_COUNT = Category[Limits]("mode count")
MODE_COUNT.add("<integer>", lambda count: (count, count))
MODE_COUNT.add("up to <integer>", lambda count: (0, count))
MODE_COUNT.words({"one or both": (1, 2), "one or more": (1, 99), "any number": (0, 99), "both": (2, 2)})
MODES = Category[Listed]("modes")


@MODES('• <"instructions> [<modes>]')
def _mode(effect: Effect, words: str, rest: Listed | None) -> Listed:
    require("\n" not in words.strip())  # A paragraph after the last mode is for all of them.
    return ((effect, words.strip()), *(rest or ()))


@INSTRUCTIONS("choose <mode count> — \n <modes>")
def _modal(count: Limits, modes: Listed) -> Modal:
    effects, labels = zip(*modes, strict=True)
    return Modal(effects, labels, count[0], min(count[1], len(modes)))


INSTRUCTIONS.add("choose one at random — \n <modes>", lambda modes: replace(_modal((1, 1), modes), at_random=True))


@INSTRUCTIONS("choose one that hasn't been chosen [<:this turn>] (—|.) \n <modes>")
def _fresh(this_turn: str | None, modes: Listed) -> Effect:
    return replace(_modal((1, 1), modes), fresh=Period.THIS_TURN if this_turn else Period.THIS_GAME)


INSTRUCTIONS.add(
    "[<:you may>] choose <mode count> . each mode must target a different player . \n <modes>",
    lambda may, count, modes: replace(_modal(count, modes), apart=True, optional=bool(may)),
)
AGAIN = "you may choose the same mode more than once . \n"


@INSTRUCTIONS(f"choose <mode count> . {AGAIN} <modes>")
def _repeatable(count: Limits, modes: Listed) -> Modal:
    require(count[1] <= 5)
    return replace(_modal(count, modes * count[1]), printed=len(modes))


@INSTRUCTIONS(
    "choose <mode count> . if <condition> [as you cast ~] , [<:you may>] choose <mode count> [instead] . \n <modes>"
)
def _more(count: Limits, condition: Condition, optional: str | None, more: Limits, modes: Listed) -> Effect:
    return replace(_modal(count, modes), more=MoreModes(condition, count[0] if optional else more[0], more[1]))


Category[int]("pawprints").add("{P} [<pawprints>]", lambda more: 1 + (more or 0))
Weighted = tuple[tuple[int, Effect, str], ...]
Category[Weighted]("weighted modes").add(
    '<pawprints> — <"instructions> [<weighted modes>]', lambda *mode: (mode[:3], *(mode[3] or ()))
)


@INSTRUCTIONS(f"choose up to <integer> {{P}} worth of modes . {AGAIN} <weighted modes>")
def _pawprints(total: int, modes: Weighted) -> Effect:
    """CR 700.2i."""
    listed = tuple((effect, f"{'{P}' * weight} — {text.strip()}") for weight, effect, text in modes)
    return replace(_repeatable((0, total), listed), weights=tuple(mode[0] for mode in modes) * total)


@INSTRUCTIONS("choose up to X , where X is <amount> — \n <modes>")
def _up_to_x(x: Amount, modes: Listed) -> Effect:
    return replace(_modal((0, len(modes)), modes), limit=x)


INSTRUCTIONS.add("an opponent chooses one — \n <modes>", lambda modes: replace(_modal((1, 1), modes), by_opponent=True))


@INSTRUCTIONS(f"choose X . {AGAIN} <modes>")
def _x_times(modes: Listed) -> Effect:
    require(not any(effect.contains(Target) for effect, _ in modes))
    return replace(_modal((0, len(modes)), modes), x_times=True)
