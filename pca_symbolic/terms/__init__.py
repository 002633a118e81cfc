"""Typed terms: what formulas mean. The kernel and the refuter share these, and only these."""
