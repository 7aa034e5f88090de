"""Liar's Lair."""
