"""Seeded games on real lists. Their digests leave out how events are stored, so a new format does not change them."""

from collections import defaultdict
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from random import Random

from msgspec import Struct, json

from domain.cards.formats import DeckFormat
from domain.events.inputs import Answer
from domain.state.state import State
from projections.viewer import Viewer
from server.bots.random_policy import RandomPolicy
from server.cards.playable_deck import PlayableDeck
from server.protocol.prompts import wire_prompt
from server.system.cores import map_on_all_cores
from server.system.errors import Unusable
from server.tools.simulation import begin, load_deck

RECORDED = Path(__file__).with_name("games.jsonl")
DUELS, PODS, LAST_TURN = 280, 20, 30
MOST_MOVES = 1500
"""A random player can use a free ability for ever."""


class Game(Struct, frozen=True):
    seed: int
    lists: tuple[str, ...]
    play: str = ""
    """A digest of each question, its answer and the position then."""
    shown: str = ""
    """A digest of the prompts, patches and history that the first seat was sent."""


def recorded() -> list[Game]:
    return json.Decoder(Game).decode_lines(RECORDED.read_bytes())


def record(folder: Path) -> None:
    """A duel is between two lists of one folder, so that a large folder does not crowd out the others."""
    duellists, commanders, random = defaultdict[Path, list[str]](list), list[str](), Random(0)
    for path in sorted(folder.rglob("*.txt")):
        with suppress(Unusable):
            _deck(path, commander := _has_commander(path))
            (commanders if commander else duellists[path.parent]).append(path.relative_to(folder).as_posix())
    pools = [names for names in duellists.values() if len(names) >= 20]
    seats = [random.sample(random.choice(pools), 2) for _ in range(DUELS)]
    seats += [random.sample(commanders, 4) for _ in range(PODS)]
    games = _play_all(folder, [Game(seed, tuple(lists)) for seed, lists in enumerate(seats)])
    RECORDED.write_bytes(json.Encoder().encode_lines(games))


def differences(folder: Path, games: list[Game]) -> list[str]:
    return [
        f"game {then.seed} of {', '.join(then.lists)} is {'shown' if now.play == then.play else 'played'} otherwise"
        for then, now in zip(games, _play_all(folder, games), strict=True)
        if now != then
    ]


def _play_all(folder: Path, games: list[Game]) -> list[Game]:
    return list(map_on_all_cores(partial(_play, folder), games, chunk=15))


def _has_commander(path: Path) -> bool:
    with suppress(Unusable):
        return bool(_deck(path, True).commanders)
    return False


@cache
def _deck(path: Path, commander: bool) -> PlayableDeck:
    return load_deck(str(path), DeckFormat.COMMANDER if commander else None)


def _play(folder: Path, game: Game) -> Game:
    recording = begin([_deck(folder / name, len(game.lists) > 2) for name in game.lists], game.seed)
    engine, state, bot, viewer = recording.engine, recording.engine.state, RandomPolicy(Random(game.seed)), Viewer(0)
    play, shown = sha256(), sha256()
    while (prompt := engine.prompt) and state.waiting and state.turn <= LAST_TURN and len(recording.moves) < MOST_MOVES:
        update, picks = viewer.advance(state), bot.decide(prompt)
        shown.update(json.encode((update, wire_prompt(prompt, state, viewer) if prompt.seat == 0 else None)))
        play.update(json.encode((prompt.seat, prompt.purpose, picks, _position(state))))
        recording.apply(Answer(prompt.seat, state.waiting.number, picks))
    play.update(json.encode((state.winners, _position(state))))
    return Game(game.seed, game.lists, play.hexdigest()[:12], shown.hexdigest()[:12])


def _position(state: State) -> object:
    players = [(player.life, len(player.library)) for player in state.players]
    ids = [*state.battlefield, *state.stack, *state.exile]
    ids += [id for player in state.players for id in (*player.hand, *player.graveyard)]
    objects = [
        (obj.zone, obj.now.name, obj.controller, obj.now.power, obj.now.toughness, obj.tapped, obj.counters)
        for obj in map(state.object, ids)
    ]
    return state.turn, state.step, players, objects
