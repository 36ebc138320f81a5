"""Pure text work: finding prose, detecting a language, linting."""
