"""The review of a game whose match is over: chances, mistakes, luck and "what if". See docs/review.md."""
