"""The morphological type of two-character words, after ACBiMA."""
