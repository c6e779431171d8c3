"""The review queue: comments that forums send in, and the decisions that go back."""
