import pytest

from crypto.commitment import check, commit
from crypto.errors import Invalid

SALT = bytes(range(32))
HONEST = {"context": b"step", "commitment": commit(b"step", b"value", SALT), "value": b"value", "salt": SALT}


@pytest.mark.parametrize("name", HONEST)
def test_a_commitment_opens_but_not_with_any_part_changed(name):
    check(**HONEST)
    with pytest.raises(Invalid, match="does not match"):
        check(**HONEST | {name: HONEST[name][::-1]})


@pytest.mark.parametrize("salt", [b"", SALT[:-1], SALT + b"\0"])
def test_a_salt_of_the_wrong_length_is_refused_on_both_sides(salt):
    with pytest.raises(Invalid, match="wrong length"):
        check(**HONEST | {"salt": salt})
    with pytest.raises(ValueError, match="32 bytes"):
        commit(b"step", b"value", salt)
