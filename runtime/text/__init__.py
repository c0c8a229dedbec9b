"""One spelling for every text, and its cutting into words."""
