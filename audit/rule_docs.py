"""What each audit rule means, for `sprag explain` and for SARIF."""

from dataclasses import dataclass

from .client_facts import read_data


@dataclass(frozen=True)
class AuditRule:
    id: str
    summary: str
    level: str  # in words, since it can depend on where the fault is
    effect: str
    remedy: str
    example: str


RULES = {name: AuditRule(name, **fields) for name, fields in read_data("rules").items()}
