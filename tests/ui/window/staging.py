"""States for the window to show, taken from real matches on the open referee, and a client that listens."""

from dataclasses import replace
from functools import cache
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.client import state as client
from p2pliar.client.settings import Settings
from p2pliar.games import spec_of
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from ui.window.app import App
from ui.window.kit.elements import Text, walk

FRIENDS = ("Ada", "Bruno", "Zoë", "Ming", "Imani", "Oskar", "Priya", "Tomás", "Yuki", "Noor")
LONGEST = ("W" * 64, "骰" * 64, "🎲" * 22, *(f"{n} " + "Maximiliana Wolfeschlegel " * 2 for n in range(7)))
FINGERPRINTS = tuple(f"{n}K4M-7QXD-2WRB-H9TF-ZC8N" for n in range(10))
INVITE = "p2pliar1" + "k7q2m9xw4d" * 9
URL = "http://192.0.2.14:4800/"
SETTINGS = Settings(name="Ada", tutorials_seen=("lair", "dice", "poker"))


class Listener:
    """Stands where the client does, and writes down each command."""

    def __init__(self, state):
        self.state = state
        self.commands = []

    def __getattr__(self, name):
        return lambda *values, **named: self.commands.append((name, *values, *named.items()))

    def heard(self, name):
        return [command[1:] for command in self.commands if command[0] == name]


class Visitor:
    """Uses an app as the window does, on a clock of its own."""

    def __init__(self, state):
        self.client = Listener(state)
        self.app = App(self.client)
        self.now = 1000.0
        self.wait(0)
        self.wait(1)

    def wait(self, seconds):
        self.now += seconds
        self.app.refresh(self.now)

    def show(self, state=None, **match):
        state = state or self.client.state
        self.client.state = replace(state, match=replace(state.match, **match)) if match else state
        self.wait(0)

    def control(self, key):
        return self.app.steering.reach.named(key)

    def click(self, key, then=0.5):
        self.app.steering.click(self.control(key).rect.centre)
        self.wait(0)
        self.wait(then)
        return self

    def press(self, *keys):
        for key in keys:
            (self.app.type if len(key) == 1 else self.app.press_key)(key)
            self.wait(0)
        return self

    @property
    def words(self):
        return "\n".join(each.text for each in walk(self.app.elements) if isinstance(each, Text))


@cache
def played(game, seats, options=(), seed=1, open_hands=False):
    """The moments as seat 0 sees them, and each of its prompts with the number of moments before it."""
    spec, whim, prompts = spec_of(game), Random(seed), []
    viewpoint = Viewpoint(open_hands=True) if open_hands else Viewpoint(seat=0)
    referee = OpenReferee(spec, seats, spec.defaults | dict(options), SeededChance(seed), viewpoint)

    def choose(prompt):
        if prompt.seat == 0:
            prompts.append((len(referee.moments), prompt))
        return decide(strategy_of(game, "casual"), prompt, whim)

    referee.play(choose)
    return tuple(referee.moments), tuple(prompts)


def table_of(names, **changes):
    people = tuple(
        client.Person(str(n), name, FINGERPRINTS[n], me=n == 0, leads=n == 0, seated=True)
        for n, name in enumerate(names)
    )
    return replace(client.TableState("Friday night", INVITE, 4800, people=people, url=URL), **changes)


def chat_of(names, *texts):
    speakers = [(1 + n) % len(names) for n in range(len(texts))]
    return tuple(
        client.ChatLine(n, str(speaker), names[speaker], text, mine=speaker == 0)
        for n, (speaker, text) in enumerate(zip(speakers, texts, strict=True))
    )


