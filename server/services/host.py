"""What all services share."""

from dataclasses import dataclass, field

from server.bots.policy import Policy
from server.bots.thinkers import Thinkers
from server.cards.background_download import BackgroundDownload
from server.lab.deck_tests import DeckTests
from server.rooms.handlers import Handlers
from server.services.deck_checker import DeckChecker
from server.store.commits import Committer
from server.store.outage import Outage
from server.store.store import Store
from server.system.home import home
from server.trust.signing import Signer
from server.work.turns import Turns
from server.work.worker import Worker


@dataclass(eq=False)
class Host:
    store: Store
    signer: Signer
    policy: Policy | None = None
    """If given, it plays in every bot's seat whatever the level, and does not sideboard."""
    bot_pause: float = 0.4
    """Seconds before each move when only bots are left, so that others can follow, and the server is not kept busy."""
    linger: float = 60
    """Seconds that a room stays in memory with nobody in it."""
    decks: DeckChecker = field(default_factory=lambda: DeckChecker(home()))
    public_url: str | None = None
    """Where other people reach this server, with no slash at the end."""
    card_download: BackgroundDownload | None = None
    """Without one, cards come only from the command line."""
    thinkers: Thinkers = field(default_factory=Thinkers)
    reviews: Worker = field(default_factory=lambda: Worker("reviews", low_priority=True))
    set_downloads: Worker = field(default_factory=lambda: Worker("downloads of sets"))
    pairings: Turns = field(default_factory=lambda: Turns(2))
    """Each large round is paired in a process of its own."""
    tests: DeckTests = field(default_factory=DeckTests)
    revocations: int = 0
    """Grows whenever somebody may have been signed out or banned."""
    seed: str | None = None
    """In a simulation, every shuffle and every bot's choice follows from it."""
    committer: Committer = field(init=False)
    outage: Outage = field(init=False)

    def __post_init__(self) -> None:
        self.committer = Committer(self.store)
        self.outage = self.committer.outage

    def expect_bots(self) -> None:
        if self.policy is None:
            self.thinkers.prepare()

    def close(self) -> None:
        """Ends the processes that work for it."""
        self.decks.close()
        self.thinkers.close()
        self.tests.close()
        self.reviews.close()
        self.set_downloads.close()
        if self.card_download:
            self.card_download.close()


in_lobby = Handlers[Host]()
"""These run where the socket is, whatever room it is in."""
