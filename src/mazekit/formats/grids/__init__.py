"""What the formats that give one symbol to each cell share."""
