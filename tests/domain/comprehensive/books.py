"""Most stories here need one plain effect. A Book is an artifact with a free ability for each (tests/cards)."""

from domain.events.terms import ObjectKind


def begin(player, text, *answers):
    """Activates the ability of the player's Book that says `text`, and leaves it on the stack."""
    book = next(name for name in player.battlefield if name.startswith("Book of "))
    player.activate(book, f": {text}", *answers)


def do(player, text, *answers):
    """The same, and it resolves along with whatever it triggers. What was on the stack before stays there."""
    table, below = player.table, len(player.table.state.stack)
    begin(player, text, *answers)
    while len(table.state.stack) > below:
        table.resolve_top()


def resolve(player, card, *answers, way=""):
    player.cast(card, *answers, way=way)
    player.table.resolve()


def tokens(player):
    return [obj for obj in player.objects("battlefield") if obj.kind is ObjectKind.TOKEN]


def newest(player):
    return player.objects("battlefield")[-1]
