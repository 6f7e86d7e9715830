"""The interpreter: from a scene to its charts. It sees no pixel."""
