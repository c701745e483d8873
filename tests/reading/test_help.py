import re
import subprocess
import sys

import pytest

from wn_homonymy.commands import COMMANDS

NAMES = [name for summaries in COMMANDS.values() for name in summaries]


def test_help_says_what_each_command_does_with_the_everyday_ones_first(cli):
    described = re.findall(r"^│ ([a-z]+) +[A-Z]", cli("--help").out, flags=re.MULTILINE)
    assert described == NAMES


def test_help_imports_no_command():
    script = (
        "import atexit, sys; from wn_homonymy.commands import main;"
        "atexit.register(lambda: print([x for x in sys.modules if x.startswith('wn_homonymy.commands.')]));"
        "main(['--help'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1] == "[]"


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_its_own_help(cli, name):
    outcome = cli(name, "--help")
    assert outcome.code == 0
    assert f"wn-homonymy {name}" in outcome.out


def test_a_wrong_option_exits_with_2(cli):
    outcome = cli("show", "bank", "--variant", "best")
    assert outcome.code == 2
    assert "--variant" in outcome.err
