"""Whether sprag is set up and working: what `status` and `doctor` find out."""
