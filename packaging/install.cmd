@echo off
rem Installs or upgrades sprag in an environment of its own, then runs `sprag install ARGUMENT...`.
rem A batch file, because the default execution policy refuses PowerShell scripts.
setlocal EnableExtensions DisableDelayedExpansion

rem The Microsoft Store's stand-in for a missing Python fails this check too.
set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
set "found="
if defined PYTHON call "%PYTHON%" -I -c "%recent%" <nul >nul 2>&1 && set found="%PYTHON%"
if not defined PYTHON for %%p in ("py -3" python python3) do (
    if not defined found call %%~p -I -c "%recent%" <nul >nul 2>&1 && set "found=%%~p"
)
if not defined found (
    if defined PYTHON >&2 echo error: sprag needs Python 3.11 or later, and the variable PYTHON names none that recent.
    if not defined PYTHON >&2 echo error: sprag needs Python 3.11 or later, and no py or python on PATH is that recent.
    >&2 echo Install it with `winget install Python.Python.3.13` and open a new terminal, or set PYTHON to a python.exe.
    exit /b 1
)

%found% -I "%~dp0install.py" %*
