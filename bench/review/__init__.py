"""How good a review is. docs/review.md has the figures."""
