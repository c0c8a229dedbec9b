"""The bundled rule packs."""
