"""Finds cards, with the common parts of Scryfall's search syntax."""

from server.cards.search.query import FoundCard, Query

__all__ = ["FoundCard", "Query"]
