"""Drafts and sealed events."""
