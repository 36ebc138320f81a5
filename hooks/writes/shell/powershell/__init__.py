"""Which files a PowerShell command wrote."""
