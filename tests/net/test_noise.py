"""The `noiseprotocol` package plays the other end, from nothing but docs/links.md."""

import asyncio
import secrets

import pytest
from nacl.bindings import crypto_scalarmult_base
from noise.connection import Keypair, NoiseConnection

from crypto.hashing import digest
from crypto.signing import SigningKey
from net.errors import BadBytes, NotATable, PrivateTable
from net.invite import Invite
from net.noise import Handshake, KeyPair
from tests.net.support import at, in_room, until

PREAMBLE = b"p2pliar\n\0\1"


class Stranger:
    def __init__(self, reader, writer, *, initiator, vouch_for=None):
        self.reader, self.writer = reader, writer
        self.key = SigningKey.generate()
        private = secrets.token_bytes(32)
        self.signature = self.key.sign("handshake", vouch_for or crypto_scalarmult_base(private))
        self.noise = NoiseConnection.from_name(b"Noise_XX_25519_ChaChaPoly_BLAKE2b")
        self.noise.set_as_initiator() if initiator else self.noise.set_as_responder()
        self.noise.set_keypair_from_private_bytes(Keypair.STATIC, private)
        self.noise.set_prologue(PREAMBLE)
        self.noise.start_handshake()

    def hello(self, table):
        return self.key.public + self.signature + table + bytes(8) + (1).to_bytes(8) + bytes(2) + bytes(2)

    def write(self, body):
        self.writer.write(len(body).to_bytes(2) + body)

    async def read(self):
        return await self.reader.readexactly(int.from_bytes(await self.reader.readexactly(2)))

    async def call(self, secret=b"", proof=None):
        self.writer.write(PREAMBLE)
        self.write(self.noise.write_message())
        assert await self.reader.readexactly(10) == PREAMBLE
        table = bytes(self.noise.read_message(await self.read())[96:112])
        proof = proof or digest("table-secret/initiator", secret, self.noise.noise_protocol.symmetric_state.h)
        self.write(self.noise.write_message(proof + self.hello(table)))
        return self.noise.decrypt(await self.read())

    async def answer(self, secret=b""):
        assert await self.reader.readexactly(10) == PREAMBLE
        self.noise.read_message(await self.read())
        self.writer.write(PREAMBLE)
        self.write(self.noise.write_message(self.hello(bytes(range(16)))))
        self.heard = bytes(self.noise.read_message(await self.read()))
        proof = digest("table-secret/responder", secret, self.noise.get_handshake_hash())
        self.write(self.noise.encrypt(b"\0" + proof))

    def send(self, message):
        packet = b"\1" + len(message).to_bytes(4) + message
        for start in range(0, len(packet), 60_000):
            self.write(self.noise.encrypt(packet[start : start + 60_000]))

    async def receive(self):
        plain = b""
        while True:
            while len(plain) < (end := 5 + int.from_bytes(plain[1:5])):
                plain += self.noise.decrypt(await self.read())
            if plain[0] == 1:
                return plain[5:end]
            plain = plain[end:]


async def answering_stranger(room, **quirks):
    arrived = asyncio.get_running_loop().create_future()

    async def serve(reader, writer):
        stranger = Stranger(reader, writer, initiator=False, **quirks)
        arrived.set_result(stranger)
        await asyncio.gather(stranger.answer(), return_exceptions=True)

    return await room.server(serve), arrived


async def exchange(player, stranger):
    there, back = secrets.token_bytes(200_000), secrets.token_bytes(200_000)
    stranger.send(there)
    player.mesh.send(stranger.key.public, back)
    assert await stranger.receive() == back
    await until(lambda: player.received == [there])
    stranger.writer.close()


@in_room
async def test_noiseprotocol_can_call_us(room):
    host = await room.host(private=True)
    secret = host.mesh.invite().secret
    stranger = Stranger(*await room.connection(host.mesh.port), initiator=True)
    verdict = await stranger.call(secret)
    assert verdict == b"\0" + digest("table-secret/responder", secret, stranger.noise.get_handshake_hash())
    await exchange(host, stranger)


@in_room
async def test_we_can_call_noiseprotocol(room):
    address, arrived = await answering_stranger(room)
    guest = await room.guest(at(address))
    assert guest.mesh.table == bytes(range(16))
    await exchange(guest, await arrived)


@in_room
async def test_a_signing_key_that_does_not_vouch_for_the_noise_key_is_refused_in_both_roles(room):
    host = await room.host()
    stranger = Stranger(*await room.connection(host.mesh.port), initiator=True, vouch_for=bytes(range(32)))
    with pytest.raises((EOFError, ConnectionError)):
        await stranger.call()
    assert not host.changes
    address, _ = await answering_stranger(room, vouch_for=bytes(range(32)))
    with pytest.raises(NotATable):
        await room.guest(at(address))


@in_room
async def test_an_impostor_learns_nothing_that_opens_the_private_table(room):
    host = await room.host(private=True)
    secret = host.mesh.invite().secret
    address, arrived = await answering_stranger(room)
    with pytest.raises(PrivateTable):
        await room.guest(Invite(at(address).contact, None, secret))
    heard = (await arrived).heard
    assert secret not in heard
    impostor = Stranger(*await room.connection(host.mesh.port), initiator=True)
    assert await impostor.call(proof=heard[:32]) == b"\1" + bytes(32)
    assert not host.changes


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda noise: noise.encrypt(b"\1" + (4 * 1024 * 1024 + 1).to_bytes(4)), "over the limit"),
        (lambda noise: noise.encrypt(b"\7" + bytes(4)), "unknown kind"),
        (lambda noise: noise.encrypt(b"\2" + (107).to_bytes(4) + bytes(107)), "false signature"),
        (lambda noise: bytes(30), "does not decrypt"),
        (lambda noise: b"", "too short"),
    ],
)
@in_room
async def test_bad_data_closes_the_link_with_a_notice(room, spoil, complaint):
    host = await room.host()
    stranger = Stranger(*await room.connection(host.mesh.port), initiator=True)
    await stranger.call()
    stranger.write(spoil(stranger.noise))
    await until(lambda: not host.up)
    assert complaint in host.notices[0]


@in_room
async def test_a_replayed_frame_is_not_delivered_twice(room):
    host = await room.host()
    stranger = Stranger(*await room.connection(host.mesh.port), initiator=True)
    await stranger.call()
    frame = stranger.noise.encrypt(b"\1\0\0\0\3bid")
    stranger.write(frame)
    stranger.write(frame)
    await until(lambda: not host.up)
    assert host.received == [b"bid"]


def test_a_change_to_any_byte_of_the_handshake_is_caught():
    def shake(spoilt_message, place):
        ends = [Handshake(KeyPair(), PREAMBLE, initiator=each) for each in (True, False)]
        for number in range(3):
            message = bytearray(ends[number % 2].write(b"x"))
            if number == spoilt_message:
                message[place] ^= 1
            assert ends[1 - number % 2].read(bytes(message)) == b"x" or number == 0

    shake(None, 0)
    for number, size in enumerate((33, 97, 65)):
        for place in range(size):
            with pytest.raises(BadBytes):
                shake(number, place)


def test_a_small_order_key_is_refused():
    responder = Handshake(KeyPair(), PREAMBLE, initiator=False)
    responder.read(bytes(32))
    with pytest.raises(BadBytes, match="small order"):
        responder.write(b"")
