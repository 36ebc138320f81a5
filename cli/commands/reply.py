"""`sprag PACK reply`: shows or switches the reply check."""

from enum import StrEnum
from typing import Annotated

import typer

from ...config.packs.pack import Pack
from ..options import AsJson, command

_MEANINGS: dict[object, str] = {
    True: "on: a reply with broken characters, or in another language or dialect, is sent "
    "back to the model once",
    False: "off: replies are not checked",
}


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def add_commands(group: typer.Typer, pack: Pack) -> None:
    if not pack.reply:
        return

    @command(
        group, "reply", f"sprag {pack.name} reply", f"sprag {pack.name} reply off", writes=True
    )
    def reply(
        switch: Annotated[
            Switch | None, typer.Argument(metavar="on|off", case_sensitive=False, hidden=True)
        ] = None,
        as_json: AsJson = False,
    ) -> None:
        """Switch the check of the model's replies on or off.

        With no argument, the setting is shown.
        """
        from .check_settings import show_setting

        change = {"reply": switch is Switch.ON} if switch else {}
        show_setting(pack, {"reply": _MEANINGS}, change, as_json=as_json)
