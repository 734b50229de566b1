"""Keywords, keyword actions and special card frames, each with its nodes and its rules."""
