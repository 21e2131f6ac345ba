import sys

import pytest

from tools.crashes import survive
from tools.damage import losses


@pytest.mark.slow
def test_every_acknowledged_entry_outlives_20_kills(tmp_path):
    acknowledged, stored = survive(tmp_path, kills=20)
    assert len(acknowledged) >= 20
    assert stored == list(range(len(stored)))
    assert set(acknowledged) <= set(stored)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It keeps open files in place.")
def test_each_harm_to_the_database_in_each_state_of_the_desk_loses_nothing(tmp_path):
    assert losses(tmp_path, cases=21, shows=4) == {}
