"""Games, tournaments and drafts that go on while servers fail, and the check that nothing seen in them was lost."""
