"""Reading tables of outputs and of ratings."""
