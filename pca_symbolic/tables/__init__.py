"""Data files and in-memory tables to exact values."""
