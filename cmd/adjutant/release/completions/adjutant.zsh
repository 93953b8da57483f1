#compdef adjutant
# Completion for zsh. In ~/.zshrc, after compinit: source <(adjutant completion zsh)
_adjutant() {
	local -a found=(${(f)"$($words[1] complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	compadd -a found || _files
}
compdef _adjutant adjutant
