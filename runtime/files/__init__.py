"""Users' files in, and tables and exports out."""
