"""The words on the cards: absurd statements and their denials, drawn from a grammar by a seed."""

from p2pliar.games.lair.texts.draw import MOST_PAIRS, PairText, Texts, draw_texts, longest_pair

__all__ = ["MOST_PAIRS", "PairText", "Texts", "draw_texts", "longest_pair"]
