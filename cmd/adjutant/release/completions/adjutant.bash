# Completion for bash. In ~/.bashrc: source <(adjutant completion bash)
_adjutant() {
	mapfile -t COMPREPLY < <("$1" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _adjutant adjutant
