"""What the Python API hands back."""
