"""Matrices that are written out, tuples, diagonals, and values by cases."""

from ...latex import tree
from ...terms import terms as t
from .patterns import dotted_matrix
from .symbols import SymbolReader
from .trouble import IllShaped, NotUnderstood


def read(reader: SymbolReader, node: tree.Matrix | tree.Bracket | tree.Cases) -> t.Term:
    if isinstance(node, tree.Cases):
        return _cases(reader, node)
    if isinstance(node, tree.Matrix):
        return grid(reader, node, node.rows)
    row = grid(reader, node, (node.items,))
    # A list in a line of text stands for a column as often as for a row.
    return t.Transposed(row) if reader.is_vector(row) and reader.choices.other_way("tuple") else row


def grid(reader: SymbolReader, node: tree.Node, rows: tuple[tuple[tree.Node, ...], ...]) -> t.Term:
    if any(isinstance(cell, tree.Dots) for row in rows for cell in row):
        return dotted_matrix(reader, node, rows)
    if len({len(row) for row in rows}) > 1:
        raise IllShaped(node, f"its rows have {' and '.join(dict.fromkeys(str(len(row)) for row in rows))} entries")
    cells = [[(cell, reader.read(cell)) for cell in row] for row in rows]
    if all(value.shape == t.SCALAR for row in cells for _, value in row):
        return t.Explicit(tuple(tuple(value for _, value in row) for row in cells))
    blocks, across = [cell for row in cells for cell in row], len(rows) == 1
    if len(blocks) == 1:
        return blocks[0][1]
    if 1 not in (len(rows), len(rows[0])) or any(value.shape[across] != 1 for _, value in blocks):
        raise NotUnderstood(
            node, "a block matrix is understood only as columns side by side, or rows on top of each other"
        )
    parts = []
    for place, block in enumerate(blocks, 1):
        value, index = reader.fit(node, blocks[0], block)[1], reader.helper(len(blocks))
        unit = t.Build(index, reader.helper(1), t.Indicator("=", index, place))
        parts.append(t.Multiply(value, t.Transposed(unit)) if across else t.Multiply(unit, value))
    return t.Add(tuple(parts))


def diagonal(reader: SymbolReader, node: tree.Call) -> t.Term:
    value = reader.read(node.arguments[0]) if len(node.arguments) == 1 else grid(reader, node, (node.arguments,))
    if not reader.is_vector(value):
        raise NotUnderstood(node, "diag is understood only of a vector, or of a list of numbers")
    column = value if value.shape[1] == 1 else t.Transposed(value)
    row, other = reader.helper(column.shape[0]), reader.helper(column.shape[0])
    return t.Build(row, other, t.Multiply(t.Indicator("=", row, other), t.Entry(column, row, 1)))


def _cases(reader: SymbolReader, node: tree.Cases) -> t.Term:
    """Two cases that exclude each other, as for Kronecker's delta."""
    conditions = [condition for _, condition in node.rows]
    signs = [
        condition.links[0].relation if condition and len(condition.links) == 1 else None for condition in conditions
    ]
    if len(node.rows) != 2 or signs not in (["=", "≠"], ["≠", "="], ["=", None], ["≠", None], [None, "≠"]):
        raise NotUnderstood(node, "only two cases, for equal and for different indices, are understood")
    stated = signs[0] is None
    condition = conditions[stated]
    assert condition is not None
    first, second = ((value, reader.read(value)) for value, _ in (node.rows[stated], node.rows[not stated]))
    (a, b), guard = reader.fit(node, first, second), reader.guard(condition)
    return t.Add((t.Multiply(guard, a), t.Multiply(t.minus(t.ONE, guard), b)))
