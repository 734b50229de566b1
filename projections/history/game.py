from domain.events import game as e
from domain.events.shortcuts import Interruption, LoopAdvanced, LoopBegan, LoopEnded
from projections.history import by_hand, judging  # noqa: F401 (they register their events)
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, counted, say
from projections.view import Topic

# A concession is told with the loss that it brings: that is stated again after a return, so its line is never undone.
untold(
    e.CardsPinned,
    e.StopsSet,
    e.RandomnessUsed,
    e.Asked,
    e.Conceded,
    e.Forfeited,
    e.LoopSuspected,
    e.Omitted,
    LoopAdvanced,
)

_RETURNS = {
    e.Reason.CANCELLED: "cancels",
    e.Reason.ILLEGAL: "cannot finish that action, and it is undone",
    e.Reason.ENGINE_CHANGED: "goes back to the last priority, because the rules engine has changed",
    e.Reason.TAKEBACK: "takes back, with everyone's consent",
    e.Reason.JUDGE: "rewinds the game",
    e.Reason.FAULT: "goes back to the last priority, because the rules engine failed",
}
_INTERRUPTIONS = {
    None: "",
    Interruption.RESPONSE: ", because another player has acted",
    Interruption.DIFFERENCE: ", because something is different",
    Interruption.BUDGET: ", because that is all that one move may do",
}
_FORFEITS = {
    e.Forfeiture.CLOCK: " runs out of time and loses the game",
    e.Forfeiture.ABSENCE: " is away, and is voted out of the game",
}


@tells(Topic.GAME)
def game_created(viewed: ViewedState, event: e.GameCreated) -> Sentence:
    return say(*viewed.names(range(len(event.players))), " sit down to play")


@tells(Topic.GAME)
def forked(viewed: ViewedState, event: e.Forked) -> Sentence:
    players = viewed.names(range(len(event.names)))
    return say(*players, " play on from here in a new game. What nobody knew of the libraries is shuffled anew")


@tells(Topic.GAME)
def loop_began(viewed: ViewedState, event: LoopBegan) -> Sentence:
    return say(viewed.name(event.player), f" sets out to repeat a loop {counted(event.times, 'time')}")


@tells(Topic.GAME)
def loop_ended(viewed: ViewedState, event: LoopEnded) -> Sentence:
    why = _INTERRUPTIONS[event.interruption]
    return say(viewed.name(event.player), f"'s loop ends after {counted(event.rounds, 'round')}{why}")


@tells(Topic.GAME)
def starting_player_chosen(viewed: ViewedState, event: e.StartingPlayerChosen) -> Sentence:
    if event.by == event.player:
        return say(viewed.name(event.player), " goes first")
    return say(viewed.name(event.by), " has ", viewed.name(event.player), " go first")


@tells(Topic.GAME)
def mulligan_taken(viewed: ViewedState, event: e.MulliganTaken) -> Sentence:
    return say(viewed.name(event.player), " takes a mulligan")


@tells(Topic.GAME)
def hand_kept(viewed: ViewedState, event: e.HandKept) -> Sentence:
    return say(viewed.name(event.player), " keeps their hand")


@tells(Topic.GAME)
def returned(viewed: ViewedState, event: e.Returned) -> Sentence:
    nobody = f"Judge {event.judge}" if event.judge else "The game"
    return say(nobody if event.player is None else viewed.name(event.player), f" {_RETURNS[event.reason]}")


@tells(Topic.GAME)
def player_lost(viewed: ViewedState, event: e.PlayerLost) -> Sentence:
    for forfeit in viewed.state.history.this_game(e.Forfeited):
        if forfeit.player == event.player:
            return say(viewed.name(event.player), _FORFEITS[forfeit.why])
    if viewed.state.players[event.player].conceded:
        return say(viewed.name(event.player), " concedes")
    return say(viewed.name(event.player), f" loses the game (CR {event.rule})" if event.rule else " loses the game")


@tells(Topic.GAME)
def tokens_withheld(viewed: ViewedState, event: e.TokensWithheld) -> Sentence:
    amount = counted(event.amount, "token") if event.amount < 10**9 else "a billion tokens or more"
    return say("The battlefield is at this server's limit, so ", viewed.name(event.player), f" goes without {amount}")


@tells(Topic.GAME)
def game_ended(viewed: ViewedState, event: e.GameEnded) -> Sentence:
    if event.decision is e.Decision.AGREED_DRAW:
        return say("The players agree to a draw")
    if event.decision is e.Decision.NO_RESULT:
        return say(f"Judge {event.judge} ends the game" if event.judge else "The game ends", " with no result")
    if event.decision is e.Decision.AWARD:
        ruling = ("awards the game to ", *viewed.names(event.winners)) if event.winners else ("rules the game a draw",)
        return say(f"Judge {event.judge} ", *ruling)
    if not event.winners:
        return say("The game is a draw")
    return Sentence((), [viewed.name(seat) for seat in event.winners], (" wins the game",), (" win the game",))


@tells(Topic.GAME)
def game_restarted(viewed: ViewedState, event: e.GameRestarted) -> Sentence:
    return say("The game restarts, and ", viewed.name(event.player), " goes first")
