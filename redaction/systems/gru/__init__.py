"""The GRU encoder-decoders: dos Santos, Melnyk and Padhi (2018), and its rival, Shen et al. (2017)."""
