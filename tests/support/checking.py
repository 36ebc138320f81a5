"""Runs the write check and the reply check in this process, with the shipped packs."""

import functools
import itertools
import re
import shutil

from running import payload
from systems import block_folder

from sprag.clients.claude.adapter import CLAUDE
from sprag.config.choice_model import PackChoice
from sprag.config.packs.pack import Pack
from sprag.config.paths import shipped_packs_folder
from sprag.config.plan import pack_plan
from sprag.core import folders
from sprag.hooks.call import Call

PASSIVE = "결과가 화면에 보여집니다.\n"
PLAIN = "설정을 저장했습니다.\n"
HABIT = "하지만, 결과는 같았습니다.\n"
BERNESE = "I ha hüt ke Zyt, mir gö de morn zäme i d Stadt u luege, öb mer öppis Guets finge.\n"
ZURICH = "Ich han hüt kei Ziit, das gaht nöd, mir händ morn no öppis vor und chönd nöd cho.\n"

_calls = itertools.count()


@functools.cache
def shipped(name):
    return Pack(name, shipped_packs_folder() / name)


def plan_of(name="korean", **choice):
    return pack_plan(shipped(name), PackChoice(state="on", **choice))


def new_call(name, packs=None, entry="entry", without=(), **fields):
    """The captured input `name`, less the keys in `without`."""
    sent = payload(name, **{"tool_use_id": f"call-{next(_calls)}", **fields})
    sent = {key: value for key, value in sent.items() if key not in without}
    event = CLAUDE.parse(sent["hook_event_name"], sent)
    return Call(CLAUDE, event, packs or [plan_of()], folders.state(), entry)


def lines_in(pieces):
    """The line numbers that blocks or context name."""
    listed = re.findall(r"^- lines? ([\d, ]+)", "\n".join(pieces), re.MULTILINE)
    return sorted(int(number) for numbers in listed for number in numbers.split(","))


def replace_state_with_a_file(monkeypatch):
    """Keeps the choices, which share that folder on macOS and Windows."""
    if folders.state() == folders.config():
        monkeypatch.setenv(folders.STATE_VARIABLE, folders.state() + "-state")
    else:
        shutil.rmtree(folders.state())
    block_folder(folders.state())


def break_state_folder(home):
    assert folders.state().startswith(str(home))
    block_folder(folders.state())
