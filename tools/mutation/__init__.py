"""Switches off each verification check in turn, to see that a test fails without it."""
