"""Opponents that are made to beat `sharp`, and see only their own seat's view when they play."""
