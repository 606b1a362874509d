"""Where the course's own files are."""

from pathlib import Path


class CourseError(Exception):
    """A problem that the person at the keyboard can mend, shown without a traceback."""


def course_root() -> Path:
    """The folder that holds notebooks/ and docs/: inside a wheel, or else the checkout."""
    here = Path(__file__).resolve().parent
    return here / "bundled" if (here / "bundled" / "notebooks").is_dir() else here.parents[1]


def lessons(folder: Path | None = None) -> list[Path]:
    """The lesson notebooks in a folder (by default the course's own), in order."""
    return sorted((folder or course_root() / "notebooks").glob("[0-9][0-9]_*.ipynb"))
