import random
from pathlib import Path

import pytest

from net.book import parse_book
from net.errors import BadBytes
from net.frames import FrameSplitter, PacketKind, PacketSplitter, packet, seal
from net.invite import parse_invite
from net.noise import Cipher
from tests.net.parsers import BOOK, INVITE, PARSERS

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.mark.parametrize("name", PARSERS)
def test_spoilt_input_is_parsed_or_refused_with_one_kind_of_error(name):
    parser, chance = PARSERS[name], random.Random(name)
    assert parser.parse(parser.sound)
    refused = 0
    for _ in range(1500):
        data = bytearray(parser.sound)
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(data) + 1)
            data[place : place + chance.choice((0, 1, 1, 1, 30))] = chance.randbytes(
                chance.choice((0, 1, 1, 4))
            )
        try:
            parser.parse(bytes(data))
        except parser.error:
            refused += 1
    assert refused


def test_packets_come_out_the_same_however_the_bytes_are_cut():
    chance = random.Random(0)
    messages = [chance.randbytes(chance.choice((0, 1, 300, 70_000))) for _ in range(20)]
    wire = seal(Cipher(bytes(32)), b"".join(packet(PacketKind.MESSAGE, each) for each in messages))
    cipher, frames, packets, heard = Cipher(bytes(32)), FrameSplitter(), PacketSplitter(), []
    while wire:
        size = chance.choice((1, 2, 3, 9000))
        heard += [body for each in frames.feed(wire[:size]) for _, body in packets.feed(cipher.decrypt(each))]
        wire = wire[size:]
    assert heard == messages


def test_the_samples_of_version_1_still_open():
    assert parse_book((SAMPLES / "address-book-1.bin").read_bytes()) == BOOK
    assert parse_invite((SAMPLES / "invite-1.txt").read_text()) == INVITE


def test_a_damaged_address_book_says_what_to_do():
    with pytest.raises(BadBytes, match="Join again with an invite"):
        parse_book(BOOK.encode()[:-1])
