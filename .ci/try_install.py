"""Use the installed course as a student would, away from the checkout.

python try_install.py CHECKOUT first|all      (which lessons to run)
"""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener


def regcore(*arguments):
    return subprocess.check_output(["regcore", *arguments], text=True)


def check_copy(checkout):
    print(regcore("copy", "my course"))
    for pattern, original in (("*.ipynb", checkout / "notebooks"), ("docs/*.md", checkout)):
        expected = sorted(path.name for path in original.glob(pattern))
        assert expected, f"no {pattern} in {original}"
        assert sorted(path.name for path in Path("my course").glob(pattern)) == expected
    return sorted(Path("my course").glob("*.ipynb"))


def run_lesson(lesson):
    subprocess.run(["jupyter", "execute", "--timeout=120", lesson], check=True)


def check_second_copy(lesson):
    edited = lesson.read_bytes().replace(b'"source": [', b'"source": ["My note ",', 1)
    assert edited != lesson.read_bytes()
    lesson.write_bytes(edited)
    assert lesson.name in regcore("copy", "my course")
    assert lesson.read_bytes() == edited


def check_lab(lesson):
    """With no arguments, `regcore lab` finds the copy and serves it, edits and all."""
    token = secrets.token_hex()
    env = os.environ | {"JUPYTER_RUNTIME_DIR": os.path.abspath("runtime"), "JUPYTER_TOKEN": token}
    command = ["regcore", "lab", "--no-browser", "--ip=127.0.0.1", "--log-level=ERROR"]
    with subprocess.Popen(command, env=env) as server:
        try:
            record = Path("runtime", f"jpserver-{server.pid}.json")
            deadline = time.monotonic() + 90
            while not record.exists():
                assert server.poll() is None and time.monotonic() < deadline, "no JupyterLab"
                time.sleep(0.2)
            time.sleep(1)
            url = f"http://127.0.0.1:{json.loads(record.read_bytes())['port']}/"

            def get(path):
                request = Request(url + path, headers={"Authorization": f"token {token}"})
                return build_opener(ProxyHandler({})).open(request, timeout=60)

            assert lesson.name in get("").url
            assert b"My note" in get(f"api/contents/{lesson.name}").read()
        finally:
            server.terminate()


if __name__ == "__main__":
    checkout = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        lessons = check_copy(checkout)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(run_lesson, {"first": lessons[:1], "all": lessons}[sys.argv[2]]))
        check_second_copy(lessons[0])
        check_lab(lessons[0])
    print("The installed course works.")
