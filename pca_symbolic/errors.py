"""The error that bad input raises, and the check of the one option that most commands share."""


class InputError(ValueError):
    """Bad input or usage. The message names the file, the place, the cause and the way out."""


def check_ddof(ddof: object) -> None:
    if ddof not in (0, 1):
        raise InputError(f"--ddof {ddof}: use 0 to divide by n, or 1 to divide by n - 1.")
