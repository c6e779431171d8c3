"""What programs call: keys, `/api/v1`, and the Perspective-compatible endpoint."""
