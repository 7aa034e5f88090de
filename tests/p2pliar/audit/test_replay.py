import pytest

from p2pliar.audit import replay_of
from p2pliar.errors import UserError
from tests.vectors.summary import FOLDERS


def test_a_well_framed_record_with_an_unsigned_entry_is_not_replayed():
    with pytest.raises(UserError, match="cannot be replayed: its entry number 1 is unsigned"):
        replay_of(FOLDERS[1] / "damaged-signature.p2pliar")
