from domain.events import game as e
from domain.events.base import Irrevocable
from domain.events.judging import Judging
from domain.events.shortcuts import LoopAdvanced, LoopBegan, LoopEnded
from domain.state.fold.registry import FOLDS, folds, only_history
from domain.state.objects import Player
from domain.state.state import NEVER_GO_BACK, State

only_history(e.HandKept, e.LoopSuspected, e.TokensWithheld, e.Omitted, Judging, LoopBegan, LoopAdvanced, LoopEnded)


@folds
def game_created(state: State, event: e.GameCreated) -> None:
    state.format = event.format
    state.players = [Player(seat, player.name, player.life) for seat, player in enumerate(event.players)]


@folds
def forked(state: State, event: e.Forked) -> None:
    state.random_position = 0
    for player, name in zip(state.players, event.names, strict=True):
        player.name = name


@folds
def cards_pinned(state: State, event: e.CardsPinned) -> None:
    state.cards.update((card.name, card) for card in event.cards)


@folds
def stops_set(state: State, event: e.StopsSet) -> None:
    state.players[event.player].stops = event.stops


@folds
def randomness_used(state: State, event: e.RandomnessUsed) -> None:
    state.random_position = event.position


@folds
def starting_player_chosen(state: State, event: e.StartingPlayerChosen) -> None:
    state.active = event.player


@folds
def mulligan_taken(state: State, event: e.MulliganTaken) -> None:
    state.players[event.player].mulligans += 1


@folds
def asked(state: State, event: e.Asked) -> None:
    state.waiting = event
    state.questions[event.player] = max(event.number, state.questions[event.player])


@folds
def returned(state: State, event: e.Returned) -> None:
    """Folds the surviving events again, into the same State: its objects and players are new ones afterwards."""
    state.undone.update(later.n for later in state.log[event.to : -1] if not isinstance(later, Irrevocable))
    blank = State()
    for name in State.__struct_fields__:
        if name not in NEVER_GO_BACK:
            setattr(state, name, getattr(blank, name))
    for survivor in state.log:
        if survivor.n not in state.undone:
            kind = type(survivor)
            state.history.by_kind[kind].append(survivor)
            if kind is not e.Returned:
                FOLDS[kind](state, survivor)


@folds
def conceded(state: State, event: e.Conceded) -> None:
    state.players[event.player].conceded = True


@folds
def forfeited(state: State, event: e.Forfeited) -> None:
    state.players[event.player].conceded = True


@folds
def player_lost(state: State, event: e.PlayerLost) -> None:
    state.players[event.player].lost = True


@folds
def game_ended(state: State, event: e.GameEnded) -> None:
    state.winners = event.winners
    state.waiting = state.priority = None
