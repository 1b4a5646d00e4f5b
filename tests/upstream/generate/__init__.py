"""Seeded config generators. They know nothing of the rules or the catalogue of mqlint."""
