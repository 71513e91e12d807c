"""What a user can ask for, each written once and shared by every front."""
