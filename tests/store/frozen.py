"""The databases that released versions wrote, copied to where a test may open them."""

import gzip
import json

from tests.table import DATA, read


class Release:
    """What the release of a format stored, and what it made of that."""

    def __init__(self, version):
        self.version, self.folder = version, DATA / f"format-{version}"
        self.database = self.folder / "walks.sqlite3.gz"
        self.results = json.loads(self.file("expected").read_text("utf-8"))
        self.besides = json.loads((self.folder / "expected.json").read_text("utf-8"))

    def file(self, id):
        return self.folder / "walks" / f"{id}.json"

    def walk(self, id):
        return read(self.file(id).read_bytes()).session


def copied(source, path):
    data = source.read_bytes()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress(data) if source.suffix == ".gz" else data)
    return path
