"""Worked solutions, exercises and grading."""
