"""Casting spells and activating abilities."""
