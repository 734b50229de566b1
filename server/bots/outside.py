"""Finding somebody's own bot by its import path."""

import sys
from collections.abc import Callable
from pkgutil import resolve_name
from random import Random
from typing import TypeAlias

from server.bots.bot import Bot
from server.bots.policy import Policy
from server.bots.smart import SmartBot
from server.system.errors import Unusable

BotMaker: TypeAlias = Callable[[int, Random], Bot | SmartBot]
"""Makes the bot for a seat in one game."""


def bot_maker(name: str) -> BotMaker:
    """`name` is a policy, or `module:name` of something that makes a bot when it is called with no arguments."""
    if name in list(Policy):
        return Policy(name).bot
    if ":" not in name:
        raise Unusable(f"{name!r} is neither one of {', '.join(Policy)} nor an import path such as my_bots:Rusher")
    if "" not in sys.path:
        sys.path.append("")  # The folder that the command is run in.
    try:
        make = resolve_name(name)
        decides = callable(getattr(make(), "decide", None))
    except Exception as error:
        raise Unusable(f"the bot {name} could not be made: {type(error).__name__}: {error}") from None
    if not decides:
        raise Unusable(f"{name} does not make a bot: what it returns has no method decide(prompt, view)")
    return lambda seat, rng: make()
