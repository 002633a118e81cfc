"""Decides the steps of a derivation: their roles, their context, their verdicts and their repairs."""
