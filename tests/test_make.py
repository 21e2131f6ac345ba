"""`make run`, with a script that stands in for each Python."""

import os
import shutil
import subprocess
import sys

import pytest

from tools.driving import ROOT

pytestmark = pytest.mark.skipif(
    os.name == "nt" or not shutil.which("make"), reason="It needs make and a shell."
)

PYTHON = """#!{real} -S
import os, pathlib, shutil, sys, types
scripts = pathlib.Path(".venv/bin")
option, what = sys.argv[1:3]
if what == os.environ["FAILS"] == "pip":
    sys.exit("No network.")
if option == "-c":
    sys.version_info, sys.version = (3, {minor}, 0), "3.{minor}.0 (a stand-in)"
    sys.modules["pip"] = types.ModuleType("pip")
    exec(what)
elif what == "venv":
    scripts.mkdir(parents=True)
    shutil.copy(__file__, scripts / "python")
    (scripts.parent / "pyvenv.cfg").touch()
    sys.exit("No ensurepip." if os.environ["FAILS"] == "venv" else 0)
else:
    (scripts / "garnet-desk").write_text("#!/bin/sh\\necho Open on 3.{minor}")
    (scripts / "garnet-desk").chmod(0o755)
"""


@pytest.fixture
def clone(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy2(ROOT / name, tmp_path)
    os.utime(tmp_path / "pyproject.toml", (0, 0))
    for minor in (9, 11):
        python = tmp_path / f"python3.{minor}"
        python.write_text(PYTHON.format(real=sys.executable, minor=minor), "utf-8")
        python.chmod(0o755)
    return tmp_path


def make_run(clone, python, fails=""):
    environment = {"PATH": os.environ["PATH"], "FAILS": fails}
    command = ["make", "run", f"PYTHON=./{python}"]
    done = subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)
    assert (done.returncode == 0) == ("Open on" in done.stdout)
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    ("python", "fails", "words"),
    [
        ("python3.9", "", "needs Python 3.11 or later, and ./python3.9 is 3.9.0."),
        ("python4", "", "./python4 is missing."),
        ("python3.11", "venv", "No ensurepip.\nGarnet Desk could not be installed."),
        ("python3.11", "pip", "No network.\nGarnet Desk could not be installed."),
    ],
)
def test_a_failure_is_told_and_leaves_nothing(clone, python, fails, words):
    assert words in make_run(clone, python, fails)
    assert not (clone / ".venv").exists()
    assert "Open on 3.11" in make_run(clone, "python3.11")


@pytest.mark.parametrize("its_python", ["python3.9", "gone"])
def test_an_environment_without_a_recent_python_is_replaced(clone, its_python):
    make_run(clone, "python3.11")
    (clone / ".venv/bin/python").unlink()
    (clone / ".venv/bin/python").symlink_to(clone / its_python)
    assert "Installing" in make_run(clone, "python3.11")
    assert not (clone / ".venv/bin/python").is_symlink()


def test_an_environment_that_works_is_kept(clone):
    make_run(clone, "python3.11")
    assert make_run(clone, "python3.9", fails="pip").endswith("Open on 3.11\n")
    (clone / ".venv/.app").unlink()
    assert "No network." in make_run(clone, "python3.11", fails="pip")
    assert (clone / ".venv/bin/garnet-desk").exists()
