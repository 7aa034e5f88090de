"""Repeats every check of a match offline, from its record alone."""

from p2pliar.audit.check import Progress, Replay, audit_files, replay_of
from p2pliar.audit.report import Report, Verdict

__all__ = ["Progress", "Replay", "Report", "Verdict", "audit_files", "replay_of"]
