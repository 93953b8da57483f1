package play

import (
	"encoding/json"
	"slices"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// Effects are all that comes of one input, besides the changes to the Record. Store them together or not at all.
type Effects struct {
	Entries  []*journal.Entry
	Raw      []byte         // the input's, to be kept with each of the entries that has a Signer
	Messages []*Message     // at most one for each seat
	Plain    []PlainMessage // to people who hold no seat
	Tickets  []Ticket       // newly issued
	Alarm    time.Time      // when Tick is next due; zero for never

	Data   map[string][]byte // to be kept with the game, for Storage.Data
	Files  map[string][]byte // a new game's scenario files by hash, for Storage.File
	Zones  map[string]string // the time zone that an address has chosen, for Env.Zone
	Joined []string          // the addresses that have taken a seat

	Answer Answer   // to a seat's input
	Reply  []string // the answer to a command of the host's
	DryRun bool     // that command was only tried, and nothing is to be stored

	// These ask for more work once the rest is stored.
	RetryAside  bool // handle the mails that were set aside
	ListedGames bool // repeat the prompts that the writer owes in his other games
}

// finish settles the game, updates its clocks and completes the messages. Every input ends here.
func (m *Match) finish() (Effects, error) {
	if st := m.Seat(m.in.Seat); st != nil && st.Plays() && m.in.Current {
		st.Delivery = table.Delivery{Arrived: true}
	}
	if err := m.settle(); err != nil {
		return Effects{}, err
	}
	m.effects.Alarm = m.UpdateClocks(m.Now)
	for _, st := range m.Seats {
		if msg := m.messages[st.Name]; msg != nil && m.mayDeliver(st, msg) {
			if err := m.complete(st, msg); err != nil {
				return Effects{}, err
			}
			m.effects.Messages = append(m.effects.Messages, msg)
		}
	}
	return m.effects, nil
}

// getData reads what has been kept with the game, by this input or an earlier one. If there is nothing it leaves into alone.
func (m *Match) getData(key string, into any) (err error) {
	data := m.effects.Data[key]
	if data == nil {
		if data, err = m.storage.Data(key); err != nil || data == nil {
			return err
		}
	}
	return json.Unmarshal(data, into)
}

func (m *Match) putData(key string, value any) (err error) {
	m.effects.Data[key], err = json.Marshal(value)
	return err
}

// settle lets the staff answer, and then works out who needs a new ticket and who needs a report.
func (m *Match) settle() error {
	if len(m.effects.Entries) == 0 && !m.seated {
		return nil
	}
	if err := m.playStaff(); err != nil {
		return err
	}
	if m.moved || m.seated || m.rewound {
		dropConsent(m)
	}
	noteRetirement(m)
	for _, st := range m.People() {
		if err := settleSeat(m, st); err != nil {
			return err
		}
	}
	return nil
}

// settleSeat gives one person a new ticket and a report, if he needs them.
func settleSeat(m *Match, st *table.Seat) error {
	lost, err := lostSheet(m, st)
	if err != nil {
		return err
	}
	prompt := promptID(m.Prompt(st))
	// A rollback brings old prompt IDs back, so it makes every ticket void.
	renew := st.Ticket == "" || prompt != st.Prompt || m.rewound || m.moved && st.Referees()
	if renew {
		m.issueTicket(st, prompt)
	}
	if lost != nil {
		handBack(m, st, lost)
	}
	if !renew && (!m.moved || m.awaitsDigest(st)) {
		return nil
	}
	if m.AlsoPlays(st) && m.messages[st.Name] == nil {
		st.Told, st.Reported = m.Tip.Entries, st.Told // He gets the report in his player's seat.
		return nil
	}
	events, err := m.Journal.EventsFrom(st.Told)
	if err != nil {
		return err
	}
	sees := slices.ContainsFunc(events, func(e rules.Event) bool { return e.SeenBy(viewOf(m, st)) })
	if renew || sees || m.Over() {
		msg := m.messageTo(st)
		msg.Position = true
		msg.Report = msg.Report || m.played || m.Over() || renew && prompt != table.NoPrompt
	}
	return nil
}

// awaitsDigest reports whether a player has left this turn to the staff with `auto until`.
// He then gets no report now, and reads of it in one digest when he takes over again.
func (m *Match) awaitsDigest(st *table.Seat) bool {
	return m.played && !m.Over() && m.messages[st.Name] == nil && st.Plays() && m.Game.Delegated(st.Side())
}
