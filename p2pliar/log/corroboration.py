"""Whether a result rests on most of the table, or could have been made by a minority alone.

The roster shrinks as players go out, so in the end two of six are a majority of it. Named cheats' signatures
count like any others: otherwise a loser could spoil a result by incriminating itself.
"""

from collections.abc import Collection

from p2pliar.log.council import Council
from p2pliar.log.grounds import WISH_REASONS
from p2pliar.log.match import Match
from p2pliar.protocol.entries import Leaver
from p2pliar.referee.joint.steps import majority_of


def corroborated(match: Match) -> bool:
    """False until the match has ended. Late wishes, accepts and seeds can still make it true."""
    if match.end is None:
        return False
    drops = [leaver for leaver in match.status.departed if leaver.why in WISH_REASONS]
    return all(_most_of_charter(match, voters_against(match, drop)) for drop in drops) and all(
        _closing_holds(match, council) for council in match.councils
    )


def voters_against(match: Match, leaver: Leaver) -> tuple[int, ...]:
    """The peers whose wishes dropped a departed peer, and none if it left in any other way.

    Wishes can still be signed at places that play has left behind, so only the place of the vote counts.
    """
    if leaver.why not in WISH_REASONS:
        return ()
    council = next(each for each in reversed(match.councils) if leaver.peer in each.roster)
    assert council.decided is not None
    quorums = match.grounds.quorums_against(council, leaver.peer)
    if council.decided.head in quorums:
        return quorums[council.decided.head]
    promised = council.stopped_at.keys() & quorums
    return quorums[max(promised, key=lambda head: (head.step, head.previous))]


def _closing_holds(match: Match, council: Council) -> bool:
    """True too of a vote that did not close the match."""
    outcome = council.decided
    position = match.chain.position(outcome.head.previous) if outcome else None
    if outcome is None or position is None or not position.closing:
        return True
    signers = match.chain.speakers_before(outcome.head) | council.acceptors(outcome) | match.countersigners
    return _most_of_charter(match, signers) or signers.issuperset(match.council.roster)


def _most_of_charter(match: Match, peers: Collection[int]) -> bool:
    return len(peers) >= majority_of(len(match.charter.members))
