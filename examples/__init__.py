"""The files that `lexc init` starts a project from."""
