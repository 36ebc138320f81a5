# Does for PowerShell what `sprag` beside it does for sh. Windows PowerShell 5.1 has to read it too.

$data = if ($env:XDG_DATA_HOME) { $env:XDG_DATA_HOME } else { "$HOME/.local/share" }
$onPath = "$env:PATH".Replace('"', '').Split([IO.Path]::PathSeparator) -match '^([a-z]:)?[\\/]'

# The npm tool of the same name has no .exe.
foreach ($folder in $onPath + "$data/sprag/env/Scripts" + "$HOME/.local/bin") {
    if ([IO.File]::Exists("$folder/sprag.exe")) {
        & "$folder/sprag.exe" @args
        if ($args[0] -eq 'hook') { exit 0 }
        exit $LASTEXITCODE
    }
}

$advice = 'The sprag plugin needs the sprag command. To install it, run .\packaging\install.cmd in a clone of the sprag repository.'
if ($args[0] -ne 'hook') {
    [Console]::Error.WriteLine($advice)
    exit 1
}

$state = if ($env:CLAUDE_PLUGIN_DATA) { $env:CLAUDE_PLUGIN_DATA } else { "$HOME/.local/state/sprag" }
$mark = "$state/plugin-advised"
try {
    $null = [IO.Directory]::CreateDirectory($state)
    [IO.File]::Open($mark, 'CreateNew').Close()
    $isFirst = $true
} catch {
    # Where that cannot be remembered, once a session is the nearest thing to once.
    $isFirst = $args[1] -eq 'SessionStart' -and -not (Test-Path -LiteralPath $mark)
}
if ($isFirst) { @{ systemMessage = $advice } | ConvertTo-Json -Compress }
exit 0
