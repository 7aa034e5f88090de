"""python -m tools.record_vectors: writes the record vectors that are missing.

They are also the samples of each record format, which every later release must open, so none is replaced.
"""

import json

from tests.vectors.summary import FOLDERS, summary
from tools.record_vectors import decks, version_1, version_2


def main() -> None:
    for version, records in {1: version_1.RECORDS, 2: version_2.RECORDS | decks.RECORDS}.items():
        FOLDERS[version].mkdir(exist_ok=True)
        listing = FOLDERS[version] / "expected.json"
        expected = json.loads(listing.read_text()) if listing.exists() else {}
        for name, make in records.items():
            path = FOLDERS[version] / f"{name}.p2pliar"
            if not path.exists():
                path.write_bytes(make())
                expected[path.name] = summary(path, version)
        listing.write_text(json.dumps(expected, indent=2) + "\n")


if __name__ == "__main__":
    main()
