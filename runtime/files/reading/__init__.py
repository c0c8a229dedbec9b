"""The one place where users' files become texts, rows and words."""
