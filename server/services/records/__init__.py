"""The results of stored games: rows for a spreadsheet, and a player's own record."""