def home_state(names=FRIENDS, tables=2, matches=4, **changes):
    games, verdicts = (
        ("lair", "dice", "poker"),
        ("valid", "valid", "valid", "incomplete", "cheating", "damaged", None),
    )
    nearby = tuple(
        client.Nearby(
            name, name, games[n % 3], f"invite-{n}", 6, 3 + n % 3, playing=n % 2 == 1, private=False
        )
        for n, name in enumerate(f"{name}’s table" for name in names[1 : 1 + tables])
    )
    past = tuple(
        client.PastMatch(
            f"record-{n}",
            games[n % 3],
            "Friday night",
            names[: 2 if n % 3 == 2 else 5],
            1_790_000_000 - 1900 * n,
            verdicts[n % 7],
            (n % 2,) if n % 7 < 3 else (),
        )
        for n in range(matches)
    )
    settings = replace(SETTINGS, name=names[0])
    return replace(client.State("home", settings, FINGERPRINTS[0], nearby=nearby, past=past), **changes)


def lobby_state(game="lair", names=FRIENDS[:4], bots=1, free=1, table=None, **changes):
    spec = spec_of(game)
    seats = (
        *(client.LobbySeat(name, str(n), ready=n % 3 != 0, me=n == 0) for n, name in enumerate(names)),
        *(client.LobbySeat(f"Bot {n + 1}", "0", "sharp", True) for n in range(bots)),
        *(None,) * free,
    )
    counts = spec.seat_counts(spec.defaults)
    lobby = client.LobbyState(game, spec.defaults, client.TableTerms(), seats, counts, "first", True, True)
    return client.State("lobby", SETTINGS, table=table or table_of(names), lobby=replace(lobby, **changes))


def onlooker_lobby(game="poker", seats=2, *, witness=False, **changes):
    """The first friend has no seat, and the next ones have one each."""
    names = FRIENDS[: seats + 1]
    me, *others = table_of(names).people
    me = replace(me, leads=False, seated=False, watching=True, witness=witness)
    state = lobby_state(game, names, 0, 0, table_of(names, people=(me, *others)), leading=False)
    mine = {
        "seats": state.lobby.seats[1:],
        "seated": witness,
        "witnessing": witness,
        "unready": ("0",) * witness,
    }
    return replace(state, lobby=replace(state.lobby, **mine | changes))


def match_state(game="dice", names=FRIENDS[:4], prompt=1, options=(), seed=1, **changes):
    """At one of seat 0's prompts, with all before it already shown."""
    moments, prompts = played(game, len(names), options, seed)
    count, asked = prompts[min(prompt, len(prompts) - 1)]
    seats = tuple(client.MatchSeat(name, FINGERPRINTS[n], me=n == 0) for n, name in enumerate(names))
    match = client.MatchState(
        "match-1",
        game,
        spec_of(game).defaults | dict(options),
        client.TableTerms(),
        seats,
        0,
        names,
        moments=moments[:count],
        backlog=count,
        question=client.Question(prompt, asked),
        verified=214,
        can_resign=True,
        steps=61,
    )
    return client.State("match", SETTINGS, table=table_of(names), match=replace(match, **changes))


def watching(state):
    seats = tuple(replace(seat, me=False) for seat in state.match.seats)
    return replace(state, match=replace(state.match, me=None, seats=seats, can_resign=False))


def replay_of(game="dice", names=FRIENDS[:4], options=()):
    spec, moments = spec_of(game), played(game, len(names), options, open_hands=True)[0]
    bluffs = tuple(
        client.MarkedBluff(n, bluff) for n, each in enumerate(moments) if (bluff := spec.bluff(each))
    )
    return client.ReplayState(
        "record", game, spec.defaults | dict(options), names, moments, bluffs, "valid", ""
    )


def result_state(game="dice", names=FRIENDS[:4], options=(), **changes):
    moments, replay = played(game, len(names), options)[0], replay_of(game, names, options)
    end = moments[-1].event
    result = client.Result(
        end.winners, end.why, "record", True, hands="open", opened=replay.moments, bluffs=replay.bluffs
    )
    state = match_state(
        game,
        names,
        0,
        options,
        moments=moments,
        backlog=len(moments),
        question=None,
        can_resign=False,
        result=replace(result, **changes),
    )
    scores = tuple(client.Score(name, (n * 2 + 1) % 3, 4, me=n == 0) for n, name in enumerate(names))
    return replace(state, table=table_of(names, scores=scores))
