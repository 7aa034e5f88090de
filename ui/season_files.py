"""The files that a home screen makes of its standings. What makes them is loaded only when it is wanted."""

from p2pliar.client.season import Season


def recap_of(season: Season) -> bytes:
    from ui.recap.page import recap_page

    return recap_page(season)


def table_of(season: Season) -> bytes:
    from p2pliar.standings.saving import as_csv

    return as_csv(season)
