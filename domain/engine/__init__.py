"""The game in progress: its inputs, its index, its questions, and going back or on from a checkpoint."""
