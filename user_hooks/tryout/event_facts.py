"""What the client does on each event, read from events.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

Shapes = dict[str, str | list[str]]  # each key with the name of its type, or with its values

_DATA = tomllib.loads(Path(__file__).with_name("events.toml").read_text("utf-8"))
ANSWER_SHAPES: Shapes = _DATA["answer"]
MISSING_SCRIPT: str = _DATA["missing_script"]


@dataclass(frozen=True)
class EventFacts:
    name: str
    matched: str = ""  # the key of the payload that a matcher is compared with
    timeout: float = 600  # seconds, for a handler that names none
    on_block: str = ""  # what the client does after a block; empty if there can be none
    on_stop: str = ""  # the same for `"continue": false`
    takes_text: bool = False  # plain output reaches the model
    takes_context: bool = False  # `additionalContext` does
    specific: Shapes | None = None  # the keys of `hookSpecificOutput`, if that is allowed
    blocks_by_behavior: bool = False  # neither exit code 2 nor a plain `decision` blocks
    wants_path: bool = False  # the output names a folder
    forgives_missing: str = "never"  # where a missing script's exit code 2 does not block
    obeys_on_failure: bool = True  # `"onFailure": "block"`
    is_measured: bool = True  # what follows an answer was seen in the real client


EVENT_FACTS = {name: EventFacts(name, **facts) for name, facts in _DATA["events"].items()}
