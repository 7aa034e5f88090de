"""Turns elements into pixels, with no display: the window and the screenshots share it."""
