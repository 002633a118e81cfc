"""The trusted kernel. It lowers a claim and its facts to one normal form, and replays a certificate against them.

`theorem.replay` is the only way to a `Theorem`. Nothing here searches, and nothing can be admitted.
"""
