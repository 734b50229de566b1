"""Checks that need real cards: the scenarios that have passed still do, and seeded games go as they did."""
