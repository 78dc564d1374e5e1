"""Helpers for the commands in utilities/ and for the tests."""
