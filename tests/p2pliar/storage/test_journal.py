import pytest

from p2pliar.log.local_table import local_charter, local_key
from p2pliar.storage.documents import StorageError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.journal import Journal, read_journal

KEY = local_key(0)


def written(tmp_path):
    journal = Journal.begin(DataFolder(tmp_path), local_charter("dice", [0, 1]), KEY)
    journal.append([b"first", b"second"], durable=True)
    journal.close()
    return journal.path


@pytest.mark.parametrize("lost", [1, 9, 20])
def test_a_cut_last_entry_is_dropped_and_the_record_goes_on(tmp_path, lost):
    path = written(tmp_path)
    path.write_bytes(path.read_bytes()[:-lost])
    journal = Journal.reopen(path, read_journal(path), KEY)
    journal.append([b"third"], durable=False)
    journal.seal()
    journal.append([b"too late"], durable=False)
    journal.close()
    assert (read_journal(path).entries, read_journal(path).sealed) == ((b"first", b"third"), True)


def test_an_altered_record_is_reported(tmp_path):
    path = written(tmp_path)
    path.write_bytes(path.read_bytes().replace(b"first", b"frost"))
    with pytest.raises(StorageError, match="altered"):
        read_journal(path)


def test_a_second_copy_of_a_match_gets_a_file_of_its_own(tmp_path):
    assert written(tmp_path) != written(tmp_path)
