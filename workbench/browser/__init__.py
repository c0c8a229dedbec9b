"""`lexc workbench`: a page that shows a project and edits its files, and the server behind it."""
