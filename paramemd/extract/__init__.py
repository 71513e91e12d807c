"""Passages in, claims out."""
