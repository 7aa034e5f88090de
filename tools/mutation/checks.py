"""Finds the verification checks in the source, and imports it with a switch on each. No file is changed."""

import ast
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

ROOT = Path(__file__).resolve().parents[2]
_DEMANDS = {"require", "_need"}
_REFUSALS = {
    "Invalid",
    "Malformed",
    "Damaged",
    "CutHeader",
    "LaterCharter",
    "LaterVersion",
    "Accusation",
    "Abandoned",
    "_Discard",
    "_NotYet",
    "_Cut",
    "_Lacking",
}
# These say no by what they return, as does every function that returns the rule that was broken.
_GUARDS = {
    "crypto/merkle.py": {"in_tree"},
    "crypto/signing.py": {"verify"},
    "p2pliar/protocol/decks.py": {"is_label"},
    "p2pliar/protocol/charter.py": {"speaks_version_2"},
    "p2pliar/log/corroboration.py": {"corroborated", "_closing_holds", "_most_of_charter"},
    "p2pliar/log/grounds.py": {"may_give_notice", "allow", "allow_without_cheats"},
    "p2pliar/log/match.py": {"holds", "justifies", "_consider"},
    "p2pliar/log/waiting_room.py": {"_fits"},
    "p2pliar/log/ballots.py": {"_backed"},
    "p2pliar/log/voter.py": {"trusts", "holds", "supports"},
    "p2pliar/log/record.py": {"_only_zeros_follow"},
    "p2pliar/audit/judge.py": {"_verdict"},
    "p2pliar/audit/report.py": {"signed_by"},
    "p2pliar/audit/archive.py": {"check_record", "report"},
    "p2pliar/games/decks.py": {"add"},
    "p2pliar/table/decks/transfer.py": {"_take"},
    "p2pliar/tournament/archive.py": {"_holder"},
    "p2pliar/tournament/results.py": {"well_formed", "lacks_only_witness"},
    "p2pliar/tournament/union.py": {"next_sheet", "opens"},
    "p2pliar/tournament/voter.py": {"trusts", "holds", "supports", "outcome_at"},
}
# Variables that gather several checks, to be demanded together further on.
_GATHERED = {
    "p2pliar/protocol/decks.py": "sized",
    "p2pliar/tournament/charter.py": "sound",
    "p2pliar/tournament/results.py": "sized",
}
# Thresholds and caps that let something happen, where the others stop it.
_GATES = {
    "self.electorate.is_quorum(acceptors)",
    "council.electorate.can_drop(voters)",
    "head in live",
    "len(self._tips) < MAX_BRANCHES",
    "self._granted[builder] < allowance",
    "self._other(cast.sender) in leaving",
    "peer not in self._named",
    "cast.sender in self.roster",
    "self.is_most_of_charter(peers)",
    "self.is_quorum(wishers)",
    "sender == council.roster[0]",
    "len(vote.outcome.leavers) == 2",
    "self.is_most_of_charter(wishers)",
    "2 * self._on_roster(peers) > len(self.roster)",
    "2 * self._on_roster(peers) == len(self.roster)",
    "2 * len(set(peers)) > self.members",
    "ballot < len(council.roster)",
    "view.trusts(cast.sender)",
    "council.decided.head in quorums",
    "set(cheaters).isdisjoint(ends[match].winners)",
    "corroborated(match)",
    "len({ends[match].winners for match in best}) == 1",
    "seat not in cheaters",
    "not is_abandoned(ends[match].why)",
}
# Guards and thresholds amid other work, by file, each with the value that lets everything through.
_CONDITIONS = {
    "p2pliar/protocol/charter.py": {"not value": True, "len(value) == 34": True},
    "p2pliar/audit/archive.py": {
        "each.result in (None, *self.checked)": True,
        "record.result is None": False,
        "record.result.match != cited.match": False,
        "record.result != cited": False,
        "each.rests_on_minority": False,
        "row.key in self.voters": True,
        "ledger.forked": False,
    },
    "p2pliar/tournament/council.py": {"each.accepted is not None": False},
    "p2pliar/tournament/draw.py": {"entrants[number].left": False, "len(members) < FEWEST_VOTERS": False},
    "p2pliar/tournament/ledger.py": {
        "slip.kind is SlipKind.APPLICATION": False,
        "self._counts[tally] >= QUOTA": False,
        "len(waiting) > MOST_WAITING": False,
        "slip.sender in self.names": True,
        "missing == slip.id": True,
        "voter not in (b'', slip.sender)": True,
        "self._cited[voter] < MOST_CITED": True,
        "slip.sender == self.charter.organiser": True,
        "each.chosen": True,
        "len(standing) != 1": False,
    },
    "p2pliar/tournament/results.py": {
        "seat.peer in cheats": False,
        "seat.peer in owing": False,
        "ranked[0].finished": True,
        "middle < len(ranked)": True,
    },
    "p2pliar/tournament/scoring.py": {
        "seat in result.cheaters": False,
        "seat not in table.result.cheaters": True,
    },
    "p2pliar/tournament/sheet.py": {"each.left": False, "each.missed < MOST_MISSED": True},
    "p2pliar/tournament/union.py": {
        "holding.ends_round": True,
        "2 * len(ending) > len(sheet.voters)": True,
        "2 * sum((table.charter.match_id in each.unwitnessed for each in holdings))"
        " > len(sheet.voters)": True,
        "key not in sheet.numbers": True,
        "key not in leavers": True,
        "sheet.round == charter.last_round": False,
        "each.share.round == sheet.round + 1": True,
        "not entrant.left": True,
        "len(sheet.voters) < 2": False,
        "not each.missed": True,
    },
    "p2pliar/tournament/voter.py": {
        "each.key not in leavers": True,
        "fact.share.round == sheet.round + 1": True,
        "fact.key in due": True,
        "opens(ledger.charter, due[fact.key], fact.share)": True,
        "fact.key in staying": True,
    },
}
_NAME_RULES = ("p2pliar/log/", "p2pliar/tournament/")


