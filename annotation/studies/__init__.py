"""What a researcher does with a study."""
