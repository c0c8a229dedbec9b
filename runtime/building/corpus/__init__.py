"""From texts to token streams and counts."""
