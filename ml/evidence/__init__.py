"""Question-related sentences: S2S and S2W (Shan and others 2020), and the default ranker."""