@dataclass(frozen=True)
class Check:
    path: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.text}"


class CheckSwitches(MetaPathFinder):
    """`off` is the number of the check that lets everything through. `fired` gathers those that said no."""

    def __init__(self, sources: Iterable[str], without: Iterable[str] = ()) -> None:
        self.checks: list[Check] = []
        self.off: int | None = None
        self.fired: set[int] = set()
        self._code: dict[Path, CodeType] = {}
        for path in sorted(_files(sources) - _files(without)):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            _Wiring(path.relative_to(ROOT).as_posix(), self.checks).visit(tree)
            self._code[path] = compile(ast.fix_missing_locations(tree), str(path), "exec")

    def install(self) -> None:
        assert not {"crypto", "p2pliar"} & set(sys.modules), "the code to be switched is already imported"
        sys.meta_path.insert(0, self)

    def switch(self, number: int, value: object, passing: bool) -> object:
        if bool(value) != passing:
            self.fired.add(number)
        return passing if number == self.off else value

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None or Path(spec.origin).resolve() not in self._code:
            return None
        code, switch = self._code[Path(spec.origin).resolve()], self.switch

        class SwitchedLoader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                vars(module)["_switch"] = switch
                exec(code, vars(module))

        spec.loader = SwitchedLoader(name, spec.origin)
        return spec


def _files(sources: Iterable[str]) -> set[Path]:
    paths = (ROOT / each for each in sources)
    return {file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])}


class _Wiring(ast.NodeTransformer):
    """Each part of a compound condition that can refuse on its own is a check of its own."""

    def __init__(self, path: str, checks: list[Check]) -> None:
        self._path = path
        self._checks = checks
        self._found: set[str] = set()
        self._guard = self._names_rules = self._says_yes_or_no = False

    def visit(self, node: ast.AST) -> ast.AST:
        listed = _CONDITIONS.get(self._path, {})
        if listed and isinstance(node, ast.expr) and (text := ast.unparse(node)) in listed:
            self._found.add(text)
            return self._wired(node, passing=listed[text])
        visited: ast.AST = super().visit(node)
        return visited

    def visit_Module(self, node: ast.Module) -> ast.AST:
        """A condition that has been reworded must not drop out of the run unnoticed."""
        self.generic_visit(node)
        lost = _CONDITIONS.get(self._path, {}).keys() - self._found
        assert not lost, f"{self._path} no longer has {lost}"
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if not self._is_gathered(node.targets[0]):
            return self.generic_visit(node)
        node.value = self._wired(node.value, passing=True)
        return node

    def _is_gathered(self, node: ast.expr) -> bool:
        return ast.unparse(node).removeprefix("not ") == _GATHERED.get(self._path)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if node.name in _DEMANDS:
            return node
        outer = self._guard, self._names_rules, self._says_yes_or_no
        returns = ast.unparse(node.returns) if node.returns else ""
        self._guard = node.name in _GUARDS.get(self._path, ())
        self._names_rules = returns == "str | None" and self._path.startswith(_NAME_RULES)
        self._says_yes_or_no = self._guard and returns == "bool"
        self.generic_visit(node)
        self._guard, self._names_rules, self._says_yes_or_no = outer
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if getattr(node.func, "id", None) in _DEMANDS:
            node.args[0] = self._wired(node.args[0], passing=True)
            return node
        return self._gated(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        return self._gated(node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return self._gated(node)

    def _gated(self, node: ast.expr) -> ast.AST:
        return self._wired(node, passing=True) if ast.unparse(node) in _GATES else self.generic_visit(node)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        """A handler that only rewords an error is no check."""
        return node if isinstance(node.body[-1], ast.Raise) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        if len(node.body) == 1 and self._refuses(node.body[0]):
            node.test = self._wired(node.test, passing=False)
            return node
        return self.generic_visit(node)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        if not self._refuses(node):
            return node
        always = ast.copy_location(ast.Constant(True), node)
        return ast.If(self._wired(always, passing=False, text=ast.unparse(node)), [node], [])

    def visit_Return(self, node: ast.Return) -> ast.AST:
        value = node.value
        if isinstance(value, ast.IfExp) and (self._names_rules or self._guard):
            value.test = self._wired(value.test, passing=self._guard)
        elif value and self._says_yes_or_no and ast.unparse(value) != "True":
            node.value = self._wired(value, passing=True)
        else:
            self.generic_visit(node)
        return node

    def _refuses(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Raise) and statement.exc:
            return ast.unparse(getattr(statement.exc, "func", statement.exc)) in _REFUSALS
        if not isinstance(statement, ast.Return):
            return False
        said = ast.unparse(statement.value) if statement.value else "None"
        if self._guard:
            return said in ("None", "False") or "Verdict." in said or said.startswith("Flaw.")
        return self._names_rules and said.startswith(("'", '"', "N_("))

    def _wired(self, condition: ast.expr, passing: bool, text: str | None = None) -> ast.expr:
        if self._is_gathered(condition):
            return condition
        if isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.And) == passing:
            condition.values = [self._wired(part, passing) for part in condition.values]
            return condition
        self._checks.append(Check(self._path, condition.lineno, text or ast.unparse(condition)))
        arguments: list[ast.expr] = [ast.Constant(len(self._checks) - 1), condition, ast.Constant(passing)]
        return ast.copy_location(ast.Call(ast.Name("_switch", ast.Load()), arguments, []), condition)
