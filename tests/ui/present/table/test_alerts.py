from typing import get_args

import pytest

from p2pliar.client.state import Alert
from p2pliar.table.effects import Failure, News
from ui.present.table.alerts import alert_text


@pytest.mark.parametrize(
    "about", [*get_args(News), *get_args(Failure), "rebuilding", "exported", "key-renewed"]
)
def test_whatever_a_table_can_report_has_a_whole_sentence(about):
    said = alert_text(Alert(about, ("Ann",), "Detail"))
    assert said[0].isupper()
    assert said.endswith(".")
    assert "{" not in said
