"""Repeats every check of a match offline, from its records alone."""

from p2pliar.audit.files import LaterRecords, Progress, Replay, audit_files, replay_of
from p2pliar.audit.judge import audit_records
from p2pliar.audit.report import Report, Verdict

__all__ = [
    "LaterRecords",
    "Progress",
    "Replay",
    "Report",
    "Verdict",
    "audit_files",
    "audit_records",
    "replay_of",
]
