"""Runs the cases of input_files/validation and holds them against measurements and reference solutions."""
