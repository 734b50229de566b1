"""How long a table waits for people, in milliseconds. docs/matches.md states these."""

from projections.clocks import PATIENCE
from projections.motions import LAPSES_AFTER

GRACE = 120_000
"""For a disconnected player: before their clock runs or, without clocks, before the others may remove them."""
BLIP = 5_000
"""Without clocks, a shorter disconnection is not worth a line of history."""
SILENCE = PATIENCE
"""Without clocks, for an answer, before the others may remove a player. The last `GRACE` of it is announced."""
STRANGER = 60_000
"""Before the first game, for somebody who came without an invitation and has gone. Their seat is then freed."""
SIDEBOARDING = 180_000
BOT_SIDEBOARDING = 5_000
"""After that, a bot that is all that the match waits for keeps the deck that it has."""
NONCE = 60_000
"""The device that pledged it may be gone, and to wait for ever would let a player stall the match."""
VOTE = LAPSES_AFTER
IDLE = 600_000
"""Before a game without clocks leaves memory, although somebody is at its table."""
EXTRA_TURNS = 900_000
"""For the turns that are played after a round's time has been called."""
