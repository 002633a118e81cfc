"""Marking a student's own derivation line by line, against their own data."""
