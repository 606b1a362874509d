"""Start the course. The first start installs what it needs into .venv, beside this file.

    python run.py         open your copy of the lessons, my-lessons/, in JupyterLab
    python run.py test    run the tests

Further options go to JupyterLab (--no-browser, --port=9000) or to pytest (-k ridge).
"""

# No f-strings or annotations here: an old Python must get far enough to be told that it is old.
import glob
import hashlib
import os
import shutil
import signal
import subprocess
import sys

ROOT = os.path.dirname(os.path.realpath(__file__))
VENV = os.path.join(ROOT, ".venv")
WINDOWS = os.name == "nt"
SCRIPTS = os.path.join(VENV, "Scripts" if WINDOWS else "bin")
PYTHON = os.path.join(SCRIPTS, "python.exe" if WINDOWS else "python")
OLDEST = (3, 11)

TOO_OLD = """This course needs Python {}.{} or newer, and this is Python {}.{}.
If you have a newer one, use it: python3 run.py, or on Windows py run.py.
If not, get one from https://www.python.org/downloads/"""
NO_VENV = """Could not make the environment in .venv; the reason is above.
On Debian or Ubuntu, run `sudo apt install python3-venv` and try again."""
NO_INSTALL = """The install did not finish; the reason is above. It needs a network connection.
Run the same command to carry on. If it keeps failing, delete the .venv folder first."""


def works(*arguments):
    # type: (str) -> bool
    """Whether the environment's Python runs these arguments without an error."""
    try:
        return subprocess.run([PYTHON] + list(arguments), capture_output=True).returncode == 0
    except OSError:
        return False


def stamp(extra):
    # type: (str) -> str
    """The file that records which pyproject.toml this extra was last installed from."""
    return os.path.join(VENV, "installed-" + extra)


def forget_unfinished_packages():
    # type: () -> bool
    """Make pip install again any package that it was stopped in; say whether there was one."""
    found = False
    for packages in ("Lib/site-packages", "lib/*/site-packages"):
        for record in glob.glob(os.path.join(glob.escape(VENV), packages, "*.dist-info")):
            # pip writes INSTALLER only after the package's files and scripts are all in place.
            if not os.path.exists(os.path.join(record, "INSTALLER")):
                shutil.rmtree(record)
                found = True
    return found


def make_environment():
    # type: () -> None
    """Make .venv, unless it is there with a Python that still runs and is new enough."""
    if works("-c", "import sys; assert sys.prefix != sys.base_prefix") and works(
        "-c", "import sys; assert sys.version_info >= " + str(OLDEST)
    ):
        return
    print("Making a Python environment in " + VENV)
    stale = ["--clear"] if os.path.exists(os.path.join(VENV, "pyvenv.cfg")) else []
    if subprocess.call([sys.executable, "-m", "venv"] + stale + [VENV]) != 0:
        sys.exit(NO_VENV)


def install(extras):
    # type: (list[str]) -> None
    """Install regcore with these extras. With nothing new to install, the network is not used."""
    make_environment()
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        wanted = hashlib.sha256(file.read() + os.fsencode(ROOT)).hexdigest()
    if forget_unfinished_packages():
        for path in glob.glob(glob.escape(stamp("")) + "*"):
            write(path, "out of date")
    if all(read(stamp(extra)) == wanted for extra in extras):
        return

    print("Installing what the course needs. The first time, this takes a few minutes.")
    has_pip = works("-c", "import importlib.metadata; importlib.metadata.version('pip')")
    if not has_pip and subprocess.call([PYTHON, "-m", "ensurepip", "--default-pip"]) != 0:
        sys.exit(NO_VENV)
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
    if subprocess.call(pip + ["-e", ".[" + ",".join(extras) + "]"], cwd=ROOT) == 0:
        for extra in extras:
            write(stamp(extra), wanted)
    elif all(read(stamp(extra)) for extra in extras) and works("-I", "-c", "import regcore"):
        print("Could not update the packages, so carrying on with those you have.")
    else:
        sys.exit(NO_INSTALL)


def read(path):
    # type: (str) -> str
    if not os.path.exists(path):
        return ""
    with open(path, encoding="utf-8") as file:
        return file.read()


def write(path, text):
    # type: (str, str) -> None
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def hand_over(arguments):
    # type: (list[str]) -> None
    """Give the terminal, and Ctrl+C with it, to the environment's Python."""
    os.chdir(ROOT)
    os.environ["PATH"] = SCRIPTS + os.pathsep + os.environ.get("PATH", "")
    if WINDOWS:
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([PYTHON] + arguments))
    os.execv(PYTHON, [PYTHON] + arguments)


def main(arguments):
    # type: (list[str]) -> None
    if sys.version_info < OLDEST:
        sys.exit(TOO_OLD.format(*(OLDEST + sys.version_info[:2])))
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    command = arguments[0] if arguments else "--"
    if command == "test":
        install(["lab", "test"])
        hand_over(["-m", "pytest"] + arguments[1:])
    elif command in ("-h", "--help"):
        print(__doc__)
    elif command.startswith("-"):
        install(["lab"])
        hand_over(["-m", "regcore.course", "lab", "my-lessons"] + arguments)
    else:
        sys.exit("There is no command " + repr(command) + ".\n\n" + __doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to carry on.")
