"""Writing questions: plan where and of what kind, draft stems and keys, and test them by answering."""
