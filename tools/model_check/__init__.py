"""Checks every way in which one epoch's vote can go among honest members."""
