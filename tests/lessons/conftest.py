"""The `lesson` fixture: in test_NN.py, it is lesson NN after a run from top to bottom."""

import re

import pytest

from regcore.course.build import sources
from regcore.course.files import course_root
from tests.lessons.running import run_lesson


@pytest.fixture(scope="module")
def lesson(request, tmp_path_factory):
    number = re.match(r"test_(\d\d)", request.path.name)[1]
    (source,) = sources(course_root() / "notebooks", [number])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REGCORE_PROGRESS", "0")
        return run_lesson(source, tmp_path_factory.mktemp("lesson"))
