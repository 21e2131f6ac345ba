"""The databases that released versions wrote, copied to where a test may open them."""

import gzip


def copied(source, path):
    data = source.read_bytes()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress(data) if source.suffix == ".gz" else data)
    return path
