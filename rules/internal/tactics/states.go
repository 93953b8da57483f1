package tactics

// States returns a Catalogue's States for a system whose units change formation and rout. The system's own follow those.
func States(own ...string) []string {
	return append([]string{"line", "column", "mounted", "dismounted", "limbered", "unlimbered", "routed", "withdrawing", "repl"}, own...)
}
