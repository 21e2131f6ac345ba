import pytest

from tools.crashes import survive


@pytest.mark.slow
def test_every_acknowledged_entry_outlives_20_kills(tmp_path):
    acknowledged, stored = survive(tmp_path, kills=20)
    assert len(acknowledged) >= 20
    assert stored == list(range(len(stored)))
    assert set(acknowledged) <= set(stored)
