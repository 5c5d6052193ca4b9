"""Instruments, and how a figure plays each: its stance, and where its hands are."""
