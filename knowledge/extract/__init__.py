"""Extracts the catalogue of settings from upstream releases: see docs/catalogue.md."""
