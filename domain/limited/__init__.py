"""Limited: how packs are filled and how they are passed (docs/limited.md)."""
