"""Every screen and dialog, at its emptiest and at its fullest."""

from dataclasses import replace
from functools import partial

from p2pliar.client.cards_state import CardsState
from p2pliar.client.state import Alert, State, TableTerms
from p2pliar.games import spec_of
from tests.p2pliar.standings.screens import SCREENS as HOME_SCREENS
from tests.ui.window import staging
from tests.ui.window.mishaps import MISHAPS
from tests.ui.window.party import PARTY
from tests.ui.window.staging import (
    FRIENDS,
    LONGEST,
    Visitor,
    home_state,
    lobby_state,
    match_state,
    result_state,
    watching,
)
from tests.ui.window.tournaments import TOURNAMENTS
from ui.present.guide.staged_match import StagedMatch

ORIGINAL = (("edition", "original"), ("hand", 8), ("sudden-death", 1))
FULLEST = {"lair": (LONGEST, ORIGINAL), "dice": (LONGEST, ()), "poker": (LONGEST[:2], (("rounds", 6),))}
FEWEST = {"lair": (FRIENDS[:3], ()), "dice": (FRIENDS[:2], ()), "poker": (FRIENDS[:2], (("rounds", 6),))}
UNUSUAL = {option.name: option.values[-1] for option in spec_of("lair").options} | {
    "characters": "own-truths"
}
SENTENCE = f"{LONGEST[0]} signed two different messages for step 41, and both are in the record."
TALK = (
    "Who taught the bot to lie like that?",
    "One more, and then I really am going home.",
    "You said that an hour ago",
)


def busy_home():
    state = home_state(LONGEST, 9, 12)
    return replace(state, resumable=state.past[3])


def doubtful_home():
    state = home_state()
    past = tuple(replace(each, rests_on_minority=bool(each.winners)) for each in state.past)
    return replace(state, past=past)


def busy_table():
    table = staging.table_of(LONGEST, name=LONGEST[0], private=True)
    people = tuple(
        replace(person, new_key=n == 1, carries=n in (3, 4), reachable=n != 2, seated=n < 8)
        for n, person in enumerate(table.people)
    )
    return replace(table, people=people, chat=staging.chat_of(LONGEST, "W" * 300, "骰" * 300, *TALK * 4))


def busy_lobby(**changes):
    return lobby_state("lair", LONGEST[:8], 2, 0, busy_table(), unready=tuple(map(str, range(8))), **changes)


def friendly_lobby():
    table = staging.table_of(FRIENDS[:4], chat=staging.chat_of(FRIENDS[:4], *TALK))
    return lobby_state(table=table)


def busy_match(**changes):
    return replace(match_state("dice", LONGEST, **changes), table=busy_table())


def guided(game):
    visitor = Visitor(as_newcomer(home_state()))
    visitor.app.context.guide = StagedMatch(game, "Ada")
    while not (visitor.app.play and visitor.app.play.lesson):
        visitor.wait(1)
    visitor.wait(1)
    return visitor


def as_newcomer(state):
    return replace(state, settings=replace(state.settings, tutorials_seen=()))


def _with_a_tip(game):
    return Visitor(as_newcomer(match_state(game, FEWEST[game][0])))


def _at_table(game, names, options):
    return Visitor(match_state(game, names, 2, options))


def _after(game, names, options):
    return Visitor(result_state(game, names, options))


def _replaying(game, names, options):
    return Visitor(home_state(replay=staging.replay_of(game, names, options))).press("b")


def _rules(game):
    return Visitor(home_state()).press("f1").click(f"rules/{game}")


SCREENS = {
    **HOME_SCREENS,
    "home-new": lambda: Visitor(home_state(tables=0, matches=0)),
    "home": lambda: Visitor(home_state()),
    "home-full": lambda: Visitor(busy_home()),
    "home-minority": lambda: Visitor(doubtful_home()),
    "home-notices": lambda: Visitor(
        home_state(alerts=(Alert("error", (), SENTENCE * 2, 1, 1), Alert("time-ran-out", number=2)))
    ),
    "settings": lambda: Visitor(busy_home()).click("settings"),
    "bots": lambda: Visitor(home_state()).click("play/lair"),
    "bots-rules": lambda: Visitor(home_state()).click("play/lair").click("setup/rules"),
    "open-table": lambda: Visitor(busy_home()).click("host/poker").click("setup/rules"),
    "connecting": lambda: Visitor(State("connecting", busy="looking")),
    "lobby": lambda: Visitor(friendly_lobby()),
    "lobby-fewest": lambda: Visitor(lobby_state("poker", FRIENDS[:1], 0, 1)),
    "lobby-alone": lambda: Visitor(
        lobby_state("dice", FRIENDS[:1], 3, 0, staging.table_of(FRIENDS[:1], invite=""))
    ),
    "lobby-full": lambda: Visitor(busy_lobby()),
    "lobby-again": lambda: Visitor(
        lobby_state(table=replace(friendly_lobby().table, scores=result_state().table.scores))
    ),
    "lobby-unusual": lambda: Visitor(
        lobby_state(options=UNUSUAL, terms=TableTerms(True, True, 300, False, 8, True))
    ),
    "lobby-onlooker": lambda: Visitor(staging.onlooker_lobby()),
    "lobby-witness": lambda: Visitor(staging.onlooker_lobby(witness=True, terms=TableTerms(witnesses=1))),
    "lobby-guest": lambda: Visitor(busy_lobby(leading=False, ready=True)),
    "lobby-writing": lambda: Visitor(busy_lobby(leading=False, cards=CardsState(needed=16, party=True))),
    "lobby-remarks": lambda: Visitor(busy_lobby()).click("remarks"),
    "phones": lambda: Visitor(friendly_lobby()).press("f3"),
    "people": lambda: Visitor(busy_lobby()).click("people"),
    "dealing": lambda: Visitor(
        match_state("lair", question=None, moments=(), progress=0.4, doing="shuffling the decks")
    ),
    "chat": lambda: Visitor(busy_match()).press("t"),
    "chat-shut": lambda: Visitor(replace(match_state("lair"), table=friendly_lobby().table)),
    "chat-all": lambda: Visitor(busy_match()).click("chat/all"),
    "history": lambda: Visitor(busy_match(prompt=9)).press("h"),
    "verified": lambda: Visitor(match_state()).press("f2"),
    "menu": lambda: Visitor(busy_match()).press("escape"),
    "resign": lambda: Visitor(busy_match()).press("escape").click("menu/resign"),
    "sealed": lambda: Visitor(result_state(winners=(0,), bluffs=(), hands="sealed")),
    "rules-keys": partial(_rules, "keys"),
    "result-watching": lambda: Visitor(watching(result_state("dice"))),
    "result-minority": lambda: Visitor(result_state("lair", FRIENDS[:5], corroborated=False)),
    "result-minority-full": lambda: Visitor(result_state("dice", LONGEST, corroborated=False)),
    **MISHAPS,
    **TOURNAMENTS,
    **PARTY,
}
for _game in FULLEST:
    SCREENS[f"rules-{_game}"] = partial(_rules, _game)
    SCREENS[f"table-{_game}-tip"] = partial(_with_a_tip, _game)
    SCREENS[f"lesson-{_game}"] = partial(guided, _game)
    for _size, _tables in (("fewest", FEWEST), ("full", FULLEST)):
        for _name, _make in (("table", _at_table), ("result", _after), ("replay", _replaying)):
            SCREENS[f"{_name}-{_game}-{_size}"] = partial(_make, _game, *_tables[_game])
