"""Looking for rare faults over many games."""
