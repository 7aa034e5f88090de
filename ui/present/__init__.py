"""Words and values that the front ends share."""
