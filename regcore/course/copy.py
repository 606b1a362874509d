"""Make a student's own copy of the course. Nothing is ever overwritten."""

from collections.abc import Iterator
from pathlib import Path

from regcore.course.files import CourseError, course_root, lessons


def _course_files() -> Iterator[tuple[Path, bytes]]:
    """Each file's place in a copy, and its contents.

    A copy has its lessons at the top, with docs/ among them, so links between the two change.
    """
    root = course_root()
    for lesson in lessons():
        yield Path(lesson.name), lesson.read_bytes().replace(b"](../docs/", b"](docs/")
    for path in sorted((root / "docs").rglob("*")):
        place = path.relative_to(root)
        if path.is_file() and not any(part.startswith(".") for part in place.parts):
            content = path.read_bytes()
            if path.suffix == ".md":
                content = content.replace(b"](../notebooks/", b"](../")
            yield place, content


def _create(path: Path, content: bytes) -> bool:
    """Write a new file, and say whether it was new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # The next copy would take half a file for the student's work, and keep it.
        raise
    return True


def copy_course(folder: Path) -> str:
    """Add to `folder` whatever it lacks, and report what was copied and what was left alone."""
    folder = folder.expanduser()
    if not lessons():
        raise CourseError(f"there are no lessons in {course_root() / 'notebooks'} to copy")
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder for the lessons to go in.")
    if folder.resolve() in (course_root(), course_root() / "notebooks"):
        raise CourseError(f"{folder} holds the course itself. Name another folder: my-lessons.")

    copied, same, different = 0, 0, []
    for place, content in _course_files():
        target = folder / place
        if not target.is_dir() and _create(target, content):
            copied += 1
        elif target.is_file() and target.read_bytes() == content:
            same += 1
        else:
            different.append(place.as_posix())

    report = [f"Copied {_files(copied)} to {folder.resolve()}"]
    if same:
        report.append(f"Left alone {_files(same)} that you already have, unchanged.")
    if different:
        report.append(f"Left alone {_files(len(different))} with your work, or an older version:")
        report += [f"  {name}" for name in different]
        report.append("To get a fresh one, rename yours and run this again.")
    return "\n".join(report)


def _files(count: int) -> str:
    return "1 file" if count == 1 else f"{count} files"
