package webmail

import "slices"

// A folder is one game's mail.
type folder struct {
	Game     string
	Messages []*message // newest first
	Paused   bool
	Over     bool
	Shown    bool // it holds the open message

	prompts []*message // those that still need an answer
}

// Waits reports whether the game waits for the user.
func (f *folder) Waits() bool { return len(f.prompts) > 0 && !f.Paused }

// Mark says of a prompt whether it is "open" or "answered". It is empty for other mail.
func (f *folder) Mark(msg *message) string {
	switch {
	case slices.Contains(f.prompts, msg):
		return "open"
	case msg.isPrompt():
		return "answered"
	}
	return ""
}

// sortIntoFolders returns a folder for each game. The game begun last comes first, so new mail moves no folder.
func sortIntoFolders(messages []*message) (folders []*folder) {
	for _, msg := range messages {
		i := slices.IndexFunc(folders, func(f *folder) bool { return f.Game == msg.Game })
		if i < 0 {
			i, folders = len(folders), append(folders, &folder{Game: msg.Game})
		}
		f := folders[i]
		if f.Messages = append(f.Messages, msg); !msg.Sent {
			f.Paused, f.Over = msg.paused(), msg.Kind == "final" || f.Over && !msg.isPrompt() // A rollback can reopen a game.
		}
	}
	for _, f := range folders {
		f.prompts = openPrompts(f.Messages)
		slices.Reverse(f.Messages)
	}
	slices.Reverse(folders)
	return folders
}

// openPrompts returns the mails that still need an answer: the turns and questions whose ticket is still the seat's
// current one.
func openPrompts(messages []*message) []*message {
	var open []*message
	for _, msg := range messages {
		if msg.Sent {
			continue
		}
		open = slices.DeleteFunc(open, func(other *message) bool {
			return other.Game == msg.Game && other.to() == msg.to() && (msg.isPrompt() || other.Ticket != msg.Ticket)
		})
		if msg.isPrompt() {
			open = append(open, msg)
		}
	}
	return open
}
