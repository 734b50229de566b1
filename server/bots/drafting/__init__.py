"""Bots for Limited: what they think of a card, which they pick, and the deck that they build."""
