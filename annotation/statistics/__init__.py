"""The figures of a study, from plain arrays. The dashboard and `rephrain ratings` both use these."""
