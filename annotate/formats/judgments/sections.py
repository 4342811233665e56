"""The sections of a judgment, as plain data."""

from dataclasses import dataclass
from enum import StrEnum, auto

from inference.errors import Message


class Label(StrEnum):
    HEADER = auto()
    PARTIES = auto()
    PROCEDURE = auto()
    CHARGE = auto()
    CLAIMS = auto()
    DEFENCE = auto()
    FINDING = auto()
    EVIDENCE = auto()
    REASONING = auto()
    ORDER = auto()
    SIGNATURES = auto()


NAMES = {
    Label.HEADER: Message(en="Header", zh="首部"),
    Label.PARTIES: Message(en="Parties", zh="当事人"),
    Label.PROCEDURE: Message(en="Procedure", zh="审理经过"),
    Label.CHARGE: Message(en="Charge", zh="指控"),
    Label.CLAIMS: Message(en="Claims", zh="诉称"),
    Label.DEFENCE: Message(en="Defence", zh="辩称"),
    Label.FINDING: Message(en="Finding", zh="查明事实"),
    Label.EVIDENCE: Message(en="Evidence", zh="证据"),
    Label.REASONING: Message(en="Reasoning", zh="裁判理由"),
    Label.ORDER: Message(en="Order", zh="裁判结果"),
    Label.SIGNATURES: Message(en="Signatures", zh="落款"),
}


@dataclass(frozen=True)
class Section:
    label: Label
    start: int
    end: int
