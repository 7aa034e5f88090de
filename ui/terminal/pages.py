"""Pages of text that several screens print."""

from p2pliar.client.state import TableState, TableTerms
from p2pliar.games.base import GameSpec
from p2pliar.games.options import values_in_words
from p2pliar.games.values import Options
from ui.present.language import _, series
from ui.present.table.roles import facts_about
from ui.present.table.terms import unusual_terms
from ui.terminal.text import TextLine, Tone, heading


def with_you(name: str, mine: bool) -> str:
    return _("{name} (you)").format(name=name) if mine else name


def rules_page(spec: GameSpec) -> list[TextLine]:
    lines = heading(_("How to play {game}").format(game=_(spec.title)))
    for title, paragraph in spec.summary:
        lines += [TextLine(_(title), Tone.STRONG), TextLine(f"  {_(paragraph)}")]
    return lines


def options_page(spec: GameSpec, options: Options) -> list[TextLine]:
    lines = heading(_("Options of {game}").format(game=_(spec.title)))
    for option in spec.options:
        lines += [
            TextLine(
                f"{option.name}={options[option.name]}  ({values_in_words(option.values)})", Tone.STRONG
            ),
            TextLine(f"  {_(option.meaning)}"),
        ]
    return lines


def terms_lines(spec: GameSpec, options: Options, terms: TableTerms) -> list[TextLine]:
    """All that a player agrees to, with whatever is unusual standing out."""
    usual = [f"{name}={value}" for name, value in options.items() if spec.defaults[name] == value]
    changed = [f"{name}={value}" for name, value in options.items() if spec.defaults[name] != value]
    changed += unusual_terms(terms)
    return [
        *[TextLine(_("House rules: {settings}").format(settings=series(changed)), Tone.WARNING)]
        * bool(changed),
        *[TextLine(_("Usual rules: {settings}").format(settings=series(usual)), Tone.FAINT)] * bool(usual),
    ]


def people_page(table: TableState) -> list[TextLine]:
    lines = heading(_("People"))
    for number, person in enumerate((*table.people, *table.banned), start=1):
        words = _("banned") if person in table.banned else series(facts_about(person))
        lines.append(TextLine(f"{number:>3}. {person.name}  [{person.fingerprint}]  {words}", hang=5))
    return lines


def score_lines(table: TableState) -> list[TextLine]:
    # Translators: one item of "Wins this evening:", as in "Ann 2 of 3".
    said = _("{name} {wins} of {played}")
    scores = series(
        [said.format(name=each.name, wins=each.wins, played=each.played) for each in table.scores]
    )
    return [TextLine(_("Wins this evening: {scores}").format(scores=scores))] if scores else []
