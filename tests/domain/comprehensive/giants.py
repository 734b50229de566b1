"""Two teams of two. `you` and `mate` go first, against `foe` and `other`."""

from domain.events.terms import Purpose

BOOK = "Book of Teams"


def giants(table, you="", mate="", foe="", other="", **options):
    return table(life=30, team_size=2, you=you, mate=mate, foe=foe, other=other, **options)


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
