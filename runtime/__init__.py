"""Runs a compiled program. Never imports the compiler or lark."""
