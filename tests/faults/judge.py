"""What must hold once a simulated match of honest peers has come to rest."""

from p2pliar.games.values import is_abandoned
from p2pliar.log.match import Match
from p2pliar.storage.journal import salvage
from p2pliar.table.match.timeouts import CLOCK_GRACE, LEAST_ABSENCE

NAMED_AFTER_WARNING = "an honest peer was named, after losing files and being warned"
VOTED_TWICE = "two results, after a voter lost its files, was warned, voted again and was named"
_MEMORY = 150.0


def judge(world, forgetful=()):
    """Asserts the promises, and returns "finished" or why not. `forgetful` machines have lost files."""
    world.run(lambda: world.charter)
    world.come_to_rest()
    merged = merged_match(world)
    named = [world.machine_of(finding.peer) for finding in merged.status.findings]
    for machine in named:
        assert machine in forgetful and machine.told("going-on-without"), f"{machine.name} was called a cheat"
    results = {
        result[1:]
        for each in world.machines
        for result in each.results
        if result[0] == world.charter.match_id.hex()
    }
    results |= {(merged.end.winners, merged.end.why)} if merged.end and not named else set()
    # No quorum survives a voter who forgets its vote, so there the promise is only that it is named.
    if len(results) > 1 and any("votes" in finding.rule for finding in merged.status.findings):
        return VOTED_TWICE
    assert len(results) <= 1, f"one match has two results: {results}"
    if named:
        return NAMED_AFTER_WARNING
    for wish in world.wishes:
        _check_wish(world, forgetful, *wish)
    waiting = [
        machine for machine in world.machines if machine.result and machine.result.hands == "undecided"
    ]
    stuck = {_why_stuck(world, machine, merged.end is not None) for machine in waiting}
    if merged.end is None:
        return min(stuck, default="everybody left")
    return _why_abandoned(merged) if is_abandoned(merged.end.why) else "finished"


def merged_match(world):
    """From every record that anybody still has."""
    merged = Match(world.charter)
    records = (path for machine in world.machines for path in sorted((machine.path / "records").iterdir()))
    for entry in dict.fromkeys(entry for path in records for entry in salvage(path).entries):
        merged.receive(entry)
    return merged


def _check_wish(world, forgetful, time, wisher, target, why):
    """Nobody is wished out who was running, with a working path to the wisher whenever that was running."""
    missed = [at for at in world.out_of_reach[wisher, target] if time - _MEMORY < at <= time]
    others_first = any(at < time and against is target for at, _, against, _ in world.wishes)
    least = LEAST_ABSENCE if others_first else CLOCK_GRACE if why == "timed-out" else wisher.drop_after
    assert len(missed) >= least / 2 or target.told("seed-lost"), (
        f"{wisher.name} wished {target.name} {why} at {time:.0f} s, who was out of reach for {len(missed)} s"
    )


def _why_stuck(world, machine, decided):
    """Whoever joins after the end rests in the lobby, and so passes no entries on."""
    status = machine.status
    in_lobby = [each for each in world.machines if decided and not each.match]
    joined = [each for each in world.network.component(machine, without=in_lobby) if each.client]
    assert all(each.match for each in joined), "someone came back and stayed in the lobby"
    here = {peer for peer in range(len(world.charter.members)) if world.machine_of(peer) in joined}
    missing = set(status.roster) - here
    assert all(each.result.hands == "undecided" for each in joined), f"{machine.name} never got the result"
    if not status.begun:
        assert len(here) < len(world.charter.members) or any(each.match.me is None for each in joined), (
            "never begun"
        )
        return "a peer never signed"
    assert missing, f"stuck with every peer there: {status}"
    able = status.can_decide(here) if status.voting else all(status.can_drop(here, peer) for peer in missing)
    assert not able, f"a connected quorum is stuck: {status}"
    return "no quorum was left" if status.has_vote else "a peer vanished where nobody can vote"


def _why_abandoned(match):
    assert match.charter.game == "lair" or not match.status.roster, match.end
    if match.charter.terms.strict:
        return "a peer vanished from a strict table"
    return "too many left Lair to rebuild their keys" if match.status.roster else "everybody left"
