import re
from hashlib import sha512

import pytest
from nacl import bindings

from crypto.group import BASE, IDENTITY, ORDER, write_scalar
from crypto.signing import SigningKey, _signed_digest, fingerprint, same_fingerprint, verify
from tests.crypto.bad_points import SMALL_ORDER

KEY, OTHER = SigningKey(bytes(32)), SigningKey(b"\1" * 32)
SIGNATURE = KEY.sign("step", b"data")


def test_a_signature_holds_only_for_its_key_label_and_data():
    assert verify(KEY.public, "step", b"data", SIGNATURE)
    assert not verify(OTHER.public, "step", b"data", SIGNATURE)
    assert not verify(KEY.public, "chat", b"data", SIGNATURE)
    assert not verify(KEY.public, "step", b"date", SIGNATURE)
    assert not verify(KEY.public, "stepd", b"ata", SIGNATURE)


@pytest.mark.parametrize("length", [0, 31, 33, 63, 65])
def test_a_key_or_signature_of_the_wrong_length_is_false_and_no_error(length):
    assert not verify((KEY.public * 3)[:length], "step", b"data", SIGNATURE)
    assert not verify(KEY.public, "step", b"data", (SIGNATURE * 2)[:length])


def test_nobody_else_can_make_a_second_signature_from_one():
    larger = (int.from_bytes(SIGNATURE[32:], "little") + ORDER).to_bytes(32, "little")
    assert not verify(KEY.public, "step", b"data", SIGNATURE[:32] + larger)


def test_the_key_that_would_sign_everything_is_refused():
    assert not verify(IDENTITY, "step", b"data", IDENTITY + bytes(32))


@pytest.mark.parametrize("error", [IDENTITY, *SMALL_ORDER])
def test_the_check_has_no_cofactor(error):
    """A library that differed here would let a signer make an entry that only some peers keep."""
    r = bindings.crypto_core_ed25519_add(BASE, error)  # The key and the nonce are both 1.
    h = int.from_bytes(sha512(r + BASE + _signed_digest("step", b"data")).digest(), "little")
    assert verify(BASE, "step", b"data", r + write_scalar(1 + h)) == (error == IDENTITY)


def test_generated_keys_differ_and_come_back_from_their_seed():
    key = SigningKey.generate()
    assert SigningKey(key.seed).public == key.public != SigningKey.generate().public
    with pytest.raises(ValueError, match="32 bytes"):
        SigningKey(b"short")


def test_repr_shows_only_the_fingerprint():
    assert repr(KEY) == f"SigningKey({fingerprint(KEY.public)})"


def test_a_fingerprint_is_five_groups_of_four_distinct_looking_symbols():
    assert re.fullmatch(r"([0-9A-HJKMNP-TV-Z]{4}-){4}[0-9A-HJKMNP-TV-Z]{4}", fingerprint(KEY.public))


def test_a_fingerprint_matches_however_it_is_typed():
    for key in (SigningKey(bytes([byte]) * 32) for byte in range(8)):
        shown = fingerprint(key.public)
        misread = shown.replace("0", "o").replace("1", "l")
        for typed in (
            shown,
            shown.lower(),
            f" {shown.replace('-', ' ')}\n",
            shown.replace("-", "–"),
            misread,
        ):
            assert same_fingerprint(key.public, typed)


def test_a_part_of_a_fingerprint_or_another_one_does_not_match():
    shown = fingerprint(KEY.public)
    for typed in ("", shown[:-1], shown + "0", shown + "骰", "\ud800", fingerprint(OTHER.public)):
        assert not same_fingerprint(KEY.public, typed)


def test_a_signature_cannot_carry_the_start_of_another_message():
    longer = bindings.crypto_sign(b"x" + _signed_digest("step", b"data"), KEY._secret)
    assert not verify(KEY.public, "step", b"data", longer[: len(SIGNATURE) + 1])
