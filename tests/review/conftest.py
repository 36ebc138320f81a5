from git_bash_stand_in import git_folder, with_git_bash  # noqa: F401
