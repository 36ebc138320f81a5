"""Which files a shell command wrote."""
