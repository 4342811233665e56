"""The sections of a judgment, as plain data."""

from dataclasses import dataclass
from enum import StrEnum, auto

from annotate.messages import tr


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
    APPENDIX = auto()


NAMES = {
    Label.HEADER: tr("Header"),
    Label.PARTIES: tr("Parties"),
    Label.PROCEDURE: tr("Procedure"),
    Label.CHARGE: tr("Charge"),
    Label.CLAIMS: tr("Claims"),
    Label.DEFENCE: tr("Defence"),
    Label.FINDING: tr("Finding"),
    Label.EVIDENCE: tr("Evidence"),
    Label.REASONING: tr("Reasoning"),
    Label.ORDER: tr("Order"),
    Label.SIGNATURES: tr("Signatures"),
    Label.APPENDIX: tr("Appendix"),
}


@dataclass(frozen=True)
class Section:
    label: Label
    start: int
    end: int
