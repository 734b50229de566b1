"""Verbs, by topic."""

from domain.oracle.grammar.verbs import damage, game, lasting, library, mana, permanents, zones  # noqa: F401
