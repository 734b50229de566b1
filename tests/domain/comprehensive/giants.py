"""Two teams of two. `you` and `mate` go first, against `foe` and `other`."""

from domain.events.game_rules import GameRules
from domain.events.terms import Purpose

BOOK = "Book of Teams"
IN_TEAMS = GameRules(life=30, team_size=2)


def giants(table, you="", mate="", foe="", other="", life=30, **options):
    return table(life=life, rules=IN_TEAMS, you=you, mate=mate, foe=foe, other=other, **options)


def lives(table):
    return [player.life for player in table.state.players]


def hands(table):
    return [len(player.hand) for player in table.state.players]


def passes(table, times):
    """Who is asked, as so many questions of priority are passed."""
    seats = []
    for _ in range(times):
        assert table.prompt.purpose is Purpose.PRIORITY
        seats.append(table.prompt.seat)
        table.answer()
    return seats
