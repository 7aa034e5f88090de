"""Plays a staged match by the game's own rules, in memory. Nothing is signed, and no record is made."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from itertools import count

from p2pliar.client.settings import Settings
from p2pliar.client.state import MatchSeat, MatchState, Question, Result, State, TableTerms
from p2pliar.games import spec_of
from p2pliar.games.values import Move
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, PlainRow
from ui.present.guide.staging import Staging
from ui.present.language import N_, Phrase, _

_OTHERS = ("Mira", "Otto", "Pia")  # Not translated: names.
_NUMBERS = count()


class GuideLabel(Phrase):
    PRACTICE = N_("Practice match")
    OFFER = N_("Learn in a practice match")
    END = N_("End the guide")
    END_QUESTION = N_("End the guide?")
    END_REASON = N_("It starts from the beginning when you take it again.")
    DONE = N_("You are ready")
    DONE_WORDS = N_(
        "You have made every kind of decision. This match was staged and is not recorded: "
        "at a real table nobody can arrange the deal."
    )


class StagedChance:
    def __init__(self, staging: Staging) -> None:
        self._numbers, self._decks = iter(staging.numbers), list(staging.decks)

    def below(self, bound: int) -> int:
        return next(self._numbers)

    def shuffled(self, rows: Sequence[PlainRow]) -> Sequence[PlainRow]:
        top = (self._decks.pop(0) if len(self._decks) > 1 else self._decks[0]).split()
        return sorted(rows, key=lambda row: (*top, row[0]).index(row[0]))


class StagedMatch:
    def __init__(self, game: str, name: str) -> None:
        self._staging: Staging = import_module(f"{__package__}.{game}").STAGING
        spec, others = spec_of(game), self._staging.others
        options = {**spec.defaults, **self._staging.options}
        seats = (
            MatchSeat(name, "", me=True),
            *[MatchSeat(other, "", "guide") for other in (*_OTHERS, _("Bot")) if other != name][
                : len(others)
            ],
        )
        self._referee = OpenReferee(spec, len(seats), options, StagedChance(self._staging), Viewpoint(0))
        self._run, self._replies = self._referee.run(), [iter(moves) for moves in others]
        self._made = 0
        self.match = MatchState(f"guide-{next(_NUMBERS)}", game, options, TableTerms(), seats, 0)
        self._play_on(None)

    def shown_in(self, state: State) -> State:
        return replace(state, screen="match", match=self.match)

    @property
    def instruction(self) -> str:
        """Empty once the match is over."""
        if self.match.question is None:
            return ""
        cue, view = self._staging.cues[self._made], self.match.question.prompt.view
        return _(cue.words).format(card=cue.card and self._staging.card_words(cue.card, view))

    @property
    def refusal(self) -> str:
        """For a move that is not accepted."""
        return _("That is allowed in a real match, but this one follows a plan. {instruction}").format(
            instruction=self.instruction
        )

    def accepts(self, move: Move) -> bool:
        return self.match.question is not None and self._staging.cues[self._made].accepts(move)

    def answer(self, question: int, index: int) -> None:
        asked = self.match.question
        if asked and asked.id == question and self.accepts(asked.prompt.moves[index]):
            self._made += 1
            self._play_on(index)

    def set_note(self, card: str, text: str) -> None:
        self.match = replace(self.match, notes={**self.match.notes, card: text})

    def seen(self, settings: Settings) -> tuple[str, ...]:
        """What `tutorials_seen` becomes once the end has been shown."""
        return tuple(dict.fromkeys((*settings.tutorials_seen, self.match.game)))

    def _play_on(self, answer: int | None) -> None:
        question = result = None
        try:
            prompt = next(self._run) if answer is None else self._run.send(answer)
            while prompt.seat:
                prompt = self._run.send(prompt.moves.index(next(self._replies[prompt.seat - 1])))
            question = Question(self._made, prompt)
        except StopIteration as stop:
            result = Result(stop.value.winners, stop.value.why, record="")
        self.match = replace(
            self.match, moments=tuple(self._referee.moments), question=question, result=result
        )
