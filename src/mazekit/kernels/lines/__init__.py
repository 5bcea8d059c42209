"""The shortest line at any angle: the open ground as rectangles, the search, and the cells under the line."""
