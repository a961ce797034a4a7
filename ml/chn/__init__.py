"""The Co-attention Hierarchical Network (Zhou, Luo and Wu 2020) and its comparisons."""
