from domain.events import game as e
from projections.history.registry import tells, untold
from projections.history.sentences import Scene, Sentence, say
from projections.view import Topic

# A concession is told with the loss that it brings: that is stated again after a return, so its line is never undone.
untold(e.CardsPinned, e.StopsSet, e.RandomnessUsed, e.Asked, e.Conceded, e.LoopSuspected)

_RETURNS = {
    e.Reason.CANCELLED: "cancels",
    e.Reason.ILLEGAL: "cannot finish that action, and it is undone",
    e.Reason.ENGINE_CHANGED: "goes back to the last priority, because the rules engine has changed",
}


@tells(Topic.GAME)
def game_created(scene: Scene, event: e.GameCreated) -> Sentence:
    return say(*scene.names(range(len(event.players))), " sit down to play")


@tells(Topic.GAME)
def starting_player_chosen(scene: Scene, event: e.StartingPlayerChosen) -> Sentence:
    if event.by == event.player:
        return say(scene.name(event.player), " goes first")
    return say(scene.name(event.by), " has ", scene.name(event.player), " go first")


@tells(Topic.GAME)
def mulligan_taken(scene: Scene, event: e.MulliganTaken) -> Sentence:
    return say(scene.name(event.player), " takes a mulligan")


@tells(Topic.GAME)
def hand_kept(scene: Scene, event: e.HandKept) -> Sentence:
    return say(scene.name(event.player), " keeps their hand")


@tells(Topic.GAME)
def returned(scene: Scene, event: e.Returned) -> Sentence:
    return say("The game" if event.player is None else scene.name(event.player), f" {_RETURNS[event.reason]}")


@tells(Topic.GAME)
def player_lost(scene: Scene, event: e.PlayerLost) -> Sentence:
    if scene.state.players[event.player].conceded:
        return say(scene.name(event.player), " concedes")
    return say(scene.name(event.player), f" loses the game (CR {event.rule})" if event.rule else " loses the game")


@tells(Topic.GAME)
def game_ended(scene: Scene, event: e.GameEnded) -> Sentence:
    if not event.winners:
        return say("The game is a draw")
    return Sentence((), [scene.name(seat) for seat in event.winners], (" wins the game",), (" win the game",))
