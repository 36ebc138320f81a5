"""What Claude Code will do with a settings file, and what is wrong in it.

Start at `run`, which takes these steps:

1. Find the files: `sources`, `plugins`, `front_matter_sources` and `unread_files`.
2. Read each one: `audited_file` and `front_matter_file`, with `loading/`.
3. Compare them: `overrides`, `hook_list` and `script_copies`.
4. Check each one: the `*_checks` modules, and `commands/`.

A check gives a `fault`, and `locate` makes a finding of it. The TOML files hold what is known about
the client, and the texts of the rules.
"""
