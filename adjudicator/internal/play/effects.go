package play

import (
	"encoding/json"
	"time"

	"adjutant/adjudicator/internal/journal"
)

// Effects are all that comes of one input, besides the changes to the Record. Store them together or not at all.
type Effects struct {
	Entries  []Entry
	Messages []*Message     // at most one for each seat
	Plain    []PlainMessage // to people who hold no seat
	Tickets  []Ticket       // newly issued
	Alarm    time.Time      // when Tick is next due; zero for never

	Data   map[string][]byte // to be kept with the game, for Storage.Data
	Files  map[string][]byte // a new game's scenario files by hash, for Storage.File
	Zones  map[string]string // the time zone that an address has chosen, for Env.Zone
	Joined []string          // the addresses that have taken a seat

	Reply  []string // the answer to a command of the host's
	DryRun bool     // that command was only tried, and nothing is to be stored

	// These ask for more work once the rest is stored.
	RetryAside  bool // handle the mails that were set aside
	ListedGames bool // repeat the prompts that the writer owes in his other games
}

// An Entry is a new entry of the journal, with the Raw of the input that made it, if any.
type Entry struct {
	*journal.Entry
	Raw []byte
}

// finish settles the game, updates its clocks and completes the messages. Every input ends here.
func (m *Match) finish() (Effects, error) {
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
