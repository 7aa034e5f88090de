import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_two_shipped_classes_share_a_name():
    modules = (
        path
        for package in ("p2pliar", "net", "crypto", "ui", "languages")
        for path in (ROOT / package).rglob("*.py")
    )
    statements = (each for path in modules for each in ast.parse(path.read_bytes()).body)
    names = Counter(each.name for each in statements if isinstance(each, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
