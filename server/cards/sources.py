"""The services that publish card data."""

from enum import StrEnum


class Source(StrEnum):
    SCRYFALL = "scryfall"
    MTGJSON = "mtgjson"

    @property
    def url(self) -> str:
        """Scryfall's list of bulk files, or MTGJSON's file itself."""
        if self is Source.SCRYFALL:
            return "https://api.scryfall.com/bulk-data"
        return "https://mtgjson.com/api/v5/AtomicCards.json.gz"
