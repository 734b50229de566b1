"""What a visitor does away from any table."""
