"""What a bot is: something that answers its seat's prompts from what a person in that seat would be sent."""

from typing import Protocol

from msgspec.structs import replace

from domain.engine import prompts as rules
from domain.engine.prompts import Picks
from domain.events.values import EVERY_STOP
from projections.view import TableView
from server.protocol.prompts import WirePrompt

BOT_STOPS = replace(EVERY_STOP, pass_when_idle=True)
MAX_DECISIONS_A_TURN = 1000
"""Past this a bot is going round in circles, and takes the defaults, which pass."""


class Bot(Protocol):
    """A restart makes a new one in mid-game, so a bot must not depend on what it remembers."""

    def decide(self, prompt: WirePrompt, view: TableView) -> Picks:
        """A legal answer. The view is shared: read it only."""


def legal_declaration(prompt: rules.Declare, picks: Picks) -> Picks:
    """These picks, or the default if they break a constraint. Under a quota, the default with those that still fit."""
    if not prompt.fault(picks):
        return picks
    kept = prompt.default
    for pair in zip(picks[::2], picks[1::2], strict=True) if prompt.restrictions else ():
        if not prompt.fault(kept + pair):
            kept += pair
    return kept
