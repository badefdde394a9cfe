import os

import pytest

from sim.outfile import writing


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    file = tmp_path / "secret.csv"
    file.write_text("old")
    file.chmod(0o600)
    with writing(file, "--export") as draft:
        draft.write_text("new")
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", 0o600)
