import pytest

from regcore.exercises import student


@pytest.fixture(autouse=True)
def fresh_progress(monkeypatch):
    monkeypatch.setattr(student, "_latest", {})
    monkeypatch.setattr(student, "_hints_seen", {})
