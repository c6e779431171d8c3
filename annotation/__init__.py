"""Human evaluation: studies in which judges rate rewrites, and the figures that come of them."""
