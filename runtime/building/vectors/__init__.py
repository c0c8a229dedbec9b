"""Word vectors, trained or read, and their closeness to the seeds."""
