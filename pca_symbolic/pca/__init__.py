"""Covariance, spectrum and certified decimals, in exact arithmetic."""
