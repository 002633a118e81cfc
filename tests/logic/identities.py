"""The labelled identities of the file beside this one."""

from pathlib import Path


def identities():
    """Each one's name, its claim, its givens, and whether it is true."""
    for block in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split("\n\n")[1:]:
        heading, *lines = block.splitlines()
        claims = [line for line in lines if line[:2] in ("+ ", "- ")]
        for number, claim in enumerate(claims, 1):
            yield f"{heading} {number}", claim[2:], [line for line in lines if line not in claims], claim[0] == "+"
