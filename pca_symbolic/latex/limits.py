"""The largest formula that is read. Anything past a limit is `Unread` at once."""

MAX_LENGTH = 20_000
"""Characters in one formula or display."""

MAX_DEPTH = 40
"""Levels of brackets, braces, scripts and operators inside one another."""

MAX_DIGITS = 50
"""Digits in one number."""

TOO_LONG = f"the formula is longer than {MAX_LENGTH} characters"
TOO_DEEP = f"the formula is nested more than {MAX_DEPTH} levels deep"
TOO_MANY_DIGITS = f"the number has more than {MAX_DIGITS} digits"
