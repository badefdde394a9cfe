"""What people read: terminal tables, narration and figures."""
