from domain.events import table as e
from projections.history.registry import tells
from projections.history.sentences import Scene, Sentence, counted, say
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
def clocks_set(scene: Scene, event: e.ClocksSet) -> Sentence:
    return say(
        "The clocks start",
        f", with {counted(event.increment // 1000, 'second')} added each turn" if event.increment else "",
    )


@tells(Topic.TABLE)
def time_added(scene: Scene, event: e.TimeAdded) -> Sentence:
    return say("Judge ", Mention(event.judge), " gives ", scene.name(event.player), f" {clock_face(event.amount)} more")


@tells(Topic.TABLE)
def paused(scene: Scene, event: e.Paused) -> Sentence:
    if event.judge:
        return say("Judge ", Mention(event.judge), " stops the clocks")
    return say(f"The game is paused for {counted(event.minutes, 'minute')}")


@tells(Topic.TABLE)
def resumed(scene: Scene, event: e.Resumed) -> Sentence:
    if event.judge:
        return say("Judge ", Mention(event.judge), " starts the clocks again")
    return say("The clocks start again" if event.stop else "The pause ends")


@tells(Topic.TABLE)
def play_stuck(scene: Scene, event: e.PlayStuck) -> Sentence:
    return say("The rules engine cannot go on, so the clocks stop")


@tells(Topic.TABLE)
def disconnected(scene: Scene, event: e.Disconnected) -> Sentence:
    return say(scene.name(event.player), " is disconnected")


@tells(Topic.TABLE)
def reconnected(scene: Scene, event: e.Reconnected) -> Sentence:
    return say(scene.name(event.player), " is back")


@tells(Topic.TABLE)
def server_was_down(scene: Scene, event: e.ServerWasDown) -> Sentence:
    return say("The server was down, and no clock ran")


@tells(Topic.TABLE)
def rules_changed(scene: Scene, event: e.RulesChanged) -> Sentence:
    return say("The server has changed to another version of the rules")


@tells(Topic.TABLE)
def backup_restored(scene: Scene, event: e.BackupRestored) -> Sentence:
    return say("The server was restored from a backup, and this game's cards may no longer be secret")


@tells(Topic.TABLE)
def motion_made(scene: Scene, event: e.MotionMade) -> Sentence:
    words: list[str | Mention] = [scene.name(event.player)]
    words.append(_TAKEBACKS[event.back] if event.back else _MOTIONS[event.motion])
    if event.seat is not None:
        words.append(scene.name(event.seat))
    if event.card:
        words.append(Mention(event.card))
    if event.seen:
        words.append(", although hidden cards or random results have been seen since")
    return say(*words)


@tells(Topic.TABLE)
def voted(scene: Scene, event: e.Voted) -> Sentence:
    made = [motion for motion in scene.state.history.this_game(e.MotionMade) if motion.n < event.n]
    refusal = " withdraws that" if made and made[-1].player == event.player else " declines"
    return say(scene.name(event.player), " agrees" if event.yes else refusal)


@tells(Topic.TABLE)
def motion_lapsed(scene: Scene, event: e.MotionLapsed) -> Sentence:
    return say("The request lapses")
