import os
import subprocess
import sys
import sysconfig

from playwright.sync_api import expect

from tools.driving import ROOT, Server


def test_the_wheel_opens_the_desk_away_from_the_checkout(visit, tmp_path, monkeypatch):
    """The wheel goes into an environment of its own, which borrows only the dependencies."""

    def run(*command):
        return subprocess.run(
            command, cwd=tmp_path, check=True, capture_output=True, encoding="utf-8"
        ).stdout

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = scripts / "python"
    monkeypatch.setenv("PYTHONWARNINGS", "")  # pip's own deprecations are not ours.
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        *tmp_path.glob("*.whl"),
    )
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    assert {path.name.partition("-")[0] for path in (tmp_path / packages).iterdir()} == {
        "garnet_desk"
    }
    (tmp_path / packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    assert run(
        python, "-c", "import garnet_desk as g; print(g.odds(10).bust, g.__file__)"
    ).startswith(f"5409/105938 {packages}")
    assert "garnet-desk, version" in run(python, "-m", "garnet_desk", "--version")
    server = Server(tmp_path / "data")
    server.start(
        [scripts / "garnet-desk", "--no-browser", "--port", str(server.port)], cwd=tmp_path
    )
    try:
        page = visit(server.url)
        page.get_by_role("link", name="An invented season").click()
        expect(page.locator(".progress .champion")).to_have_css("color", "rgb(255, 255, 255)")
        page.goto(f"{server.url}/review?lang=ko")
        expect(page.locator(".listing")).to_have_count(5)
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(14, 16, 21)")
    finally:
        server.kill()
