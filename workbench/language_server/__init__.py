"""The language server behind `lexc lsp`."""
