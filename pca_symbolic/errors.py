"""The error that bad input raises."""


class InputError(ValueError):
    """Bad input or usage. The message names the file, the place, the cause and the way out."""
