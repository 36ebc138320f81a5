"""Made-up transcripts, with rows in the shape that the real client writes."""

import json
import uuid
from datetime import UTC, datetime, timedelta

from sprag.config import paths

CLEAN = "설정을 저장한 뒤에 서버를 다시 시작했습니다."  # 19 letters
WITH_HABIT = "하지만, 결과는 어제와 같았습니다."  # 14 letters, and one adverb-comma
RULES = "<korean-rules>\nThe rules.\n</korean-rules>"


def row(kind, days_ago=0, **keys):
    stamp = (datetime.now(UTC) - timedelta(days=days_ago)).isoformat()
    common = {"parentUuid": None, "isSidechain": False, "type": kind, "timestamp": stamp}
    return {**common, "uuid": str(uuid.uuid4()), **keys}


def reply(content, message_id=None, model="a-model", **keys):
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    message = {"id": message_id or uuid.uuid4().hex, "role": "assistant", "model": model}
    return row("assistant", message={**message, "content": blocks}, **keys)


def attachment(kind, **keys):
    return row("attachment", attachment={"type": kind, **keys})


def injected(text=RULES):
    return attachment("hook_additional_context", content=[text], hookEvent="SessionStart")


def write_transcript(*rows, name=None):
    path = paths.client_profile() / "projects" / "project" / (name or f"{uuid.uuid4()}.jsonl")
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in rows)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def write_weeks(weeks=6):
    """Two sessions a week. The later half has the rules, and a tenth of the habits."""
    for number in range(2 * weeks):
        has_rules = number >= weeks
        habits = 1 if has_rules else 10 + number % 3
        text = "\n\n".join([WITH_HABIT] * habits + [CLEAN] * 60)
        days_ago = 7 * (weeks - 1 - number // 2)
        write_transcript(*[injected()] * has_rules, reply(text, days_ago=days_ago))
