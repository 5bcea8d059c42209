"""When each fast kernel applies, and how its input is prepared. Square cells only."""
