"""What programs call: keys, `/api/v1`, the Perspective-compatible endpoint, and Coral's moderation phase."""
