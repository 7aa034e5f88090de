"""Frames and the verdict ("The record" in docs/protocol.md)."""

from contextlib import suppress

import msgpack

from .charter import CHARTER, LATEST, Later, charter_of
from .corroboration import corroborated
from .encoding import MOST_BYTES, Refused, check_signature, decode, digest, require
from .match import Match
from .votes import NotKept

MAGIC = b"p2pliar record\x00"
HEADER, ENTRY, SEAL = 1, 2, 3


def frames(data):
    """Yields each whole frame's type and payload, and the running checksum before it."""
    checksum, rest = data[: len(MAGIC) + 1], data[len(MAGIC) + 1 :]
    while len(rest) >= 13:
        head, length = rest[:13], int.from_bytes(rest[1:5], "big")
        if head[5:] != digest("record head", checksum, head[:5])[:8]:
            require(not any(rest[5:]))
            return
        require(length <= MOST_BYTES)
        payload, tail = rest[13 : 13 + length], rest[13 + length :]
        following = digest("record frame", checksum, head, payload)
        if tail[:8] != following[:8]:
            require(len(tail) < 8 or not any(tail))
            return
        require(head[0] != SEAL or len(tail) == 8)
        yield head[0], payload, checksum
        checksum, rest = following, tail[8:]


def replay(data):
    """The match that a record holds, and whether the record is sealed."""
    require(data.startswith(MAGIC) and len(data) > len(MAGIC))
    version = data[len(MAGIC)]
    if version > LATEST:
        raise Later
    found = list(frames(data))
    require(found and found[0][0] == HEADER)
    if found[1:] and found[1][0] == ENTRY and is_later(found[1][1]):
        raise Later
    fields, recorder = decode(found[0][1], (CHARTER, 32))
    match = Match(charter_of(fields))
    require(match.charter.version == version)
    for kind, payload, checksum in found[1:]:
        if kind == SEAL:
            check_signature(recorder, "record seal", checksum, payload)
        else:
            require(kind == ENTRY)
            match.keep(payload)
    return match, found[-1][0] == SEAL


def is_later(entry):
    with suppress(ValueError):
        match msgpack.unpackb(entry[64:]):
            case [int(version), *_]:
                return version > LATEST
    return False


def verify(*copies):
    """One answer for the copies of one match ("Several copies"). Raises Later for a later version."""
    replays = []
    for data in copies:
        with suppress(Refused, NotKept):
            replays.append(replay(data))
    if not replays:
        return answer("damaged", None)
    matches = longest(match for match, _ in replays)
    finished_alone = [match for match in matches if match.result]
    entries = [entry for match in matches for entry in match.entries.values()]
    for match in matches:
        for entry in [each for each in entries if each not in match.entries.values()]:
            match.receive(entry)

    charter, named = matches[0].charter, set().union(*(match.cheaters for match in matches))
    cheaters = charter.seats_of(named)
    candidates = finished_alone or [match for match in matches if match.result]
    chosen = choose(candidates, cheaters)
    complete = chosen and not chosen.result.game.abandoned and any(sealed for _, sealed in replays)
    return answer(
        "cheating" if named else "valid" if complete and agree(candidates) else "incomplete",
        charter.id.hex(),
        winners=[seat for seat in chosen.result.game.winners if seat not in cheaters] if chosen else [],
        cheaters=cheaters,
        named=sorted(named),
        corroborated=bool(chosen) and corroborated(chosen),
    )


def answer(verdict, match, **found):
    nothing = {"winners": [], "cheaters": [], "named": [], "corroborated": False}
    return {"verdict": verdict, "match": match} | nothing | found


def longest(matches):
    """In the order of their entries, without those that are just the start of another."""
    by_entries = {tuple(match.entries.values()): match for match in matches}
    return [
        by_entries[entries]
        for entries in sorted(by_entries)
        if not any(other != entries == other[: len(entries)] for other in by_entries)
    ]


def agree(candidates):
    return len({tuple(match.result.game.winners) for match in candidates}) == 1


def choose(candidates, cheaters):
    best = [
        match for match in candidates if set(cheaters).isdisjoint(match.result.game.winners)
    ] or candidates
    best = list(filter(corroborated, best)) or best
    best = [match for match in best if not match.result.game.abandoned] or best
    return best[0] if agree(best) else None
