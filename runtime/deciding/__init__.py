"""From evidence to entries."""
