"""Checks of the commands that hooks run. Nothing here runs one.

Start at `command_check`. It has `script` read the command, and then asks:

- Are its variables and its syntax right? `variables`, `shell_errors` and `powershell_checks`.
- Can it start on this machine? `executables` and `script_start`, through `surroundings`.
- Does it always block? `lock_out`, with `fixed_answer`.
- Can it block when it means to? `guard_checks`, with `intent`. They read the `outline` of each
  piece of code, which the `*_outline` module of its language makes.
"""
