"""Translates the typed subset of Python that rules are written in to LLVM, as one program."""
