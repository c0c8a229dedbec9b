"""The rule author's loop: differences, review sheets and suggestions."""
