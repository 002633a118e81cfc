"""Finds the mathematics, the prose and the directives in a document."""
