"""The extras hold some libraries back, so only a new environment has the versions that users get."""

import os
import subprocess
import venv
from pathlib import Path

import toy


def test_a_plain_install_runs_the_main_job_outside_the_checkout(tmp_path):
    def run(program, *arguments):
        environment = os.environ | {"WN_HOMONYMY_CACHE": str(tmp_path / "cache")}
        command = tmp_path / "env" / "bin" / program, *arguments
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    venv.create(tmp_path / "env", with_pip=True)
    run("pip", "install", "--no-compile", Path(__file__).parents[1])
    assert "torch" not in run("pip", "freeze")
    assert "bank-2" in run("wn-homonymy", "show", "bank")
    run("wn-homonymy", "build", "--recipe", toy.write_recipe(tmp_path / "toy"), "--out", "mine")
    assert "bat" in run("wn-homonymy", "query", "most-lemmas", "--from", "mine")
