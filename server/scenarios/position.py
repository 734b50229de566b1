"""Turns a scenario's set-up into the start of a game."""

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.names import name_key
from domain.events.game_rules import USUAL_RULES, GameRules
from domain.events.inputs import Placement, SeatSetup, Start
from domain.events.terms import FIRST_OBJECT_ID, ObjectId, Zone, team_of
from domain.events.values import EVERY_STOP, Card, Characteristics
from domain.oracle.cards import Unsupported
from domain.rules.zones.entering import DOUBLE_FACED
from server.cards.catalogue import Catalogue, UnknownCard
from server.scenarios.resuming import Resumer
from server.scenarios.schema import MOST_CARDS, Commander, Scenario, SetUp, SetUpCard, Stopped, Verdict

STOPS = replace(EVERY_STOP, confirm_payment=True, confirm_choices=True, rare_choices=True)
_HIDDEN = Card("Hidden Card", (Characteristics("Hidden Card"),), ("",))
"""With no type and no mana cost, it can be drawn and discarded but never played (CR 118.6)."""
_LIFE_A_TEAMMATE = 15


class Position(Struct, frozen=True):
    start: Start
    cards: tuple[Card, ...]
    ids: dict[str, ObjectId]
    """The first object that each card with an `id` is."""


def set_up(scenario: Scenario, catalogue: Catalogue) -> Position:
    players = sorted(scenario.players.items())
    entries = [(seat, zone, entry) for seat, (_, player) in enumerate(players) for zone, entry in _entries(player)]
    if sum(entry.count for *_, entry in entries) + len(scenario.cards) > MOST_CARDS:
        raise Stopped(Verdict.ERROR, f"a scenario may have at most {MOST_CARDS:,} cards")
    names = dict.fromkeys((*(entry.card for *_, entry in entries if entry.card), *scenario.cards))
    cards = {name: _card(name, catalogue) for name in names}
    cards |= {"": _HIDDEN} if any(entry.hidden for *_, entry in entries) else {}
    ids = _ids([entry for *_, entry in entries])
    resumer = scenario.resume and Resumer(scenario, scenario.resume, ids)
    if not resumer:
        _require_plain(scenario)
    placements: list[Placement] = []
    for seat, zone, entry in entries:
        card, face = None if entry.kind else cards[entry.card], entry.face
        back = card and card.layout in DOUBLE_FACED and name_key(card.faces[-1].name) == name_key(entry.card)
        if face is None and back and zone is Zone.BATTLEFIELD:
            face = 1
        placed = Placement(seat, zone, card.name if card else "", entry.tapped, face)
        if resumer:
            placed = replace(placed, condition=resumer.condition(entry, seat, zone, card))
        placements += [placed] * entry.count
    teams = ([players[each][1] for each in team_of(seat, scenario.team_size)] for seat in range(len(players)))
    rules = _rules(scenario)
    lives = (_life(team, rules or USUAL_RULES[scenario.format]) for team in teams)
    seats = tuple(SeatSetup(name, life=life, stops=STOPS) for (name, _), life in zip(players, lives, strict=True))
    distinct = {card.name: card for card in cards.values()}
    start = Start(seats, scenario.format, 0, tuple(placements), resumption=resumer.resumption() if resumer else None)
    return Position(replace(start, rules=rules), tuple(distinct.values()), ids)


def _rules(scenario: Scenario) -> GameRules | None:
    """If they are not the usual ones (CR 810.4, 810.11)."""
    size = scenario.team_size
    return replace(USUAL_RULES[scenario.format], life=_LIFE_A_TEAMMATE * size, team_size=size) if size > 1 else None


def _life(team: list[SetUp], rules: GameRules) -> int:
    """As the turn began. Any of a team's players may give its total."""
    if len(given := {player.life for player in team if player.life is not None}) > 1:
        raise Stopped(Verdict.ERROR, "teammates share their life total, but are given different ones")
    return next(iter(given), rules.life) + sum(player.life_lost for player in team)


def _entries(player: SetUp) -> list[tuple[Zone, SetUpCard]]:
    commanders = (replace(entry, commander=entry.commander or Commander()) for entry in player.commanders)
    zones = {
        Zone.LIBRARY: player.library[::-1],
        Zone.HAND: player.hand,
        Zone.GRAVEYARD: player.graveyard,
        Zone.EXILE: player.exile,
        Zone.COMMAND: (*commanders, *player.command),
        Zone.BATTLEFIELD: player.battlefield,
    }
    return [(zone, entry) for zone, entries in zones.items() for entry in entries]


def _ids(entries: list[SetUpCard]) -> dict[str, ObjectId]:
    ids: dict[str, ObjectId] = {}
    first = FIRST_OBJECT_ID
    for entry in entries:
        if entry.id is not None:
            if entry.id in ids or entry.count > 1:
                raise Stopped(Verdict.ERROR, f"the id {entry.id!r} is given to more than one card")
            ids[entry.id] = first
        first += entry.count
    return ids


def _require_plain(scenario: Scenario) -> None:
    for name, player in scenario.players.items():
        for field in (each for each in ("command", "counters", "titles", "life_lost") if getattr(player, each)):
            raise Stopped(Verdict.ERROR, f"{name} has `{field}`, which needs `resume`")
        zones = (player.battlefield, player.hand, player.graveyard, player.exile, player.commanders, player.library)
        for entry in (entry for zone in zones for entry in zone if not entry.is_plain):
            raise Stopped(Verdict.ERROR, f"{entry.card or 'an entry'} of {name} has fields that need `resume`")


def _card(name: str, catalogue: Catalogue) -> Card:
    try:
        return catalogue.card(name)
    except UnknownCard as error:
        raise Stopped(Verdict.UNSUPPORTED, str(error)) from error
    except Unsupported as error:
        raise Stopped(Verdict.UNSUPPORTED, f"{name} is not supported; not understood: {error.text!r}") from error
