"""Tran, Zhang and Soleymani (2020): retrieve, generate, edit and select, each in the file of that name."""
