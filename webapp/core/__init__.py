"""What every part of the site stands on."""
