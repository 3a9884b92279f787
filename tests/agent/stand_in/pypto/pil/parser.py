"""Like master's, this interprets a statement as a list of calls, each of which has only the statement's span."""

import ast
from types import SimpleNamespace


class Parser:
    def visit(self, node, ctx):
        for child in ast.iter_child_nodes(node):
            self.visit(child, ctx)
        result = object()
        if isinstance(node, ast.Attribute):
            ctx.current_block.calls.append(SimpleNamespace(result=result, name=node.attr, span=ctx.span))
        return result


def dispatch_call(call, scope):
    getattr(scope.locals["pypto"], call.name)


def interpret(path, line, variables):
    with open(path) as file:
        node = next(each for each in ast.walk(ast.parse(file.read())) if getattr(each, "lineno", 0) == line)
    ends = {"end_line": node.end_lineno, "end_column": node.end_col_offset}
    span = SimpleNamespace(filename=path, begin_line=line, begin_column=node.col_offset, **ends)
    ctx = SimpleNamespace(span=span, current_block=SimpleNamespace(calls=[]))
    Parser().visit(node, ctx)
    for call in ctx.current_block.calls:
        dispatch_call(call, SimpleNamespace(locals=variables))
