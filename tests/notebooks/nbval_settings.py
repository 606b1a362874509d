"""A pytest plugin, so that a plain `pytest --nbval notebooks` compares as the tests do."""

import os
from pathlib import Path


def pytest_configure(config):
    if config.getoption("nbval", False):
        config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))
        os.environ["REGCORE_PROGRESS"] = "0"  # Progress shows only on a slow machine.
