import sys

import pytest

from bot import launch


def test_another_python_is_refused_with_the_remedy(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as refusal:
        patch.setattr(sys, "version_info", (3, 11, 7))
        launch.main()
    assert "installed for Python 3.11" in str(refusal.value)
    assert "--python 3.10" in str(refusal.value)
