"""What must hold once a simulated match of honest peers has fallen quiet."""

from p2pliar.log.match import Match


def judge(simulator):
    """Asserts the promises, and returns "finished" or the reason for which the match was abandoned."""
    merged = Match(simulator.charter)
    for node in simulator.nodes:
        for entry in node.disk:
            merged.receive(entry)
    matches = [merged, *(node.player for node in simulator.nodes)]
    assert not any(match.status.findings for match in matches), "an honest peer was called a cheat"
    assert len({match.end for match in matches} - {None}) <= 1, "one match has two results"
    living = [node for node in simulator.nodes if node.up]
    stuck = {_why_stuck(simulator, node) for node in living if node.player.end is None}
    if merged.end is None:
        return min(stuck, default="everybody left")
    return _why_abandoned(merged) if merged.end.why.startswith("abandoned") else "finished"


def _why_stuck(simulator, node):
    status = node.player.status
    present = simulator.component(node) & set(status.roster)
    assert len(present) < len(status.roster), f"stuck with every peer there: {status}"
    if not status.begun:
        return "a peer never signed"
    if len(status.roster) < 3:
        return "a peer vanished below three peers"
    assert 2 * len(present) <= len(status.roster), f"a connected majority is stuck: {status}"
    return "no majority"


def _why_abandoned(match):
    assert match.charter.game == "lair"
    departed = match.status.departed
    assert any(leaver.share is None for leaver in departed), "abandoned with every share at hand"
    if match.charter.terms.strict:
        return "a peer vanished from a strict table"
    assert len(departed) > 1, "one departure must not end a match that has escrow"
    return "too many left before a fresh escrow"
