"""What runs a model: devices, downloads, weights files, the encoders and T5."""
