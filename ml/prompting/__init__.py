"""What the chat model is told: its instructions, the worked examples and each reading skill."""
