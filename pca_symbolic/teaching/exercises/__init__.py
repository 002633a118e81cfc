"""Exercises for a class: data that can be solved by hand, the sheet, the key and the folder that holds them."""
