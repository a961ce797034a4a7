"""The chat engine's distractors: misreadings, with CHN's candidates beside them."""
