"""run.py's decisions, with pip replaced. `bash .ci/run test` runs it for real."""

import ast
import subprocess
from types import SimpleNamespace

import pytest

import run


@pytest.fixture
def pip(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(run, "ROOT", str(tmp_path))
    monkeypatch.setattr(run, "VENV", str(tmp_path / ".venv"))
    monkeypatch.setattr(run, "works", lambda *arguments: True)
    pip = SimpleNamespace(asked=[], online=True)

    def call(command, cwd):
        pip.asked.append(command[-1])
        return 0 if pip.online else 1

    monkeypatch.setattr(subprocess, "call", call)
    return pip


def test_only_what_is_new_is_installed(pip, tmp_path):
    for extras in (["lab"], ["lab"], ["lab", "test"], ["lab"], ["lab", "test"]):
        run.install(extras)
    assert pip.asked == [".[lab]", ".[lab,test]"]
    (tmp_path / "pyproject.toml").write_text("after a git pull")
    run.install(["lab"])
    assert len(pip.asked) == 3


def test_a_failed_install_is_explained_and_tried_again(pip):
    pip.online = False
    with pytest.raises(SystemExit, match="network"):
        run.install(["lab"])
    pip.online = True
    run.install(["lab"])
    assert len(pip.asked) == 2


def test_a_working_course_still_starts_when_an_update_fails(pip, tmp_path, capsys):
    run.install(["lab"])
    (tmp_path / "pyproject.toml").write_text("after a git pull")
    pip.online = False
    run.install(["lab"])
    assert "carrying on" in capsys.readouterr().out


def test_a_half_installed_package_is_installed_again(pip, tmp_path):
    run.install(["lab"])
    packages = tmp_path / ".venv/lib/python3.11/site-packages"
    for name in ("whole-1.dist-info", "half-1.dist-info"):
        (packages / name).mkdir(parents=True)
    (packages / "whole-1.dist-info/INSTALLER").touch()
    run.install(["lab"])
    assert [path.name for path in packages.iterdir()] == ["whole-1.dist-info"]
    assert len(pip.asked) == 2


def test_an_old_python_is_told_so(monkeypatch):
    with open(run.__file__, encoding="utf-8") as file:
        nodes = list(ast.walk(ast.parse(file.read(), feature_version=(3, 4))))
    assert not any(isinstance(n, ast.JoinedStr) or getattr(n, "returns", None) for n in nodes)
    monkeypatch.setattr(run, "OLDEST", (99, 0))
    with pytest.raises(SystemExit, match=r"needs Python 99\.0 or newer, and this is Python 3\."):
        run.main([])
