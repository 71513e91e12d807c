"""Installed as users install it, away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.live

CHECKOUT = Path(__file__).parents[2]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder / "dist", CHECKOUT], check=True)
    return next(folder.glob("dist/*.whl"))


@pytest.mark.parametrize("source", [wheel, lambda _: f"git+{CHECKOUT.as_uri()}"], ids=["wheel", "git"])
def test_it_does_its_main_job(home, tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "--quiet", source(tmp_path)], check=True, cwd=tmp_path)

    def run(*arguments):
        command = [tmp_path / "venv/bin/paramemd", *arguments]
        return subprocess.run(command, env=home.env, cwd=home.root, check=True, capture_output=True, text=True).stdout

    run("init")
    home.note("2026-03-02", "The user's sister Ilse lives in Bonn.")
    with home.daemon([tmp_path / "venv/bin/paramemd", "run"]):
        home.settle()
        assert "Bonn" in run("search", "where does Ilse live", "--kind", "fact")
    assert "paramemd" in run("service", "install", "--print")
    run("report", "--output", "report.html")
    assert "Bonn" in (home.root / "report.html").read_text()
