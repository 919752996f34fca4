"""The kit that games draw their pictures with. Rules never use it."""
