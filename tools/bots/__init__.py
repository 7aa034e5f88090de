"""Trains the bots, and measures how well they play."""
