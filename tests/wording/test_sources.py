import ast

from secondlook.wording.messages import PLACEHOLDER
from translation.extraction import in_python, python_files


def test_every_call_gives_the_parameters_that_its_message_names():
    wrong = [
        (path.name, found.id)
        for path in python_files()
        for found in in_python(path.read_text(encoding="utf-8"))
        if found.given is not None
        and found.given
        != {*PLACEHOLDER.findall(f"{found.id} {found.plural}"), *["count"] * bool(found.plural)}
    ]
    assert wrong == []


def run_at_import(node):
    yield node
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in [node.args] if is_function else ast.iter_child_nodes(node):
        yield from run_at_import(child)


def test_no_message_is_worded_before_the_language_is_known():
    early = [
        (path.name, node.lineno)
        for path in python_files()
        for node in run_at_import(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("t", "tn", "translated")
    ]
    assert early == []
