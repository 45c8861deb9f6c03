"""Rewrites the "#>" lines of the given files with what CPython 3.11 prints, gives or raises.

python3 record.py syntax.txt statements.txt functions.txt values.txt modules.txt
"""

import ast
import contextlib
import io
import math
import sys
import warnings


def outcome(code):
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            compile(code, "case", "exec")
            tree = ast.parse(code)
            last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
            names = {"math": math, "__name__": "__main__"}
            exec(compile(tree, "case", "exec"), names)
            shown = repr(last and eval(compile(ast.Expression(last.value), "case", "eval"), names))
    except Exception as error:
        shown = "! " + type(error).__name__
    return printed.getvalue() + shown


def recorded(case):
    code = "\n".join(line for line in case.split("\n") if not line.startswith("#>"))
    return "\n".join([code] + [("#> " + line).rstrip() for line in outcome(code).split("\n")])


warnings.simplefilter("ignore")
for path in sys.argv[1:]:
    with open(path, encoding="utf-8") as file:
        cases = file.read().rstrip("\n").split("\n\n")
    with open(path, "w", encoding="utf-8") as file:
        file.write("\n\n".join(map(recorded, cases)) + "\n")
