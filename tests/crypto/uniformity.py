"""A chi-squared test for seeded samples."""

from collections import Counter


def looks_uniform(samples, outcomes):
    """Uniform samples fail about once in 30,000 seeds (four deviations, by Wilson and Hilferty's rule)."""
    counts = Counter(samples)
    expected = counts.total() / outcomes
    chi_squared = sum((count - expected) ** 2 for count in counts.values()) / expected
    variance = 2 / (9 * (outcomes - 1))
    limit = (outcomes - 1) * (1 - variance + 4 * variance**0.5) ** 3
    return len(counts) == outcomes and chi_squared < limit
