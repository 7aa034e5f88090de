"""Standings from records and archives: `gathering.gather` audits them, and `ranking.season_of` adds up."""
