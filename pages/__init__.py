"""The screens. They show the engine's state and hold no rules."""
