"""Finds what was typed before and after a long paste that the client did not tag."""

_MIN_PASTE = 600
_MAX_TYPED = 200


class Frame:
    """A short first or last line that is set off from the long text beside it."""

    def __init__(self, text: str, beside: str, is_request: bool) -> None:
        self.text = text
        self.beside = beside  # the nearest part of the long text
        self.is_request = is_request  # it asks something, or introduces the long text


def find_frames(text: str) -> list[Frame]:
    if len(text) < _MIN_PASTE:
        return []
    size = _MAX_TYPED + _MIN_PASTE
    frames = (_before(text[:size].lstrip()), _after(text[-size:].rstrip()))
    return [frame for frame in frames if frame and len(frame.beside) >= _MIN_PASTE]


def _before(start: str) -> Frame | None:
    line, _, rest = start.partition("\n")
    if len(line) > _MAX_TYPED:
        line, colon, rest = start.partition(": ")
        return Frame(line, rest, True) if colon else None
    is_request = line.rstrip().endswith((":", "?"))
    is_set_off = not rest.partition("\n")[0].strip()
    return Frame(line, rest, is_request) if is_request or is_set_off else None


def _after(end: str) -> Frame | None:
    rest, _, line = end.rpartition("\n")
    is_request = "?" in line[-5:]
    is_set_off = not rest.rpartition("\n")[2].strip()
    return Frame(line, rest, is_request) if is_request or is_set_off else None
