from domain.events import game as e
from domain.events.game_rules import USUAL_RULES
from domain.events.judging import Judging
from domain.events.shortcuts import LoopAdvanced, LoopBegan, LoopEnded
from domain.state.fold.registry import folds, only_history
from domain.state.objects import Player
from domain.state.state import NEVER_GO_BACK, State

only_history(e.HandKept, e.LoopSuspected, e.TokensWithheld, e.Omitted, Judging, LoopBegan, LoopAdvanced, LoopEnded)


@folds
def game_created(state: State, event: e.GameCreated) -> None:
    state.rules = event.rules or USUAL_RULES[event.format]
    state.players = [Player(seat, each.name, each.life, event.team_of(seat)) for seat, each in enumerate(event.players)]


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


@folds
def game_restarted(state: State, event: e.GameRestarted) -> None:
    state.former.update(state.objects.items())
    new = State()
    for name in State.__struct_fields__:
        if name not in _OUTLAST_A_RESTART:
            setattr(state, name, getattr(new, name))
    state.active, state.last_regular = event.player, state.primary(event.player - 1)
    entrants = state.history.this_game(e.GameCreated)[0].players
    for seat, old in enumerate(state.players):
        player = state.players[seat] = Player(seat, old.name, old.life if old.lost else entrants[seat].life, old.team)
        player.sideboard, player.stops, player.conceded, player.lost = old.sideboard, old.stops, old.conceded, old.lost


_OUTLAST_A_RESTART = (
    *NEVER_GO_BACK,
    *("snapshot_due", "rules", "cards", "random_position", "players", "former", "turn", "waiting"),
)
