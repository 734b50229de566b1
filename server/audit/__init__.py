"""Checks an archive: its signatures and chain, its shuffles, the rules, and any receipts. See docs/trust.md."""
