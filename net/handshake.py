"""Turns a connection into an authenticated, encrypted one."""

from collections.abc import Callable
from dataclasses import dataclass

from languages import N_, _
from net.errors import BadBytes, OtherVersion, PrivateTable, Refused
from net.frames import frame
from net.hello import (
    PROOF_SIZE,
    Admission,
    Credentials,
    Hello,
    TableAccess,
    parse_hello,
    parse_preamble,
    parse_verdict,
    preamble,
    proves_secret,
    secret_proof,
)
from net.noise import Cipher, Handshake
from net.stream import Connection

_REFUSALS = {
    Admission.CROWDED: N_("That table has as many guests as it can take. Try again when somebody has left."),
    Admission.BANNED: N_("You were removed from that table. Join another one."),
    Admission.OTHER_TABLE: N_("That player is at another table now. Ask them for a new invite."),
}
NEEDS_INVITE = N_("That table is private. Ask one of its players for the invite, and join with that.")
_STALE_INVITE = N_("That invite is not for the table that is open there now. Ask for a new one.")


@dataclass(frozen=True)
class Secured:
    stream: Connection
    sending: Cipher
    receiving: Cipher
    ours: Hello
    theirs: Hello

    @property
    def rank(self) -> int:
        """Both ends compute the same number, and of two links they keep the higher."""
        return min(self.ours, self.theirs, key=lambda hello: hello.peer).serial


@dataclass(frozen=True)
class Answered:
    """The other end has said who it is. It does not yet know who we are."""

    stream: Connection
    noise: Handshake
    theirs: Hello

    async def complete(self, identity: Credentials, secret: bytes | None) -> Secured:
        ours, hello = identity.hello(self.theirs.table)
        self.stream.write_frame(self.noise.write(secret_proof(secret, "initiator", self.noise.h) + hello))
        sending, receiving = self.noise.split()
        verdict, proof = parse_verdict(receiving.decrypt(await self.stream.read_frame()))
        if verdict in _REFUSALS:
            raise Refused(_(_REFUSALS[verdict]))
        if verdict is Admission.PRIVATE or not proves_secret(proof, secret, "responder", self.noise.h):
            raise PrivateTable(_(_STALE_INVITE if secret else NEEDS_INVITE))
        return Secured(self.stream, sending, receiving, ours, self.theirs)


async def knock(stream: Connection, identity: Credentials) -> Answered:
    prologue = preamble(identity.version)
    noise = Handshake(identity.static, prologue, initiator=True)
    stream.write(prologue + frame(noise.write(b"")))
    version = parse_preamble(await stream.read_preamble())
    if version != identity.version:
        raise OtherVersion(_("That table"), identity.version, version)
    payload = noise.read(await stream.read_frame())
    return Answered(stream, noise, parse_hello(payload, noise.rs))


async def answer(
    stream: Connection, identity: Credentials, table: TableAccess, judge: Callable[[bytes], Admission]
) -> Secured | None:
    """None if the caller was refused, and told why."""
    version = parse_preamble(await stream.read_preamble())
    prologue = preamble(identity.version)
    if version != identity.version:
        stream.write(prologue)
        raise OtherVersion(_("Somebody who tried to join"), identity.version, version)
    noise = Handshake(identity.static, prologue, initiator=False)
    noise.read(await stream.read_frame())
    stream.spoke = True
    ours, hello = identity.hello(table.id)
    stream.write(prologue + frame(noise.write(hello)))

    proven_hash = noise.h
    payload = noise.read(await stream.read_frame())
    theirs = parse_hello(payload[PROOF_SIZE:], noise.rs)
    if theirs.peer == ours.peer:
        raise BadBytes(_("it has our own key"))
    if not proves_secret(payload[:PROOF_SIZE], table.secret, "initiator", proven_hash):
        verdict = Admission.PRIVATE
    else:
        verdict = judge(theirs.peer) if theirs.table == table.id else Admission.OTHER_TABLE
    welcome = verdict is Admission.WELCOME
    proof = secret_proof(table.secret, "responder", noise.h) if welcome else bytes(PROOF_SIZE)
    sending, receiving = noise.split()
    stream.write_frame(sending.encrypt(bytes([verdict]) + proof))
    return Secured(stream, sending, receiving, ours, theirs) if welcome else None
