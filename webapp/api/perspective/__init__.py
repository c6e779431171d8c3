"""The Perspective-compatible endpoint: Google's formats, with Rephrain's scores."""
