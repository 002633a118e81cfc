"""Exact instances and counterexamples. Independent of the kernel: it evaluates terms, never normal forms."""
