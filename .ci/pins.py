"""Print exact versions for pip: `floors`, or `binder DOCKERFILE`."""

import re
import sys
import tomllib
from importlib.resources import files
from pathlib import Path

# The part of Binder's ready-made environment that the course's widgets pass through.
JUPYTER = (
    "comm|ipykernel|ipython|ipywidgets|jupyter_client|jupyter_core|jupyter_server|jupyterlab"
    "|jupyterlab_server|jupyterlab_widgets|nbclient|nbformat|notebook|tornado|traitlets"
    "|widgetsnbextension"
)


def floors():
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for requirement in group:
            found = re.match(r"([\w.-]+)(?:\[.*\])?[>=]=([\w.]+)", requirement)
            if not found:
                sys.exit(f"Give {requirement} a tested oldest version in pyproject.toml.")
            yield found.groups()


def binder(dockerfile):
    """Read from the lock file that repo2docker chose for binder/runtime.txt."""
    recipe = Path(dockerfile).read_text(encoding="utf-8")
    python = Path("binder/runtime.txt").read_text(encoding="utf-8").strip().removeprefix("python-")
    # The Dockerfile names its files with each dot written as -2e, and each hyphen as -2d.
    if f"py-2d{python.replace('.', '-2e')}" not in recipe:
        sys.exit(f"repo2docker did not choose Python {python}.")
    if not re.search(r"COPY \S+ src/ .*pip install [^\n]*binder/requirements", recipe, re.DOTALL):
        sys.exit("Binder would not install binder/requirements.txt after copying the repository.")
    lock = files("repo2docker") / f"buildpacks/conda/environment.py-{python}-linux-64.lock"
    return re.findall(rf"/({JUPYTER})-(\d[\w.]*)-", lock.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for name, version in {"floors": floors, "binder": binder}[sys.argv[1]](*sys.argv[2:]):
        print(f"{name}=={version}")
