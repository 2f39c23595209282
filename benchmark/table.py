"""A row of the table: the measure, its target, and what was measured."""

Row = tuple[str, str, str]
MILLION = 1_000_000


def ratio(seconds: float, reference: float) -> str:
    times = seconds / reference
    digits = 2 if times < 2 else 1 if times < 100 else 0
    return f"{times:.{digits}f} times ({seconds:.2f} s against {reference:.2f} s)"
