"""What each paper calls offensive: a restricted vocabulary for Tran et al., a classifier for dos Santos et al."""
