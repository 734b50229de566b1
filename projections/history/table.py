from domain.events import table as e
from projections.history.registry import tells
from projections.history.sentences import Sentence, ViewedState, counted, say
from projections.view import Mention, Topic

_TAKEBACKS = {
    e.Back.ACTION: " asks to take back their last action",
    e.Back.PASS: " asks to take back their last pass",
    e.Back.TURN: " asks to take back this turn",
}
_MOTIONS = {
    e.Motion.DRAW: " offers a draw",
    e.Motion.PAUSE: " asks for a pause",
    e.Motion.RESUME: " asks to go on",
    e.Motion.REMOVE: " asks to remove ",
    e.Motion.ASSIST: " asks to go on by hand with ",
    e.Motion.NO_RESULT: " asks to end the game with no result",
}


def clock_face(milliseconds: int) -> str:
    minutes, seconds = divmod(max(milliseconds, 0) // 1000, 60)
    return f"{minutes}:{seconds:02}"


@tells(Topic.TABLE)
def clocks_set(viewed: ViewedState, event: e.ClocksSet) -> Sentence:
    return say(
        "The clocks start",
        f", with {counted(event.increment // 1000, 'second')} added each turn" if event.increment else "",
    )


@tells(Topic.TABLE)
def time_added(viewed: ViewedState, event: e.TimeAdded) -> Sentence:
    return say(
        "Judge ", Mention(event.judge), " gives ", viewed.name(event.player), f" {clock_face(event.amount)} more"
    )


@tells(Topic.TABLE)
def paused(viewed: ViewedState, event: e.Paused) -> Sentence:
    if event.judge:
        return say("Judge ", Mention(event.judge), " stops the clocks")
    return say(f"The game is paused for {counted(event.minutes, 'minute')}")


@tells(Topic.TABLE)
def resumed(viewed: ViewedState, event: e.Resumed) -> Sentence:
    if event.judge:
        return say("Judge ", Mention(event.judge), " starts the clocks again")
    return say("The clocks start again" if event.stop else "The pause ends")


@tells(Topic.TABLE)
def play_stuck(viewed: ViewedState, event: e.PlayStuck) -> Sentence:
    return say("The rules engine cannot go on, so the clocks stop")


@tells(Topic.TABLE)
def disconnected(viewed: ViewedState, event: e.Disconnected) -> Sentence:
    return say(viewed.name(event.player), " is disconnected")


@tells(Topic.TABLE)
def reconnected(viewed: ViewedState, event: e.Reconnected) -> Sentence:
    return say(viewed.name(event.player), " is back")


@tells(Topic.TABLE)
def server_was_down(viewed: ViewedState, event: e.ServerWasDown) -> Sentence:
    return say("The server was down, and no clock ran")


@tells(Topic.TABLE)
def rules_changed(viewed: ViewedState, event: e.RulesChanged) -> Sentence:
    return say("The server has changed to another version of the rules")


@tells(Topic.TABLE)
def backup_restored(viewed: ViewedState, event: e.BackupRestored) -> Sentence:
    return say("The server was restored from a backup, and this game's cards may no longer be secret")


@tells(Topic.TABLE)
def motion_made(viewed: ViewedState, event: e.MotionMade) -> Sentence:
    words: list[str | Mention] = [viewed.name(event.player)]
    words.append(_TAKEBACKS[event.back] if event.back else _MOTIONS[event.motion])
    if event.seat is not None:
        words.append(viewed.name(event.seat))
    if event.card:
        words.append(Mention(event.card))
    if event.seen:
        words.append(", although hidden cards or random results have been seen since")
    return say(*words)


@tells(Topic.TABLE)
def voted(viewed: ViewedState, event: e.Voted) -> Sentence:
    made = [motion for motion in viewed.state.history.this_game(e.MotionMade) if motion.n < event.n]
    refusal = " withdraws that" if made and made[-1].player == event.player else " declines"
    return say(viewed.name(event.player), " agrees" if event.yes else refusal)


@tells(Topic.TABLE)
def motion_lapsed(viewed: ViewedState, event: e.MotionLapsed) -> Sentence:
    return say("The request lapses")
