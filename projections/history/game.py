from operator import itemgetter

from domain.events import game as e
from domain.events.shortcuts import Interruption, LoopAdvanced, LoopBegan, LoopEnded
from domain.events.turn import StepBegan, TurnBegan
from projections.commanders import commanders
from projections.history import by_hand, judging  # noqa: F401 (they register their events)
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, counted, joined, say, step_name
from projections.view import Mention, Topic, Words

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
    e.Reason.FAULT: "goes back to the last priority, because the rules engine failed",
}
_INTERRUPTIONS = {
    None: "",
    Interruption.RESPONSE: ", because another player has acted",
    Interruption.DIFFERENCE: ", because something is different",
    Interruption.BUDGET: ", because that is all that one move may do",
}
_LOSSES = {
    "704.5a": ", with no life left",
    "704.5b": ", having had to draw from an empty library",
    "704.5c": ", with ten or more poison counters",
}
_TEAM_LOSSES = {
    "704.6a": ", with no life left",
    "704.6b": ", with too many poison counters between them",
    "810.8a": " along with their teammate",
    "810.8b": " along with their teammate",
}
_DRAWS = {
    "104.4a": ", as all who were left lost at once",
    "104.4b": ", as nobody can stop a loop",
    "104.4d": ", as both teams lost at once",
}
_FORFEITS = {
    e.Forfeiture.CLOCK: " runs out of time and loses the game",
    e.Forfeiture.ABSENCE: " is away, and is voted out of the game",
    e.Forfeiture.SILENCE: " does not answer, and is voted out of the game",
}


@tells(Topic.GAME)
def game_created(viewed: ViewedState, event: e.GameCreated) -> Sentence:
    if viewed.state.has_teams:
        return say(*viewed.team(0), " sit down to play against ", *viewed.team(len(event.players) - 1))
    return say(*viewed.names(range(len(event.players))), " sit down to play")


@tells(Topic.GAME)
def forked(viewed: ViewedState, event: e.Forked) -> Sentence:
    before = viewed.state.history.this_game(e.GameCreated)[0].players
    earlier = [fork.names for fork in viewed.state.history.this_game(e.Forked) if fork.n < event.n]
    names = earlier[-1] if earlier else [player.name for player in before]
    seats: list[Words] = [
        (viewed.name(seat),) if new == old else (viewed.name(seat), " (in place of ", Mention(old), ")")
        for seat, (old, new) in enumerate(zip(names, event.names, strict=True))
    ]
    return say(*joined(seats), " play on from here in a new game. What nobody knew of the libraries is shuffled anew")


@tells(Topic.GAME)
def loop_began(viewed: ViewedState, event: LoopBegan) -> Sentence:
    return say(viewed.name(event.player), f" sets out to repeat a loop {counted(event.times, 'time')}")


@tells(Topic.GAME)
def loop_ended(viewed: ViewedState, event: LoopEnded) -> Sentence:
    why = _INTERRUPTIONS[event.interruption]
    return say(viewed.name(event.player), f"'s loop ends after {counted(event.rounds, 'round')}{why}")


@tells(Topic.GAME)
def starting_player_chosen(viewed: ViewedState, event: e.StartingPlayerChosen) -> Sentence:
    if event.by in viewed.state.team(event.player):
        return say(*viewed.team_does(event.player, " goes first", " go first"))
    return say(viewed.name(event.by), " has ", *viewed.team(event.player), " go first")


@tells(Topic.GAME)
def mulligan_taken(viewed: ViewedState, event: e.MulliganTaken) -> Sentence:
    return say(viewed.name(event.player), " takes a mulligan")


@tells(Topic.GAME)
def hand_kept(viewed: ViewedState, event: e.HandKept) -> Sentence:
    return say(viewed.name(event.player), " keeps their hand")


@tells(Topic.GAME)
def returned(viewed: ViewedState, event: e.Returned) -> Sentence:
    if event.reason is e.Reason.JUDGE:
        return say("Judge ", Mention(event.judge), " rewinds the game to ", *_time_of(viewed, event.to))
    who = "The game" if event.player is None else viewed.name(event.player)
    if event.reason is e.Reason.TAKEBACK:
        return say(who, " takes the game back to ", *_time_of(viewed, event.to), ", with everyone's consent")
    return say(who, f" {_RETURNS[event.reason]}")


def _time_of(viewed: ViewedState, event: int) -> Words:
    history = viewed.state.history
    turn = next((began for began in reversed(history.this_game(TurnBegan)) if began.n <= event), None)
    step = next((began for began in reversed(history.this_game(StepBegan)) if began.n <= event), None)
    if turn is None or step is None:
        return ("before the first turn",)
    return *viewed.team(turn.player), f"'s {step_name(step.step)} in turn {turn.turn}"


@tells(Topic.GAME)
def player_lost(viewed: ViewedState, event: e.PlayerLost) -> Sentence:
    for forfeit in viewed.state.history.this_game(e.Forfeited):
        if forfeit.player == event.player:
            return say(viewed.name(event.player), _FORFEITS[forfeit.why])
    if viewed.state.players[event.player].conceded:
        return say(viewed.name(event.player), " concedes")
    if why := _TEAM_LOSSES.get(event.rule):
        return Sentence((), [viewed.name(event.player)], (f" loses the game{why}",), (f" lose the game{why}",))
    return say(viewed.name(event.player), " loses the game", *_why_lost(viewed, event))


def _why_lost(viewed: ViewedState, event: e.PlayerLost) -> Words:
    dealt = [
        (tally.count, commander.owner, commander.card)
        for commander in (commanders(viewed.state, viewed.sight) if event.rule == "704.6c" else ())
        for tally in commander.damage
        if tally.of.seat == event.player
    ]
    if dealt:
        amount, owner, card = max(dealt, key=itemgetter(0))
        return f", having taken {amount} combat damage from ", viewed.name(owner), "'s commander, ", card
    if event.rule in _LOSSES:
        return (_LOSSES[event.rule],)
    return (" to ", source) if (source := viewed.resolving(event)) else ()


@tells(Topic.GAME)
def tokens_withheld(viewed: ViewedState, event: e.TokensWithheld) -> Sentence:
    amount = counted(event.amount, "token") if event.amount < 10**9 else "a billion tokens or more"
    return say("The battlefield is at this server's limit, so ", viewed.name(event.player), f" goes without {amount}")


@tells(Topic.GAME)
def game_ended(viewed: ViewedState, event: e.GameEnded) -> Sentence:
    if event.decision is e.Decision.AGREED_DRAW:
        return say("The players agree to a draw")
    if event.decision is e.Decision.NO_RESULT:
        return say(
            *(("Judge ", Mention(event.judge), " ends the game") if event.judge else ("The game ends",)),
            " with no result",
        )
    if event.decision is e.Decision.AWARD:
        ruling = ("awards the game to ", *viewed.names(event.winners)) if event.winners else ("rules the game a draw",)
        return say("Judge ", Mention(event.judge), " ", *ruling)
    if not event.winners:
        return say(f"The game is a draw{_DRAWS.get(event.rule, '')}")
    if event.rule == "104.2b" and (source := viewed.resolving(event)):
        return say(*viewed.team_does(event.winners[0], " wins the game with ", " win the game with "), source)
    return Sentence((), [viewed.name(seat) for seat in event.winners], (" wins the game",), (" win the game",))


@tells(Topic.GAME)
def game_restarted(viewed: ViewedState, event: e.GameRestarted) -> Sentence:
    return say("The game restarts, and ", *viewed.team_does(event.player, " goes first", " go first"))
