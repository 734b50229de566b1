"""The two Workbenches are enchantments with a free ability for each thing that the rules' examples need done."""

from domain.events.terms import Zone


def use(player, words, *answers, at=None):
    """Activates the ability with these words, and resolves only that."""
    benches = ("Workbench", "Second Workbench")
    player.activate(next(bench for bench in benches if player.can_activate(bench, words)), words, *answers, at=at)
    player.table.resolve_top()


def cast(player, card, *answers, at=None):
    """Casts it and empties the stack."""
    player.cast(card, *answers, at=at)
    player.table.resolve()


def newest(player):
    return player.objects(Zone.BATTLEFIELD)[-1]


def name(player, written):
    """Goes on to the choice of a card name, and writes this one in."""
    table = player.table
    table.run(lambda: getattr(table.prompt, "write_in", False))
    table.answer((len(table.prompt.options), *map(ord, written)))
    table.resolve()
