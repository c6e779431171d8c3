"""What a judge does in a study."""
