# Completion for fish: adjutant completion fish > ~/.config/fish/completions/adjutant.fish
function __adjutant_complete
    set -l before (commandline -opc)
    set -l typed (commandline -ct)
    $before[1] complete -- $before[2..-1] "$typed" 2>/dev/null
end
complete -c adjutant -f -n '__adjutant_complete | string length -q' -a '(__adjutant_complete)'
