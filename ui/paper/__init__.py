"""Liar's Lair on paper: cards, rules and a referee's sheet, as a PDF."""
