"""Roundcaller: dice and combat for old-school D&D."""
